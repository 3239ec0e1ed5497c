/** Colours the spans that interact, and lights a span's partners when it is pointed at. */

/** @import {Check, Span} from "../../common/records.js" */
import { element } from "../../common/element.js";

/** @typedef {{start: number, end: number, pair: number, colour: number, note: string}} PairedSpan */

// As many as card.css defines.
const COLOURS = 4;
const RELATIONS = {
  agree: "Agrees with",
  disagree: "Disagrees with",
  unrelated: "Is unrelated to",
};

/**
 * The interacting spans within the claim or one passage.
 * @param {Check} check
 * @param {Span["part"]} part
 * @returns {PairedSpan[]}
 */
export function spansIn({ interactions }, part) {
  /** @type {Map<string, number>} */
  const colours = new Map();
  let used = 0;
  return interactions.flatMap(({ a, b, relation }, pair) => {
    // A span with several partners has one colour, which they all take.
    const colour = colours.get(keyOf(a)) ?? colours.get(keyOf(b)) ?? used++ % COLOURS;
    colours.set(keyOf(a), colour).set(keyOf(b), colour);
    return [
      { span: a, partner: b },
      { span: b, partner: a },
    ]
      .filter(({ span }) => span.part === part)
      .map(({ span: { start, end }, partner }) => {
        const where = partner.part === "claim" ? "the claim" : `passage ${partner.part + 1}`;
        const note = `${RELATIONS[relation]} “${partner.text}” in ${where}`;
        return { start, end, pair, colour, note };
      });
  });
}

/** @param {Span} span */
function keyOf({ part, start, end }) {
  return [part, start, end].join();
}

/**
 * A stretch of text with its spans marked. It is cut at every span's edge, since spans overlap.
 * @param {string} text
 * @param {PairedSpan[]} spans
 * @param {{start: number, end: number}} [stretch] In code points; by default the whole text.
 */
export function markSpans(text, spans, stretch) {
  const points = [...text];
  const { start, end } = stretch ?? { start: 0, end: points.length };
  const edges = spans
    .flatMap((span) => [span.start, span.end])
    .filter((at) => start < at && at < end);
  const cuts = [...new Set([start, ...edges])].sort((a, b) => a - b);

  return cuts.map((from, index) => {
    const to = cuts[index + 1] ?? end;
    const words = points.slice(from, to).join("");
    const over = spans.filter((span) => span.start <= from && to <= span.end);
    if (!over[0]) return words;
    const mark = element("mark", {
      "data-pairs": over.map(({ pair }) => pair).join(" "),
      "data-colour": String(over[0].colour),
      "data-under": String(over.at(-1)?.colour),
      title: over.map(({ note }) => note).join("\n"),
    });
    if (over.some((span) => span.start === from)) mark.tabIndex = 0;
    mark.append(words);
    return mark;
  });
}

/** @param {HTMLElement} card */
export function lightPartners(card) {
  /** @param {EventTarget | null} node */
  const pairsOf = (node) => (node instanceof HTMLElement && node.dataset.pairs?.split(" ")) || [];

  /** @param {EventTarget | null} target */
  function light(target) {
    const pairs = pairsOf(target);
    for (const mark of card.querySelectorAll("mark")) {
      mark.classList.toggle(
        "lit",
        pairsOf(mark).some((pair) => pairs.includes(pair)),
      );
    }
  }

  for (const type of ["pointerover", "focusin"])
    card.addEventListener(type, (e) => light(e.target));
  for (const type of ["pointerleave", "focusout"]) card.addEventListener(type, () => light(null));
}
