/** The invented feed that a Claimlight server shows at /demo. */

/** @import {Site} from "./site.js" */
import { webAddress } from "../common/address.js";

const FEED = "main[data-claimlight-demo]";

/** @type {Site} */
export const demo = {
  id: "demo",
  name: "Demo feed",
  origin: null,
  paths: "/demo*",
  isPublic: (path) => /^\/demo\/?$/.test(path),

  *findPosts(page) {
    for (const post of page.querySelectorAll(`${FEED} [data-demo-post]`)) {
      const body = post.querySelector("[data-demo-text]");
      if (!(body instanceof HTMLElement)) continue;
      const link = post.querySelector("a[data-demo-link]");
      yield {
        body,
        url: webAddress(link?.getAttribute("href"), page.URL)?.href ?? null,
        author: post.querySelector("[data-demo-author]")?.textContent?.trim() ?? null,
        postedAt: link?.querySelector("time")?.dateTime ?? null,
        cutOff: false,
      };
    }
  },

  announce(page, reading) {
    page.querySelector(FEED)?.toggleAttribute("data-claimlight-active", reading);
  },
};
