/** What the card says, top to bottom. */

/** @import {Child} from "../../common/element.js" */
/** @import {Check, Claim, Match} from "../../common/records.js" */
/** @import {Result} from "../results.js" */
import { element } from "../../common/element.js";
import { checkStatus, isMarked, postStatus } from "../status.js";
import { citation } from "./citation.js";
import { footer, header, requestButton } from "./controls.js";
import { passages } from "./passages.js";
import { markSpans, spansIn } from "./spans.js";
import { CUT_OFF, FICTION, LEFT_OUT, matchWords, shares } from "./words.js";

/** @typedef {{result: Result, claim: Claim | undefined, cutOff: boolean, server: string | null}} View */

/**
 * @typedef {object} Actions
 * @property {() => void} close
 * @property {(claim: Claim) => void} choose
 * @property {(claimId: string) => Promise<void>} check
 * @property {() => void} retry
 */

/**
 * @param {View} view
 * @param {Actions} actions
 * @returns {HTMLElement[]}
 */
export function cardContent(view, actions) {
  const { result, claim, cutOff } = view;
  // While a claim is checked again, or if that fails, its earlier check is not the answer.
  const check = claim?.check_state === "done" ? claim.check : null;
  const parts = [
    header(view, actions),
    result.post?.fiction && element("p", { class: "notice" }, FICTION),
    cutOff && element("p", { class: "notice" }, CUT_OFF),
    Boolean(result.post?.claims_left_out) && element("p", { class: "notice" }, LEFT_OUT),
    ...(claim?.matches ?? []).map(earlierFactCheck),
    outcome(view, check, actions),
    claim && section(isMarked(claim) ? "The claim" : "The sentence", claimWords(claim, check)),
    ...(check && !check.not_checked ? checkSections(check) : []),
    claim?.flagged &&
      claim.reasons.length > 0 &&
      section("Why it was flagged", list(claim.reasons)),
    footer(view),
  ];
  return parts.filter((part) => part instanceof HTMLElement);
}

/** @param {Match} match */
function earlierFactCheck(match) {
  const { heading, rating } = matchWords(match);
  return element(
    "aside",
    { class: `match ${match.relation}` },
    element("h3", {}, heading),
    element("blockquote", { dir: "auto" }, `“${match.claim}”`),
    element("p", { class: "rating" }, rating),
    citation(match),
  );
}

/**
 * @param {View} view
 * @param {Check | null} check
 * @param {Actions} actions
 */
function outcome(view, check, actions) {
  const { result, claim } = view;
  const anyMarked = result.post?.claims.some(isMarked);
  const { state, label, detail } =
    claim && anyMarked ? checkStatus(claim, result) : postStatus(result);
  const verdict = state === "failed" || check?.not_checked ? null : check;
  return element(
    "section",
    { class: "outcome", "data-state": state },
    element("h2", {}, verdict?.headline ?? label),
    detail && element("p", {}, detail),
    verdict && probabilityBar(verdict),
    requestButton(view, state, actions),
  );
}

/** @param {Check} check */
function probabilityBar(check) {
  const bar = element("div", { class: "bar", "aria-hidden": "true" });
  const legend = element("ul", { class: "legend", "aria-label": "Probabilities" });
  for (const { key, label, probability, percent } of shares(check.probabilities)) {
    bar.appendChild(element("span", { class: key })).style.flexGrow = String(probability);
    legend.append(element("li", { class: key }, `${label} `, element("b", {}, percent)));
  }
  return element("div", {}, bar, legend);
}

/**
 * @param {Claim} claim
 * @param {Check | null} check
 */
function claimWords(claim, check) {
  const words = check ? markSpans(check.claim, spansIn(check, "claim")) : [claim.text];
  return element("blockquote", { class: "claim", dir: "auto" }, ...words);
}

/** @param {Check} check */
function checkSections(check) {
  const { evidence, rationale, explanation, doubts } = check;
  return [
    evidence.length > 0 && section("The evidence", ...passages(check)),
    evidence.length > 0 && section("How it was weighed", element("p", {}, rationale)),
    (explanation || doubts.length > 0) &&
      section(
        "Where the doubt lies",
        doubts.length > 0 && list(doubts.map(({ text }) => text)),
        explanation && element("p", { class: "explanation" }, explanation),
      ),
  ];
}

/**
 * @param {string} title
 * @param {...Child} children
 */
function section(title, ...children) {
  return element("section", {}, element("h3", {}, title), ...children);
}

/** @param {string[]} items */
function list(items) {
  return element("ul", { class: "points" }, ...items.map((item) => element("li", {}, item)));
}
