/** Marks the toolbar icon while the server cannot be used. */

/** @import {Problem} from "../common/problem.js" */

const NEEDS_THE_READER = ["unpaired", "down", "token", "permission"];

/** @param {Problem | null} problem */
export async function showInToolbar(problem) {
  const shown = problem && NEEDS_THE_READER.includes(problem.kind) ? problem : null;
  await Promise.all([
    chrome.action.setBadgeBackgroundColor({ color: "#9a5b00" }),
    chrome.action.setBadgeText({ text: shown ? "!" : "" }),
    chrome.action.setTitle({ title: shown ? `Claimlight: ${shown.message}` : "Claimlight" }),
  ]);
}
