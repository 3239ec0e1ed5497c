/** The card's buttons. */

/** @import {State} from "../status.js" */
/** @import {Actions, View} from "./content.js" */
import { element } from "../../common/element.js";
import { Problem } from "../../common/problem.js";
import { outsideLink } from "./citation.js";
import { trail } from "./trail.js";

/**
 * @param {View} view
 * @param {Actions} actions
 */
export function header({ result, claim }, actions) {
  const claims = result.post?.claims ?? [];
  const index = claim ? claims.indexOf(claim) : 0;

  /**
   * @param {string} sign
   * @param {string} name
   * @param {number} step
   */
  function pager(sign, name, step) {
    const neighbour = claims[index + step];
    const control = button(sign, name, () => neighbour && actions.choose(neighbour));
    control.disabled = !neighbour;
    return control;
  }

  return element(
    "header",
    {},
    element("span", { class: "brand" }, "Claimlight"),
    claims.length > 1 &&
      element(
        "span",
        { class: "pager" },
        pager("‹", "Previous claim", -1),
        `Claim ${index + 1} of ${claims.length}`,
        pager("›", "Next claim", 1),
      ),
    button("×", "Close", actions.close),
  );
}

/**
 * The button that asks the server for a check, where one would help.
 * @param {View} view
 * @param {State} state
 * @param {Actions} actions
 */
export function requestButton({ result, claim }, state, actions) {
  const claimId = claim?.id;
  const unasked = claim?.check_state === "skipped" || claim?.check_state === "deferred";
  // A check that could not search one of its sources is done, and still reads as a failure.
  if (claimId && (unasked || (state === "failed" && claim.check_state !== "pending"))) {
    const name = unasked ? "Check this" : "Check again";
    return element("p", { class: "request" }, ...reporting(name, () => actions.check(claimId)));
  }
  if (state === "failed" && (result.problem || result.post?.state === "failed")) {
    return element("p", { class: "request" }, button("Try again", "Try again", actions.retry));
  }
  return null;
}

/** @param {View} view */
export function footer(view) {
  const { result, claim, server } = view;
  const id = result.post?.id;
  const report = id && server ? `${server}/posts/${encodeURIComponent(id)}` : null;
  const hasTrail = claim && (claim.check_state === "done" || claim.matches.length > 0);

  async function copyTrail() {
    if (claim) await copy(trail(view, claim, report));
    return "Copied as Markdown.";
  }

  const [copyButton, outcome] = hasTrail ? reporting("Copy the trail", copyTrail) : [];
  return element(
    "footer",
    {},
    copyButton,
    report && outsideLink(report, "Open the full report"),
    outcome,
    element("small", {}, "Claimlight advises; you decide. It does not read images or video."),
  );
}

/**
 * @param {string} words
 * @param {string} name
 * @param {() => void} onPress
 */
function button(words, name, onPress) {
  const control = element(
    "button",
    { type: "button", "aria-label": name, "data-key": name },
    words,
  );
  // The page's scripts can reach into an open shadow root, and must not act as the reader.
  control.addEventListener("click", (event) => event.isTrusted && onPress());
  return control;
}

/**
 * A button, and the line that says how its action went.
 * @param {string} name
 * @param {() => Promise<string | void>} action
 */
function reporting(name, action) {
  const outcome = element("span", { role: "status" });
  const control = button(name, name, async () => {
    outcome.textContent = (await action().catch((error) => Problem.from(error).message)) ?? "";
  });
  return [control, outcome];
}

/** @param {string} text */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // Plain-http pages have no clipboard API, and a site's policy can withhold it.
    /** @param {ClipboardEvent} event */
    const fill = (event) => {
      event.preventDefault();
      event.stopImmediatePropagation();
      event.clipboardData?.setData("text/plain", text);
    };
    addEventListener("copy", fill, true);
    const copied = document.execCommand("copy");
    removeEventListener("copy", fill, true);
    if (!copied) throw new Error("The browser did not allow copying.");
  }
}
