/** The badge and underlines on one post of the page. */

/** @import {FoundPost} from "../sites/site.js" */
/** @import {Result} from "./results.js" */
/** @import {MappedText} from "./text.js" */
import { Badge } from "./badge.js";
import { isMarked } from "./status.js";
import { rangeOf } from "./text.js";
import { Underline } from "./underlines.js";

export class Mark {
  /** @type {Underline[]} */
  underlines = [];
  /** @type {MappedText} */
  #mapped = { text: "", pieces: [] };

  /**
   * @param {FoundPost} found
   * @param {Result} result
   * @param {(mark: Mark) => void} onPress
   */
  constructor(found, result, onPress) {
    this.found = found;
    this.result = result;
    this.badge = new Badge(() => onPress(this));
  }

  /**
   * Follows the post through a re-render that left its words as they were.
   * @param {FoundPost} found
   * @param {MappedText} mapped
   * @param {string} scheme
   */
  attach(found, mapped, scheme) {
    const before = this.#mapped.pieces;
    const unchanged =
      found.cutOff === this.found.cutOff &&
      mapped.pieces.length === before.length &&
      mapped.pieces.every(
        ({ node, end }, i) => node === before[i]?.node && end === before[i].end,
      ) &&
      this.underlines.every((underline) => underline.intact);
    this.found = found;
    this.#mapped = mapped;
    this.badge.button.style.colorScheme = scheme;
    const anchor = found.badgeAfter ?? found.body;
    if (this.badge.host.parentNode !== anchor.parentNode) anchor.after(this.badge.host);
    if (!unchanged) this.paint();
  }

  paint() {
    this.badge.show(this.result, this.found.cutOff);
    for (const underline of this.underlines) underline.remove();
    this.underlines = (this.result.post?.claims ?? []).filter(isMarked).flatMap((claim) => {
      const range = rangeOf(this.#mapped, claim);
      return range ? new Underline(range, claim, this.result) : [];
    });
  }

  remove() {
    for (const underline of this.underlines) underline.remove();
    this.badge.host.remove();
  }
}
