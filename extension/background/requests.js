/** Answers messages. Content scripts live in other people's pages, so they may ask for less. */

/** @import {PageRequests, SettingsRequests} from "../common/messages.js" */
import { Problem } from "../common/problem.js";
import { callPaired, testConnection } from "./connection.js";
import { syncTabs } from "./injection.js";
import { confirmPairing, isPairedWith, pairByHand, pairFromConsole, unpair } from "./pairing.js";
import { readState } from "./store.js";
import { listSwitches, requireSite, setSwitch } from "./switches.js";

/**
 * @template {Record<keyof Requests, (body: any) => unknown>} Requests
 * @typedef {{
 *   [Type in keyof Requests]:
 *     (body: Parameters<Requests[Type]>[0], origin: string) => Promise<ReturnType<Requests[Type]>>
 * }} Handlers
 */

/** @type {Handlers<PageRequests>} */
const FROM_PAGES = {
  async reading(_, origin) {
    const site = await requireSite(origin);
    const { pairing } = await readState();
    return { site, server: pairing?.server ?? null, pairingId: pairing?.id ?? null };
  },

  async sendPosts({ posts }, origin) {
    const platform = await requireSite(origin);
    const body = { posts: posts.map((post) => ({ ...post, platform })) };
    return (await callPaired("POST", "/posts", body)).posts;
  },

  async getPosts({ ids }, origin) {
    await requireSite(origin);
    try {
      return (await callPaired("GET", `/posts?ids=${ids.map(encodeURIComponent).join()}`)).posts;
    } catch (error) {
      if (Problem.from(error).kind === "missing") return [];
      throw error;
    }
  },

  async checkClaim({ claimId }, origin) {
    await requireSite(origin);
    return callPaired("POST", `/claims/${encodeURIComponent(claimId)}/check`);
  },

  isPaired: (_, origin) => isPairedWith(origin),
  pairFromConsole: ({ code }, origin) => pairFromConsole(origin, code),
};

/** @type {Handlers<SettingsRequests>} */
const FROM_SETTINGS = {
  connection: testConnection,
  switches: listSwitches,
  async setSwitch({ site, on }) {
    await setSwitch(site, on);
    await syncTabs();
  },
  pairByHand: ({ server, token }) => pairByHand(server, token),
  confirmPairing: ({ server }) => confirmPairing(server),
  unpair,
};

/**
 * @param {{type: string, body: unknown}} message
 * @param {chrome.runtime.MessageSender} sender
 * @returns {Promise<unknown>}
 */
export async function answer({ type, body }, { origin }) {
  const handlers = origin === location.origin ? FROM_SETTINGS : FROM_PAGES;
  if (!origin || !Object.hasOwn(handlers, type)) {
    throw new Problem("other", `This page may not ask for “${type}”.`);
  }
  return Reflect.get(handlers, type)(body, origin);
}
