/** @import {FoundPost, Site} from "./site.js" */
import { webAddress } from "../common/address.js";

const ORIGIN = "https://bsky.app";

const PUBLIC = /^\/($|(profile|search|hashtag|topic|feeds|starter-pack)(\/|$))/;
const POST_PATH = /^\/profile\/([^/]+)\/post\/[^/]+/;

const ITEM = '[data-testid^="feedItem-by-"], [data-testid^="postThreadItem-by-"]';
// Threads do not label their text with `postText`; this attribute is there in feeds too.
const TEXT = 'div[data-word-wrap="1"]';
// A quote's label is translated, so embeds are told by their role alone.
const EMBED = '[role="link"]';
const PERMALINK = 'a[href*="/post/"][data-tooltip]';

/** @type {Site} */
export const bluesky = {
  id: "bluesky",
  name: "Bluesky",
  origin: ORIGIN,
  notText: 'span[aria-label^="Post "][aria-label*=" of "]',
  isPublic: (path) => PUBLIC.test(path),

  *findPosts(page) {
    for (const item of page.querySelectorAll(ITEM)) {
      const handle = item.getAttribute("data-testid")?.replace(/^\w+-by-/, "") ?? null;
      const seen = new Set();
      for (const body of item.querySelectorAll(TEXT)) {
        const owner = ownerOf(body);
        if (!owner || seen.has(owner) || !(body instanceof HTMLElement)) continue;
        seen.add(owner);
        const link = [...owner.querySelectorAll(PERMALINK)].find((each) => ownerOf(each) === owner);
        if (owner === item) yield found(body, link ?? focusedLink(item), handle);
        else if (link) yield found(body, link, null);
      }
    }
  },
};

/**
 * The item or embed that a node is directly in.
 * @param {Element} node
 */
function ownerOf(node) {
  return node.parentElement?.closest(`${ITEM}, ${EMBED}`);
}

/**
 * The post that a thread is about has no permalink, but links to its likes and reposts. The
 * page's address is the last resort, since earlier screens can stay mounted while hidden.
 * @param {Element} item
 */
function focusedLink(item) {
  const count = item.querySelector('a[href*="/post/"]:has([data-testid$="Count-expanded"])');
  const focused = item.matches('[data-testid^="postThreadItem"]:not([role="link"])');
  return count ?? (focused && item.checkVisibility() ? item.ownerDocument.URL : null);
}

/**
 * @param {HTMLElement} body
 * @param {Element | string | null} link
 * @param {string | null} handle
 * @returns {FoundPost}
 */
function found(body, link, handle) {
  const href = link instanceof Element ? link.getAttribute("href") : link;
  const [path, profile] = webAddress(href, ORIGIN)?.pathname.match(POST_PATH) ?? [];
  return {
    body,
    url: path ? ORIGIN + path : null,
    author: handle ?? profile ?? null,
    // Times appear only as localised words.
    postedAt: null,
    // Long posts are clamped by CSS, so the whole text is in the page.
    cutOff: false,
  };
}
