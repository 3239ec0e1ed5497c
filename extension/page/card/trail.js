/** A claim's trail as Markdown, to paste into a draft. */

/** @import {Check, Citation, Claim, Match} from "../../common/records.js" */
/** @import {View} from "./content.js" */
import { webAddress } from "../../common/address.js";
import { checkStatus } from "../status.js";
import {
  CUT_OFF,
  FICTION,
  correlationWords,
  matchWords,
  pivotWords,
  provenance,
  shares,
} from "./words.js";

/**
 * @param {View} view
 * @param {Claim} claim
 * @param {string | null} report The address of the full report.
 */
export function trail({ result, cutOff }, claim, report) {
  const { url, author } = result.submission;
  const status = checkStatus(claim, result);
  const check = claim.check_state === "done" && !claim.check?.not_checked ? claim.check : null;
  const verdict = status.state === "failed" ? null : check;
  const blocks = [
    "## Claim",
    `> ${escaped(claim.text)}`,
    `From ${link(author ? `a post by ${author}` : "a post", url)}.`,
    result.post?.fiction && `**${FICTION}**`,
    cutOff && CUT_OFF,
    ...claim.matches.flatMap(matchBlocks),
    `### ${escaped(verdict?.headline ?? status.label)}`,
    status.detail && escaped(status.detail),
    verdict &&
      shares(verdict.probabilities)
        .map((each) => `${each.label} ${each.percent}`)
        .join(" · "),
    ...(check ? checkBlocks(check) : []),
    `Copied from ${link("Claimlight", report)} on ${new Date().toISOString().slice(0, 10)}.`,
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

/** @param {Match} match */
function matchBlocks(match) {
  const { heading, rating } = matchWords(match);
  return [`### ${heading}`, `> ${escaped(match.claim)}`, `${escaped(rating)} ${cited(match)}`];
}

/** @param {Check} check */
function checkBlocks(check) {
  const versions = Object.entries(check.versions).map(([part, name]) => `${part} ${name}`);
  return [
    ...check.evidence.flatMap((passage, index) => [
      `**${index + 1}. ${correlationWords(passage)}.** ${cited(passage)}`,
      `> ${escaped(passage.text)}`,
      pivotWords(passage, check),
    ]),
    "### How it was weighed",
    escaped(check.rationale),
    "### Where the doubt lies",
    escaped(check.explanation),
    check.doubts.map(({ text }) => `- ${escaped(text)}`).join("\n"),
    `An automatic check (${escaped(versions.join(", "))}).`,
  ];
}

/** @param {Citation} source */
function cited(source) {
  const title = source.title ?? webAddress(source.url)?.hostname;
  return escaped(provenance(source)) + (title ? ` · ${link(title, source.url)}` : "");
}

/**
 * @param {string} words
 * @param {string | null} address
 */
function link(words, address) {
  const url = webAddress(address);
  return url ? `[${escaped(words)}](<${url.href}>)` : escaped(words);
}

/**
 * Keeps a stranger's words from becoming links, images or HTML in the draft.
 * @param {string} text
 */
function escaped(text) {
  return text
    .trim()
    .replace(/\s+/g, " ")
    .replace(/[\\`*_[\]<>]|^[#+-]/g, "\\$&");
}
