/** The dialog that explains one post: opening, closing, focus and keeping up with its result. */

/** @import {Claim} from "../../common/records.js" */
/** @import {Mark} from "../mark.js" */
/** @import {Results} from "../results.js" */
import { element } from "../../common/element.js";
import { schemeOf, shadowHost } from "../shadow.js";
import { leadingClaim } from "../status.js";
import { cardContent } from "./content.js";
import { place } from "./placement.js";
import { lightPartners } from "./spans.js";

export class Card {
  /** @type {Mark | null} */
  mark = null;
  /** @type {number | null} Where the chosen claim starts; this outlasts each new copy of the post. */
  #claimStart = null;
  #opened = new AbortController();
  // A popover sits above the page's own layers, and escapes its clipping and transforms.
  #dialog = element("div", {
    class: "card",
    role: "dialog",
    "aria-label": "Claimlight",
    popover: "manual",
    tabindex: "-1",
  });
  #host = shadowHost("card", this.#dialog);
  #results;
  #server;

  /**
   * @param {Results} results
   * @param {string | null} server
   */
  constructor(results, server) {
    this.#results = results;
    this.#server = server;
    lightPartners(this.#dialog);
  }

  /** @param {Mark} mark */
  toggle(mark) {
    if (this.mark === mark) this.close();
    else this.open(mark);
  }

  /**
   * @param {Mark} mark
   * @param {Claim} [claim]
   */
  open(mark, claim) {
    this.close();
    this.mark = mark;
    this.#claimStart = claim?.start ?? null;
    mark.badge.button.ariaExpanded = "true";
    this.#dialog.style.colorScheme = schemeOf(mark.found.body);
    this.#dialog.replaceChildren();
    // A site's own modal pulls focus back from anything outside it.
    (mark.found.body.closest('[aria-modal="true"]') ?? document.body).append(this.#host);
    this.#dialog.showPopover();
    this.render();
    this.#dialog.focus({ preventScroll: true });

    this.#opened = new AbortController();
    const options = { capture: true, signal: this.#opened.signal };
    addEventListener("keydown", (event) => this.#closeOnEscape(event), options);
    addEventListener("pointerdown", (event) => this.#closeIfOutside(event), options);
    addEventListener("scroll", () => this.#place(), options);
    addEventListener("resize", () => this.#place(), options);
  }

  close() {
    if (!this.mark) return;
    const { button } = this.mark.badge;
    if (this.#host.shadowRoot?.activeElement) button.focus({ preventScroll: true });
    button.ariaExpanded = "false";
    this.mark = null;
    this.#opened.abort();
    this.#host.remove();
  }

  render() {
    if (!this.mark) return;
    const { result, found } = this.mark;
    const claim =
      result.post?.claims.find(({ start }) => start === this.#claimStart) ?? leadingClaim(result);
    this.#claimStart = claim?.start ?? null;
    this.#replaceContent(
      cardContent(
        { result, claim, cutOff: found.cutOff, server: this.#server },
        {
          close: () => this.close(),
          choose: (chosen) => this.#choose(chosen),
          check: (claimId) => this.#results.check(result, claimId),
          retry: () => this.#results.retry(result),
        },
      ),
    );
    this.#place();
  }

  /** @param {Claim} claim */
  #choose(claim) {
    this.#claimStart = claim.start;
    this.render();
    this.#dialog.scrollTop = 0;
  }

  /**
   * A result that lands while someone reads must not move their focus or fold what they opened.
   * @param {HTMLElement[]} content
   */
  #replaceContent(content) {
    const dialog = this.#dialog;
    /** @param {Element} node */
    const twin = (node) => dialog.querySelector(`[data-key="${node.getAttribute("data-key")}"]`);
    const focused = this.#host.shadowRoot?.activeElement;
    const unfolded = [...dialog.querySelectorAll('[aria-expanded="true"]')];
    const { scrollTop } = dialog;

    dialog.replaceChildren(...content);
    for (const toggle of unfolded.map(twin)) if (toggle instanceof HTMLElement) toggle.click();
    dialog.scrollTop = scrollTop;
    if (!focused) return;
    const successor = twin(focused);
    const usable = successor instanceof HTMLElement && !successor.matches(":disabled");
    (usable ? successor : dialog).focus({ preventScroll: true });
  }

  #place() {
    if (this.mark) place(this.#dialog, this.mark.found.body, this.mark.badge.button);
  }

  /** @param {KeyboardEvent} event */
  #closeOnEscape(event) {
    if (event.key !== "Escape") return;
    event.stopImmediatePropagation();
    this.close();
  }

  /** @param {Event} event */
  #closeIfOutside({ target }) {
    if (target !== this.#host && target !== this.mark?.badge.host) this.close();
  }
}
