// A script's colours. Only the numbers that they stand for reach CSS, and never the script's text.

import { h } from "../../ui/dom.js";

/** @typedef {number[]} Channels Red, green and blue, from 0 to 255. */
/** @typedef {{ channels: Channels, alpha: number }} Colour */

/** The theme's `--card`, light and dark, which is what a cell has behind it. */
const CARDS = [
  [255, 252, 243],
  [26, 46, 42],
];
const [BLACK, WHITE] = [
  [0, 0, 0],
  [255, 255, 255],
];
const LEGIBLE_CONTRAST = 4.5;
const MOST_REMEMBERED = 5000;

/** @type {Map<string, Record<string, string>>} */
const remembered = new Map();
const brush = h("canvas", { width: 1, height: 1 }).getContext("2d", { willReadFrequently: true });

/**
 * A canvas takes every CSS colour and nothing else, not even `var()`.
 * @param {string | undefined} text
 * @returns {Colour | null}
 */
function read(text) {
  if (!text || !brush) return null;
  brush.fillStyle = "transparent";
  brush.fillStyle = text;
  // Most colours are given back in hex, which spares a pixel that a private browser may falsify.
  const hex = brush.fillStyle.match(/^#(..)(..)(..)$/)?.slice(1);
  if (hex) return { channels: hex.map((pair) => Number.parseInt(pair, 16)), alpha: 1 };
  brush.clearRect(0, 0, 1, 1);
  brush.fillRect(0, 0, 1, 1);
  const [red = 0, green = 0, blue = 0, alpha = 0] = brush.getImageData(0, 0, 1, 1).data;
  return alpha ? { channels: [red, green, blue], alpha: alpha / 255 } : null;
}

/** @type {(colour: Colour, ground: Channels) => Channels} */
const over = ({ channels, alpha }, ground) =>
  channels.map((part, index) => Math.round(part * alpha + (ground[index] ?? 0) * (1 - alpha)));

/** @param {Channels} channels */
function luminance(channels) {
  const [red = 0, green = 0, blue = 0] = channels
    .map((part) => part / 255)
    .map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/**
 * As WCAG measures it, from 1 to 21.
 * @type {(a: Channels, b: Channels) => number}
 */
function contrast(a, b) {
  const ratio = (luminance(a) + 0.05) / (luminance(b) + 0.05);
  return Math.max(ratio, 1 / ratio);
}

/** @param {Channels} colour */
const opposite = (colour) => (contrast(colour, BLACK) > contrast(colour, WHITE) ? BLACK : WHITE);

/**
 * A faint colour is outlined and not replaced, since it may say whose piece this is.
 * @param {Colour | null} colour
 * @param {Colour | null} background
 * @param {Channels} card
 */
function scheme(colour, background, card) {
  const ground = background ? over(background, card) : card;
  const mark = colour ? over(colour, ground) : opposite(ground);
  const halo = contrast(mark, ground) < LEGIBLE_CONTRAST ? opposite(mark) : null;
  return { "--ground": ground, "--mark": mark, "--halo": halo, "--cue": opposite(ground) };
}

/**
 * The CSS variables that colour a cell, in both themes. What is no colour is ignored.
 * @param {{ color?: string, background?: string }} cell
 */
export function coloursOf({ color, background }) {
  const key = JSON.stringify([color, background]);
  const known = remembered.get(key);
  if (known) return known;
  const themes = CARDS.map((card) => scheme(read(color), read(background), card));
  const names = /** @type {const} */ (["--ground", "--mark", "--halo", "--cue"]);
  const variables = Object.fromEntries(
    names.map((name) => {
      const both = themes.map((theme) => (theme[name] ? `rgb(${theme[name]})` : "transparent"));
      return [name, `light-dark(${both})`];
    }),
  );
  if (remembered.size === MOST_REMEMBERED) remembered.clear();
  remembered.set(key, variables);
  return variables;
}
