/** The evidence: passages that bear on the claim, and the rest folded away. */

/** @import {Check, Evidence} from "../../common/records.js" */
/** @import {PairedSpan} from "./spans.js" */
import { element } from "../../common/element.js";
import { citation } from "./citation.js";
import { excerpt } from "./excerpt.js";
import { markSpans, spansIn } from "./spans.js";
import { correlationWords, isSetAside, pivotWords } from "./words.js";

/** @param {Check} check */
export function passages(check) {
  const counted = element("ul", { class: "passages" });
  const aside = element("ul", { class: "passages", hidden: "" });
  check.evidence.forEach((each, index) => {
    // The explanation quotes a passage that has spans, so the reader must see it.
    const folded = isSetAside(each) && !spansIn(check, index).length;
    (folded ? aside : counted).append(passage(each, index, check));
  });
  const count = aside.childElementCount;
  if (!count) return [counted];

  const words = `${count} unrelated or repeated ${count === 1 ? "passage" : "passages"}`;
  const fold = toggle(`aside ${keyOf(check)}`, `Show ${words}`, `Hide ${words}`, (open) => {
    aside.hidden = !open;
  });
  return [counted.hasChildNodes() && counted, fold, aside];
}

/**
 * @param {Evidence} evidence
 * @param {number} index
 * @param {Check} check
 */
function passage(evidence, index, check) {
  const side = isSetAside(evidence) ? "none" : (evidence.correlation.split("_")[1] ?? "none");
  const pivot = pivotWords(evidence, check);
  return element(
    "li",
    { class: "passage", "data-side": side },
    // The rationale and the explanation name passages by these numbers.
    element("h4", {}, element("span", {}, `${index + 1} `), correlationWords(evidence)),
    ...quotation(evidence.text, spansIn(check, index), `passage ${index} ${keyOf(check)}`),
    citation(evidence),
    pivot && element("p", { class: "pivot" }, pivot),
  );
}

/**
 * @param {string} text
 * @param {PairedSpan[]} spans
 * @param {string} key
 */
function quotation(text, spans, key) {
  const { length } = [...text];
  const stretches = excerpt(text, spans);
  const shortened = stretches.flatMap((stretch, index) => [
    index === 0 && stretch.start > 0 ? "… " : "",
    ...markSpans(text, spans, stretch),
    stretch.end < length ? " … " : "",
  ]);
  const quote = element("blockquote", { dir: "auto" }, ...shortened);
  if (stretches[0]?.start === 0 && stretches[0].end === length) return [quote];
  const expand = toggle(key, "Show the whole passage", "Show less", (open) => {
    quote.replaceChildren(...(open ? markSpans(text, spans) : shortened));
  });
  return [quote, expand];
}

/**
 * Ties what is unfolded to one claim, so that it does not carry over to the next.
 * @param {Check} check
 */
function keyOf(check) {
  return encodeURIComponent(check.claim.toWellFormed());
}

/**
 * @param {string} key
 * @param {string} whenClosed
 * @param {string} whenOpen
 * @param {(open: boolean) => void} onToggle
 */
function toggle(key, whenClosed, whenOpen, onToggle) {
  const attributes = { type: "button", class: "fold", "aria-expanded": "false", "data-key": key };
  const control = element("button", attributes, whenClosed);
  control.addEventListener("click", () => {
    const open = control.ariaExpanded !== "true";
    control.ariaExpanded = String(open);
    control.textContent = open ? whenOpen : whenClosed;
    onToggle(open);
  });
  return control;
}
