import { h, setText } from "./dom.js";

/** The headline beside a board, which a screen reader speaks as it changes. */
export function createStatusCard() {
  const [headline, detail] = [h("h2"), h("p")];
  const element = h("div", { class: "status", role: "status" }, headline, detail);
  return {
    element,
    /** @param {import("../games/module.js").Status} status */
    show(status) {
      setText(headline, status.headline);
      setText(detail, status.detail);
      element.dataset.mood = status.mood ?? "";
    },
  };
}
