// A game move by move. The server rebuilds each position, so the page needs no rules.

import { offeringOf, refreshCatalogue } from "../games/catalogue.js";
import { hall } from "../hall.js";
import { EVENTS, readSteps } from "../match/history.js";
import { playLayout } from "../match/layout.js";
import { namesAt } from "../match/seats.js";
import { createStage } from "../match/stage.js";
import { describe, statusOf } from "../match/status.js";
import { tournamentLink } from "../tournaments/way-back.js";
import { button } from "../ui/controls.js";
import { h, setText } from "../ui/dom.js";
import { PageError } from "../ui/errors.js";
import { toastFailure } from "../ui/notices.js";
import { createStatusCard } from "../ui/status-card.js";

const AUTOPLAY_STEP_MS = 600;
/** Browsers limit how often the address may change, and a dragged slider would exceed that. */
const ADDRESS_DELAY_MS = 300;

/** @type {import("../main.js").View} */
export async function replayView({ id, query, signal, setTitle }) {
  /** @type {Promise<import("../../clients/js/src/index.js").Table<string>>} */
  const opening = hall.open(id, { signal });
  const [table] = await Promise.all([opening, refreshCatalogue(signal)]);
  if (table.game.status === "paused") {
    throw new PageError("This game is paused, so its board is covered. Resume it to replay it.");
  }
  const { name } = offeringOf(table.game).info;
  const steps = await readSteps(table, signal);
  const last = steps.length - 1;
  if (last === 0) throw new PageError("No move has been played in this game.");
  setTitle(`Replay · ${name}`);

  // The slider keeps whatever it is given between its ends.
  const slider = h("input", { type: "range", min: 0, max: last, "aria-label": "Move" });
  slider.valueAsNumber = Number(query.get("at")) || 0;
  /** @param {number} number */
  async function read(number) {
    const { count = 0, events = [] } = steps[number] ?? {};
    return { number, events, game: await table.at(count, { signal }) };
  }
  let shown = await read(slider.valueAsNumber);
  let isFetching = false;
  let autoplay = 0;
  let addressTimer = 0;

  const board = createStage(
    shown.game,
    {
      table: null,
      seat: () => table.seat,
      play: async () => {},
      signal,
    },
    table,
  );
  const status = createStatusCard();

  function show() {
    const { number, game, events } = shown;
    const headline = `Move ${number} of ${last}`;
    const ending = game.result && statusOf(game, table.seat);
    // These change nothing on the board, so they have to be told.
    const told = events.map(
      ({ seat, move }) => `${namesAt(game, [seat], table.seat)} ${EVENTS.get(move?.type ?? "")}.`,
    );
    const detail = ending ? `${ending.headline}. ${ending.detail}` : told.join(" ");
    status.show({ ...ending, headline, detail });
    board.show(game, null);
  }

  /** One request at a time, each for wherever the slider has got to. */
  async function catchUp() {
    if (isFetching) return;
    isFetching = true;
    try {
      while (shown.number !== slider.valueAsNumber) {
        shown = await read(slider.valueAsNumber);
        show();
      }
      clearTimeout(addressTimer);
      addressTimer = setTimeout(updateAddress, ADDRESS_DELAY_MS);
    } catch (error) {
      stop();
      toastFailure(error);
    }
    isFetching = false;
  }

  function updateAddress() {
    if (signal.aborted) return;
    history.replaceState(history.state, "", `#/games/${id}/replay?at=${shown.number}`);
  }

  function stop() {
    clearInterval(autoplay);
    autoplay = 0;
    setText(playOrStop, "Play");
  }

  /** @param {number} count */
  function goTo(count) {
    slider.valueAsNumber = count;
    if (slider.valueAsNumber === last) stop();
    catchUp();
  }

  function start() {
    if (slider.valueAsNumber === last) goTo(0);
    autoplay = setInterval(() => goTo(slider.valueAsNumber + 1), AUTOPLAY_STEP_MS);
    setText(playOrStop, "Stop");
  }

  /** @param {number} by */
  function step(by) {
    stop();
    goTo(slider.valueAsNumber + by);
  }

  const playOrStop = button("Play", () => (autoplay ? stop() : start()), "primary");
  slider.addEventListener("input", () => step(0));
  signal.addEventListener("abort", stop);
  show();

  return playLayout(
    signal,
    h(
      "header",
      {},
      h("h1", {}, name),
      h("p", {}, describe(table.game)),
      h("span", { class: "badge" }, "Replay"),
    ),
    h("div", { class: "news" }, status.element),
    board.element,
    h(
      "div",
      { class: "panel stack" },
      slider,
      h(
        "div",
        { class: "actions" },
        button("Back", () => step(-1)),
        playOrStop,
        button("Next", () => step(1)),
      ),
      board.aside,
      tournamentLink(table.game),
      h("a", { href: `#/games/${id}` }, "Go to the game"),
    ),
  );
}
