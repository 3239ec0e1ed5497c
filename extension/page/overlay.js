/** Watches a site's page and keeps one mark on each public post. */

/** @import {FoundPost, Site} from "../sites/site.js" */
/** @import {Result} from "./results.js" */
import { Card } from "./card/card.js";
import { Mark } from "./mark.js";
import { Results } from "./results.js";
import { schemeOf } from "./shadow.js";
import { EDITABLE, readText } from "./text.js";

// Feeds change many times a second; one scan serves all the changes in this time.
const SCAN_DELAY_MS = 80;
// A recycled node can become another post by these alone.
const IDENTIFYING_ATTRIBUTES = ["href", "data-href", "data-testid", "alt"];
const SHOWING_ATTRIBUTES = ["hidden", "aria-hidden", "aria-modal"];
const MODAL = '[aria-modal="true"]';

/**
 * A private screen can stay in the page under a public address: hidden, or behind an opened photo.
 * @param {HTMLElement} body
 * @param {Element | undefined} modal
 */
function isShown(body, modal) {
  return body.checkVisibility() && (!modal || modal.contains(body));
}

export class Overlay {
  /** @type {Map<HTMLElement, Mark>} */
  #marks = new Map();
  #results = new Results((result) => this.#repaint(result));
  #observer = new MutationObserver(() => this.#scanSoon());
  #lifetime = new AbortController();
  #darkSystem = matchMedia("(prefers-color-scheme: dark)");
  #timer = 0;
  #site;
  #card;

  /**
   * @param {Site} site
   * @param {string | null} server
   */
  constructor(site, server) {
    const { signal } = this.#lifetime;
    this.#site = site;
    this.#card = new Card(this.#results, server);
    this.#observer.observe(document, {
      subtree: true,
      childList: true,
      characterData: true,
      attributeFilter: [...IDENTIFYING_ATTRIBUTES, ...SHOWING_ATTRIBUTES],
    });
    // A site's own theme switch shows in the root's attributes.
    this.#observer.observe(document.documentElement, { attributes: true });
    this.#darkSystem.addEventListener("change", () => this.#scanSoon(), { signal });
    addEventListener("popstate", () => this.#scanSoon(), { signal });
    addEventListener("click", (event) => this.#openUnderline(event), { capture: true, signal });
    site.announce?.(document, true);
    this.#scan();
  }

  stop() {
    this.#lifetime.abort();
    this.#observer.disconnect();
    clearTimeout(this.#timer);
    this.#keepOnly(new Map());
    this.#site.announce?.(document, false);
  }

  census() {
    return { isPublic: this.#site.isPublic(location.pathname), posts: this.#marks.size };
  }

  #scanSoon() {
    // The id is gone once the extension is removed or updated.
    this.#timer ||= setTimeout(
      () => (chrome.runtime?.id ? this.#scan() : this.stop()),
      SCAN_DELAY_MS,
    );
  }

  #scan() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    const posts = this.#site.isPublic(location.pathname) ? this.#site.findPosts(document) : [];
    // Reading styles after each new badge would lay the page out once per post.
    const modal = [...document.querySelectorAll(MODAL)].findLast((each) => each.checkVisibility());
    const read = [...posts]
      .filter(({ body }) => this.#marks.has(body) || isShown(body, modal))
      .flatMap((found) => this.#read(found) ?? []);
    for (const { mark, found, mapped, scheme } of read) mark.attach(found, mapped, scheme);
    this.#keepOnly(new Map(read.map(({ mark, found }) => [found.body, mark])));
    // These are the scan's own badges.
    this.#observer.takeRecords();
  }

  /** @param {FoundPost} found */
  #read(found) {
    if (found.body.closest(EDITABLE)) return null;
    const mapped = readText(found.body, this.#site.notText);
    if (!mapped.text.trim()) return null;
    const { url, author, postedAt } = found;
    const result = this.#results.of({ text: mapped.text, url, author, posted_at: postedAt });
    let mark = this.#marks.get(found.body);
    if (mark?.result !== result) {
      mark = new Mark(found, result, (pressed) => this.#card.toggle(pressed));
    }
    return { mark, found, mapped, scheme: schemeOf(found.body) };
  }

  /** @param {Map<HTMLElement, Mark>} marks */
  #keepOnly(marks) {
    for (const [body, mark] of this.#marks) {
      if (marks.get(body) === mark) continue;
      if (this.#card.mark === mark) this.#card.close();
      mark.remove();
    }
    this.#marks = marks;
    this.#results.follow([...marks.values()].map((mark) => mark.result));
  }

  /** @param {Result} result */
  #repaint(result) {
    // The page has changed since the last scan, so a mark's offsets may no longer fit its nodes.
    if (this.#timer && !this.#lifetime.signal.aborted) this.#scan();
    for (const mark of this.#marks.values()) if (mark.result === result) mark.paint();
    if (this.#card.mark?.result === result) this.#card.render();
  }

  /** @param {MouseEvent} event */
  #openUnderline(event) {
    const { target } = event;
    const modified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
    if (modified || !(target instanceof Element)) return;
    const mark = [...this.#marks.values()].find(({ found }) => found.body.contains(target));
    const underline = mark?.underlines.find((each) => each.contains(event.clientX, event.clientY));
    if (!mark || !underline) return;
    // Links within a claim still work, and so does selecting its words.
    const selection = getSelection();
    const selecting =
      !selection?.isCollapsed && mark.found.body.contains(selection?.anchorNode ?? null);
    if (selecting || mark.found.body.contains(target.closest("a[href]"))) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    this.#card.open(mark, underline.claim);
  }
}
