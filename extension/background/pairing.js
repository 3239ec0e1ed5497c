/** Decides which server receives the reader's posts. */

import { Problem } from "../common/problem.js";
import { call } from "./api.js";
import { readConfig } from "./config.js";
import { testConnection } from "./connection.js";
import { syncTabs } from "./injection.js";
import { readState, updateState } from "./store.js";
import { showInToolbar } from "./toolbar.js";

/** @param {string} server */
export async function isPairedWith(server) {
  if ((await readState()).pairing?.server !== server) return false;
  const { problem } = await testConnection();
  if (problem && problem.kind !== "token") throw new Problem(problem.kind, problem.message);
  return !problem;
}

/**
 * Any local page can imitate the console, so only the expected server pairs in one click.
 * @param {string} server The origin of the page that asks, as the browser reports it.
 * @param {string} code
 * @returns {Promise<"paired" | "confirming">}
 */
export async function pairFromConsole(server, code) {
  if (server === (await readConfig()).server) {
    await redeem(server, code);
    return "paired";
  }
  // Session storage outlives the service worker and is closed to content scripts.
  await chrome.storage.session.set({ [offerKey(server)]: code });
  await chrome.tabs.create({ url: `/pairing/confirm.html?${new URLSearchParams({ server })}` });
  return "confirming";
}

/** @param {string} server */
export async function confirmPairing(server) {
  const key = offerKey(server);
  const code = (await chrome.storage.session.get(key))[key];
  if (typeof code !== "string") throw expired();
  await redeem(server, code);
  await chrome.storage.session.remove(key);
}

/**
 * A token that does not work leaves the earlier pairing in place.
 * @param {string} server
 * @param {string} token
 */
export async function pairByHand(server, token) {
  await call({ server, token }, "GET", "/me");
  await keep(server, token);
}

export async function unpair() {
  await updateState(() => ({ pairing: null }));
  await syncTabs();
}

/**
 * @param {string} server
 * @param {string} code
 */
async function redeem(server, code) {
  const { token } = await call({ server, token: code }, "POST", "/pairings").catch((error) => {
    throw Problem.from(error).kind === "token" ? expired() : error;
  });
  if (typeof token !== "string") throw new Problem("other", `${server} sent no token.`);
  await keep(server, token);
}

/**
 * @param {string} server
 * @param {string} token
 */
async function keep(server, token) {
  await updateState(({ switches }) => ({
    pairing: { id: crypto.randomUUID(), server, token },
    switches: { ...switches, demo: true },
  }));
  await showInToolbar(null);
  await syncTabs();
}

/** @param {string} server */
function offerKey(server) {
  return `offer ${server}`;
}

function expired() {
  return new Problem(
    "other",
    "The pairing code has expired. Reload the server’s page and try again.",
  );
}
