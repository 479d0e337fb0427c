// The layout that a game and its replay share.

import { h } from "../ui/dom.js";

/** What is above the cells on a small screen. Its text wraps, so CSS cannot know its height. */
const MEASURED = {
  "--title-height": ":scope > header",
  "--status-height": ".news > .status",
  "--plates-height": ".plates",
};

/**
 * @param {AbortSignal} signal
 * @param {...import("../ui/dom.js").Child} parts
 */
export function playLayout(signal, ...parts) {
  const layout = h("div", { class: "play" }, ...parts);
  for (const [variable, selector] of Object.entries(MEASURED)) {
    const part = layout.querySelector(selector);
    if (!part) continue;
    const measure = () =>
      layout.style.setProperty(variable, `${part.getBoundingClientRect().height}px`);
    layout.addEventListener("shown", measure);
    const resizing = new ResizeObserver(measure);
    resizing.observe(part);
    signal.addEventListener("abort", () => resizing.disconnect());
  }
  return layout;
}
