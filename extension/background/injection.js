/** Keeps content scripts in step with the switches and the pairing, in open tabs too. */

import { hostPattern } from "../common/address.js";
import { readConfig } from "./config.js";
import { readState } from "./store.js";
import { listSwitches } from "./switches.js";

/** @typedef {{id: string, matches: string[], js: string[], css?: string[]}} Script */

/** Brings registrations and open tabs up to date. */
export function syncTabs() {
  // Two overlapping runs would register the same id twice.
  return navigator.locks.request("injection", async () => {
    const scripts = await wantedScripts();
    await chrome.scripting.unregisterContentScripts();
    await chrome.scripting.registerContentScripts(
      scripts.map((script) => ({ ...script, runAt: "document_end" })),
    );
    for (const script of scripts) await injectIntoOpenTabs(script);
    for (const { id } of await chrome.tabs.query({})) {
      // Most tabs have no listener.
      if (id) chrome.tabs.sendMessage(id, { type: "changed" }).catch(() => {});
    }
  });
}

/** @returns {Promise<Script[]>} */
async function wantedScripts() {
  const sites = (await listSwitches()).filter((site) => site.on);
  const servers = [(await readConfig()).server, (await readState()).pairing?.server];
  const consoles = new Set(chrome.runtime.getManifest().content_scripts?.[0]?.matches);
  for (const server of servers) {
    if (!server) continue;
    const pattern = hostPattern(server);
    if (await chrome.permissions.contains({ origins: [pattern] })) consoles.add(pattern);
  }
  return [
    { id: "console", matches: [...consoles], js: ["pairing/console.js"] },
    ...sites.map(({ id, origins }) => ({
      id,
      matches: origins,
      js: ["page/loader.js"],
      css: ["page/underlines.css"],
    })),
  ];
}

/**
 * Both scripts are safe to run twice in one page.
 * @param {Script} script
 */
async function injectIntoOpenTabs({ matches, js, css }) {
  for (const { id: tabId } of await chrome.tabs.query({ url: matches, discarded: false })) {
    if (!tabId) continue;
    // Not awaited, since a frozen tab never answers. An error page refuses, and needs nothing.
    Promise.allSettled([
      css && chrome.scripting.insertCSS({ target: { tabId }, files: css }),
      chrome.scripting.executeScript({ target: { tabId }, files: js }),
    ]);
  }
}
