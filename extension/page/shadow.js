/** Shadow roots that keep the site's styles and handlers away from the badge and the card. */

import { element } from "../common/element.js";

const STYLE_FILES = {
  palette: "common/palette.css",
  badge: "page/badge.css",
  card: "page/card/card.css",
};
// Sites open a post on a click anywhere in it, and bind single keys to actions such as "like".
const KEPT_IN = [
  "click",
  "auxclick",
  "dblclick",
  "mousedown",
  "mouseup",
  "pointerdown",
  "pointerup",
  "touchstart",
  "touchend",
  "keydown",
  "keypress",
  "keyup",
];

/** @type {Map<string, CSSStyleSheet>} */
const sheets = new Map();

/** Constructed sheets apply even where a page's policy forbids style elements. */
export async function loadStyles() {
  for (const [name, path] of Object.entries(STYLE_FILES)) {
    if (sheets.has(name)) continue;
    const response = await fetch(chrome.runtime.getURL(path));
    sheets.set(name, await new CSSStyleSheet().replace(await response.text()));
  }
}

/**
 * @param {"badge" | "card"} part
 * @param {HTMLElement} content
 */
export function shadowHost(part, content) {
  const host = element("div", { [`data-claimlight-${part}`]: "", lang: "en", dir: "ltr" });
  const root = host.attachShadow({ mode: "open" });
  root.adoptedStyleSheets = ["palette", part].flatMap((name) => sheets.get(name) ?? []);
  root.append(content);
  for (const type of KEPT_IN) {
    host.addEventListener(type, (event) => event.stopPropagation(), { passive: true });
  }
  return host;
}

/**
 * A site's theme need not follow the system's; light text gives a dark one away.
 * @param {Element} body
 */
export function schemeOf(body) {
  const { color } = getComputedStyle(body);
  const [first = 0, green = 0, blue = 0] = color.match(/[\d.]+/g)?.map(Number) ?? [];
  if (/^ok(lab|lch)/.test(color)) return first > 0.6 ? "dark" : "light";
  if (!color.startsWith("rgb")) return "light dark";
  return 0.3 * first + 0.59 * green + 0.11 * blue > 140 ? "dark" : "light";
}
