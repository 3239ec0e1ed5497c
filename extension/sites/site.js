/** The interface that every site implements. */

/**
 * @typedef {object} FoundPost
 * @property {HTMLElement} body Holds this post's own text, and no quoted post.
 * @property {Element} [badgeAfter] Where the badge goes, if not straight after the body.
 * @property {string | null} url
 * @property {string | null} author
 * @property {string | null} postedAt
 * @property {boolean} cutOff The page shows only the start of the text.
 */

/**
 * @typedef {object} Site
 * @property {string} id Sent as the post's platform.
 * @property {string} name
 * @property {string | null} origin Null for a site that the paired server hosts.
 * @property {string} [paths] A match pattern's path, if the site is only part of its host.
 * @property {(path: string) => boolean} isPublic An allow-list: unknown routes are not read.
 * @property {(page: Document) => Iterable<FoundPost>} findPosts Leaves out private posts.
 * @property {string} [notText] Selects what sits in a body without being the author's words.
 * @property {(page: Document, reading: boolean) => void} [announce] Tells the page that it is read.
 */

export {};
