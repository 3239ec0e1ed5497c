import { showConnection } from "./connection.js";
import { showSwitches } from "./switches.js";

/** A site whose markup has changed must not pass for a site with nothing to flag. */
async function describeTab() {
  const [tab] = await chrome.tabs.query({ active: true, currentWindow: true });
  if (!tab?.id) return "";
  /** @type {{isPublic: boolean, posts: number} | null | undefined} */
  const census = await chrome.tabs.sendMessage(tab.id, { type: "census" }).catch(() => null);
  if (!census) return "";
  if (!census.isPublic) return "This page is not a public feed, so it is not read.";
  if (census.posts) return `Reading ${census.posts} ${census.posts === 1 ? "post" : "posts"} here.`;
  return "No posts found here. If you can see some, the site may have changed: update Claimlight.";
}

showConnection();
showSwitches();
describeTab().then((words) => document.getElementById("tab")?.append(words));
