/** What pages may ask of the background script. No reply holds the token. */

/** @import {Post, Submission} from "./records.js" */
/** @import {ProblemKind} from "./problem.js" */
import { Problem } from "./problem.js";

/**
 * @typedef {object} Connection
 * @property {string | null} server
 * @property {{name: string, role: string} | null} user
 * @property {{kind: ProblemKind, message: string} | null} problem
 */

/** @typedef {{id: string, name: string, origins: string[], on: boolean, available: boolean}} Switch */

/**
 * Asked by content scripts.
 * @typedef {object} PageRequests
 * @property {(body: {}) => {site: string, server: string | null, pairingId: string | null}} reading
 * @property {(body: {posts: Submission[]}) => Post[]} sendPosts
 * @property {(body: {ids: string[]}) => Post[]} getPosts
 * @property {(body: {claimId: string}) => Post} checkClaim
 * @property {(body: {}) => boolean} isPaired
 * @property {(body: {code: string}) => "paired" | "confirming"} pairFromConsole
 */

/**
 * Asked by the extension's own pages.
 * @typedef {object} SettingsRequests
 * @property {(body: {}) => Connection} connection
 * @property {(body: {}) => Switch[]} switches
 * @property {(body: {site: string, on: boolean}) => void} setSwitch
 * @property {(body: {server: string, token: string}) => void} pairByHand
 * @property {(body: {server: string}) => void} confirmPairing
 * @property {(body: {}) => void} unpair
 */

/** @typedef {PageRequests & SettingsRequests} Requests */

/**
 * @template {keyof Requests} Type
 * @param {Type} type
 * @param {Parameters<Requests[Type]>[0]} body
 * @returns {Promise<ReturnType<Requests[Type]>>}
 */
export async function ask(type, body) {
  const reply = await chrome.runtime.sendMessage({ type, body });
  if (reply.problem) throw new Problem(reply.problem.kind, reply.problem.message);
  return reply.value;
}
