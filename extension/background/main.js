/** The service worker. It can be stopped at any time, so it keeps nothing that matters in memory. */

import { Problem } from "../common/problem.js";
import { adoptConfig } from "./config.js";
import { testConnection } from "./connection.js";
import { syncTabs } from "./injection.js";
import { answer } from "./requests.js";

const configured = adoptConfig();

async function refresh() {
  await configured;
  await syncTabs();
  await testConnection();
}

configured.then((changed) => (changed ? refresh() : null));
chrome.runtime.onInstalled.addListener(refresh);
chrome.runtime.onStartup.addListener(refresh);
chrome.permissions.onAdded.addListener(refresh);
chrome.permissions.onRemoved.addListener(refresh);

chrome.runtime.onMessage.addListener((message, sender, respond) => {
  configured
    .then(() => answer(message, sender))
    .then((value) => respond({ value }))
    .catch((error) => {
      const { kind, message } = Problem.from(error);
      respond({ problem: { kind, message } });
    });
  // Keeps the channel open for the late response.
  return true;
});
