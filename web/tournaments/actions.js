// What an entrant and the organiser can do. The buttons are made once, to keep the focus.

import { ensureSignedIn, hall } from "../hall.js";
import { clockTerms } from "../match/clocks.js";
import { button } from "../ui/controls.js";
import { h, setText } from "../ui/dom.js";
import { nameOf } from "../ui/format.js";
import { confirmed, toast } from "../ui/notices.js";
import { isMe } from "./entrants.js";

/** @import { Entrant, Tournament } from "../../clients/js/src/index.js" */
/** @typedef {Parameters<typeof confirmed>[0]} Question */

/**
 * @param {Tournament} tournament
 * @param {(reply: Tournament) => void} take
 * @param {AbortSignal} signal
 */
export function createTournamentActions(tournament, take, signal) {
  const { id } = tournament;
  const { tournaments } = hall;
  /** Withdraws a question when the status that its words describe has passed. */
  let stage = new AbortController();

  /**
   * @param {Question} question
   * @param {() => Promise<Tournament>} act
   */
  async function ask(question, act) {
    const { status } = tournament;
    const isSure = await confirmed(question, AbortSignal.any([signal, stage.signal]));
    // The page can be a second behind, and a start turns leaving into withdrawing for good.
    if (isSure) take(await tournaments.get(id, { signal }));
    if (tournament.status !== status) {
      const news = tournament.status === "running" ? "started" : "finished";
      toast(`The tournament has just ${news}, so nothing was done.`);
    } else if (isSure) take(await act());
  }

  /** @param {"Your" | "Their"} whose */
  function withdrawal(whose) {
    const rest = tournament.format === "swiss" ? "no more are paired" : "the rest are forfeited";
    return `${whose} games in play are resigned, and ${rest}. The results so far stand. This cannot be undone.`;
  }

  async function enter() {
    await ensureSignedIn(signal);
    take(await tournaments.join(id, { signal }));
  }

  function askToLeave() {
    const consequence = "You can join again until it starts, if there is room.";
    return ask(
      tournament.status === "open"
        ? { question: "Leave the tournament?", consequence, action: "Leave" }
        : { question: "Withdraw for good?", consequence: withdrawal("Your"), action: "Withdraw" },
      () => tournaments.leave(id, { signal }),
    );
  }

  function askToStart() {
    const consequence = "The first games begin at once, and nobody can join afterwards.";
    const question = { question: "Start the tournament?", consequence, action: "Start" };
    return ask(question, () => tournaments.start(id, { signal }));
  }

  function askToEnd() {
    const effect =
      tournament.status === "open"
        ? "It is called off with no game played."
        : "The rounds that have begun are played out, to keep the standings fair. The rest are dropped.";
    const consequence = `${effect} This cannot be undone.`;
    const question = { question: "End the tournament?", consequence, action: "End it" };
    return ask(question, () => tournaments.end(id, { signal }));
  }

  /** @param {Entrant} entrant */
  function remove(entrant) {
    const consequence =
      tournament.status === "open" ? "They can join again until it starts." : withdrawal("Their");
    const question = { question: `Remove ${nameOf(entrant)}?`, consequence, action: "Remove" };
    return ask(question, () => tournaments.remove(id, entrant.id, { signal }));
  }

  const join = button("Join", enter, "primary");
  const leave = button("Leave", askToLeave);
  const start = button("Start", askToStart, "primary");
  const end = button("End", askToEnd);
  const buttons = h("div", { class: "actions" }, start, join, leave, end);
  const part = h("p", { role: "status", tabindex: -1 });
  const naming = h(
    "p",
    { class: "note" },
    "Without a name, you are listed as a numbered guest. ",
    h("a", { href: "#/account?back" }, "Take a name or sign in"),
  );

  /** @param {Tournament} latest */
  function show(latest) {
    if (latest.status !== tournament.status) {
      stage.abort();
      stage = new AbortController();
    }
    tournament = latest;
    const { status, organiser, standings, entrantCount, maxEntrants } = tournament;
    const [isOpen, isOver, me] = [status === "open", status === "finished", standings.find(isMe)];
    const focused = [start, join, leave, end].find((one) => one === document.activeElement);
    const isBarred = tournament.botsOnly && !hall.session?.account.bot;
    join.hidden = !isOpen || !!me || isBarred || entrantCount >= maxEntrants;
    join.classList.toggle("primary", !isMe(organiser));
    leave.hidden = isOver || !me || me.withdrawn;
    setText(leave, isOpen ? "Leave" : "Withdraw");
    start.hidden = !isOpen || !isMe(organiser) || entrantCount < 2;
    end.hidden = isOver || tournament.cutShort || !isMe(organiser);
    buttons.hidden = [start, join, leave, end].every(({ hidden }) => hidden);
    naming.hidden = !isOpen || hall.session?.account.guest === false || (join.hidden && !me);
    setText(part, partOf(tournament, me));
    if (focused?.hidden) part.focus({ preventScroll: true });
  }

  return { element: h("div", { class: "stack part" }, part, buttons, naming), show, remove };
}

/**
 * What the viewer has to do with it.
 * @param {Tournament} tournament
 * @param {Entrant | undefined} me
 */
function partOf({ status, organiser, entrantCount, options }, me) {
  if (status === "open") {
    if (isMe(organiser)) {
      const role = me ? "You organise this, and have joined." : "You organise this.";
      return `${role} ${entrantCount < 2 ? "It needs two entrants to start." : "Start it when everyone is in."}`;
    }
    const stay = "You have joined. Games begin by themselves, so keep this page open.";
    return me ? `${stay} ${clockTerms(options)}` : "The organiser will start it.";
  }
  if (me?.withdrawn) return "You are withdrawn. Your results so far stand.";
  if (me && status === "running") return "You are in. This page tells you when a game begins.";
  return status === "running" && !isMe(organiser) ? "It has started, so nobody else can join." : "";
}
