// The games that this server offers, each joined to its module if the page has one.

import { hall } from "../hall.js";
import { h } from "../ui/dom.js";
import { PageError } from "../ui/errors.js";
import { fallbackFor } from "./fallback/index.js";
import * as registered from "./index.js";

/** @import { KindInfo } from "../../clients/js/src/index.js" */
/** @import { GameModule, Offering } from "./module.js" */

/** Each is only ever given games of its own kind, which the types cannot follow. */
const MODULES = /** @type {GameModule<string>[]} */ (Object.values(registered));

const styled = Promise.all(MODULES.map(({ stylesheet }) => stylesheet && link(stylesheet)));

/** @type {Offering[]} */
let offered = [];

/** @param {URL} stylesheet */
function link({ href }) {
  return new Promise((done) => {
    document.head.append(h("link", { rel: "stylesheet", href, onload: done, onerror: done }));
  });
}

/**
 * @param {KindInfo} info
 * @returns {Offering}
 */
function offer(info) {
  return { ...fallbackFor(info), ...MODULES.find(({ kind }) => kind === info.kind), info };
}

/**
 * Asks the server once. Every view waits for this.
 * @param {AbortSignal} signal
 */
export async function loadCatalogue(signal) {
  if (offered.length === 0) offered = (await hall.kinds({ signal })).map(offer);
  await styled;
}

/** In the server's order. */
export const offerings = () => offered;

/** @param {{ kind: string }} game */
export function offeringOf({ kind }) {
  const offering = offered.find((other) => other.kind === kind);
  if (!offering) throw new PageError("This hall has no such game. If it is new, reload the page.");
  return offering;
}
