// How far a tournament has got.

import { h, setText } from "../ui/dom.js";
import { sentenceFor } from "../ui/errors.js";
import { progressOf } from "./words.js";

export function createProgress() {
  const [headline, detail] = [h("h2"), h("p")];
  const bar = h("progress", { "aria-label": "Games finished" });
  const failure = h("p", { class: "failure", role: "alert" });
  // Only the headline is spoken as it changes, since the counts can change every second.
  const spoken = h("div", { role: "status" }, headline);
  const element = h("div", { class: "status progress" }, spoken, detail, bar, failure);
  return {
    element,
    /** @param {import("../../clients/js/src/index.js").Tournament} tournament */
    show(tournament) {
      const status = progressOf(tournament);
      setText(headline, status.headline);
      setText(detail, status.detail);
      setText(failure, "");
      element.dataset.mood = status.mood ?? "";
      bar.classList.toggle("idle", tournament.status !== "running");
      bar.max = tournament.gameCount || 1;
      bar.value = tournament.gamesFinished;
    },
    /** @param {unknown} error */
    fail(error) {
      setText(failure, `This is no longer live, so please reload it. ${sentenceFor(error)}`);
    },
  };
}
