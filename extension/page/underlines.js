/** Underlines ranges with the CSS Custom Highlight API, which leaves the page's nodes alone. */

/** @import {Claim} from "../common/records.js" */
/** @import {Result} from "./results.js" */
import { VERDICT_LABELS, checkStatus, isFactChecked } from "./status.js";

export class Underline {
  #highlight;
  #words;

  /**
   * @param {Range} range
   * @param {Claim} claim
   * @param {Result} result
   */
  constructor(range, claim, result) {
    this.range = range;
    this.claim = claim;
    this.#words = range.toString();
    const name = `claimlight-${styleOf(claim, result)}`;
    this.#highlight = CSS.highlights.get(name) ?? new Highlight();
    CSS.highlights.set(name, this.#highlight.add(range));
  }

  /** A range collapses when the page rewrites its nodes, even with the same words. */
  get intact() {
    return this.range.toString() === this.#words;
  }

  /**
   * Highlights receive no events, so clicks are matched by position.
   * @param {number} x
   * @param {number} y
   */
  contains(x, y) {
    return [...this.range.getClientRects()].some(
      ({ left, right, top, bottom }) => left <= x && x <= right && top - 2 <= y && y <= bottom + 4,
    );
  }

  remove() {
    this.#highlight.delete(this.range);
  }
}

/**
 * @param {Claim} claim
 * @param {Result} result
 */
function styleOf(claim, result) {
  const { state } = checkStatus(claim, result);
  if (state in VERDICT_LABELS) return state;
  return isFactChecked(claim) ? "matched" : "flagged";
}
