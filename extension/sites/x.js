/** X has two front ends: the classic one marks its parts with `data-testid`, the new one does not. */

/** @import {FoundPost, Site} from "./site.js" */
import { webAddress } from "../common/address.js";

const ORIGIN = "https://x.com";

const FEEDS = /^\/($|(home|explore|search|hashtag)(\/|$)|i\/(lists|trending|status|web\/status)\/)/;
const PROFILES = /^\/\w{1,15}(\/(with_replies|highlights|media|articles|status\/\d+.*))?\/?$/;
const NOT_HANDLES = /^\/(i|messages|compose|settings|notifications|bookmarks|account)(\/|$)/i;

// These open over public routes.
const DRAWERS = '[data-testid="DMDrawer"], [data-testid="chat-drawer-root"]';
const LOCK = '[data-testid="icon-lock"], svg[aria-label="Protected account"]';

const CLASSIC_POST = 'article[data-testid="tweet"]';
const CLASSIC_TEXT = '[data-testid="tweetText"]';
const CLASSIC_NAME = '[data-testid="User-Name"]';
const SHOW_MORE = '[data-testid="tweet-text-show-more-link"]';

const NEW_FRAME = '[data-href*="/status/"]';
const NEW_TEXT = 'div[dir="auto"][lang]';

// The new front end cuts quoted text near 280 characters and leaves no marker.
const LIKELY_CUT_LENGTH = 260;
const ID_EPOCH_MS = 1288834974657n;

/** @type {Site} */
export const x = {
  id: "x",
  name: "X",
  origin: ORIGIN,
  isPublic: (path) => FEEDS.test(path) || (PROFILES.test(path) && !NOT_HANDLES.test(path)),

  *findPosts(page) {
    for (const article of page.querySelectorAll(`${CLASSIC_POST}, ${NEW_FRAME} > article`)) {
      if (article.closest(DRAWERS)) continue;
      yield* article.matches(CLASSIC_POST) ? classicPosts(article) : newPosts(article);
    }
  },
};

/**
 * A post and the one it quotes share an article, so each text belongs to the name before it.
 * @param {Element} article
 * @returns {Iterable<FoundPost>}
 */
function* classicPosts(article) {
  const names = [...article.querySelectorAll(CLASSIC_NAME)];
  if (names[0]?.querySelector(LOCK)) return;
  const quoteFrame = names[1]?.closest('[role="link"]');
  const quote = quoteFrame && article.contains(quoteFrame) ? quoteFrame : null;

  for (const body of article.querySelectorAll(CLASSIC_TEXT)) {
    const name = names.findLast(
      (each) => each.compareDocumentPosition(body) & Node.DOCUMENT_POSITION_FOLLOWING,
    );
    if (!name || name.querySelector(LOCK) || !(body instanceof HTMLElement)) continue;
    const quoted = name !== names[0];
    // The post that a page is about has its time at the foot, after any quote.
    const time = [...(quoted ? name : article).querySelectorAll("time")].find(
      (each) => quoted || !quote?.contains(each),
    );
    const status = parseStatus(time?.closest("a")?.getAttribute("href"));
    const showMore = body.parentElement?.querySelector(`:scope > ${SHOW_MORE}`);
    yield {
      body,
      badgeAfter: showMore ?? body,
      url: status?.url ?? null,
      author: status?.author ?? name.textContent?.match(/@(\w+)[^@]*$/)?.[1] ?? null,
      postedAt: time?.dateTime ?? null,
      cutOff: Boolean(showMore) || (quoted && seemsCut(body)),
    };
  }
}

/**
 * @param {Element} article
 * @returns {Iterable<FoundPost>}
 */
function* newPosts(article) {
  const frame = article.parentElement;
  const status = parseStatus(frame?.dataset.href);
  if (!frame || !status || isProtected(frame)) return;
  for (const body of article.querySelectorAll(NEW_TEXT)) {
    // A quote within a quote has no article, so its frame is what sets it apart.
    const owner = body.closest(`${NEW_FRAME}, [data-slot="embedded-tweet-frame"]`);
    if (owner !== frame || !(body instanceof HTMLElement)) continue;
    yield { body, ...status, cutOff: seemsCut(body) };
    return;
  }
}

/**
 * @param {Element | null | undefined} frame
 * @returns {boolean} Whether this post, or one that quotes it, is a protected account's.
 */
function isProtected(frame) {
  if (!frame) return false;
  const locked = [...frame.querySelectorAll(LOCK)].some(
    (lock) => lock.closest(NEW_FRAME) === frame,
  );
  return locked || isProtected(frame.parentElement?.closest(NEW_FRAME));
}

/** @param {Element} body */
function seemsCut(body) {
  const text = body.textContent?.trim() ?? "";
  const endsCleanly = /[.!?"”)]$/.test(text) || body.lastElementChild?.querySelector("a");
  return text.length >= LIKELY_CUT_LENGTH && !endsCleanly;
}

/** @param {string | null | undefined} href */
function parseStatus(href) {
  const [, author, id] = webAddress(href, ORIGIN)?.pathname.match(/^\/(\w+)\/status\/(\d+)/) ?? [];
  if (!author || !id) return null;
  // An id's upper bits count milliseconds.
  const postedAt = new Date(Number((BigInt(id) >> 22n) + ID_EPOCH_MS)).toJSON();
  return { url: `${ORIGIN}/${author}/status/${id}`, author, postedAt };
}
