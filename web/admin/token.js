// The admin token, which only this tab keeps.

import { forTab } from "../ui/storage.js";

const KEY = "gridhall.adminToken";

/** @returns {string | null} */
export const keptToken = () => forTab.recall(KEY);

/** @param {string} token */
export const keepToken = (token) => forTab.remember(KEY, token);

export const forgetToken = () => forTab.remember(KEY, null);

/**
 * A token has no space in it, but a pasted one may come with its header, or broken over lines.
 * @param {string} pasted
 * @returns {string | undefined} Nothing if it cannot be a token, and so cannot go in a header.
 */
export function tokenIn(pasted) {
  const token = pasted.replace(/^\s*(authorization:\s*)?bearer\s/i, "").replace(/[\s\p{Cf}]/gu, "");
  return /^[!-~]+$/.test(token) ? token : undefined;
}
