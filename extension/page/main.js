/** Starts and stops the overlay as the site's switch and the pairing change. */

import { ask } from "../common/messages.js";
import { Problem } from "../common/problem.js";
import { SITES } from "../sites/registry.js";
import { Overlay } from "./overlay.js";
import { loadStyles } from "./shadow.js";

// An update of the extension leaves its earlier content script running, cut off from the rest.
const REPLACED = "claimlight-replaced";
const RETRY_MS = 3000;

/** @type {{key: string, overlay: Overlay} | null} */
let running = null;
let queue = Promise.resolve();

function stop() {
  running?.overlay.stop();
  running = null;
}

async function follow() {
  const reading = await ask("reading", {});
  const key = JSON.stringify(reading);
  const site = SITES.find(({ id }) => id === reading.site);
  if (!site || running?.key === key) return;
  await loadStyles();
  stop();
  running = { key, overlay: new Overlay(site, reading.server) };
}

function refresh() {
  queue = queue.then(follow).catch((error) => {
    if (Problem.from(error).kind === "off" || !chrome.runtime?.id) stop();
    else setTimeout(refresh, RETRY_MS);
  });
}

document.dispatchEvent(new Event(REPLACED));
document.addEventListener(REPLACED, stop);

chrome.runtime.onMessage.addListener(({ type }, _sender, respond) => {
  if (type === "changed") refresh();
  if (type === "census") respond(running?.overlay.census());
});
// A page in the back-forward cache hears no messages.
addEventListener("pageshow", (event) => event.persisted && refresh());
refresh();
