/** Puts a result into a few words. A failure never shares a state with a verdict. */

/** @import {Claim, Verdict} from "../common/records.js" */
/** @import {Result} from "./results.js" */

/**
 * @typedef {Verdict | "matched" | "failed" | "checking" | "unchecked" | "waiting" | "quiet"
 *   | "skipped"} State
 */
/** @typedef {{state: State, label: string, detail?: string}} Status */

/** @type {Record<Verdict, string>} */
export const VERDICT_LABELS = {
  supported: "Evidence supports",
  refuted: "Evidence contradicts",
  conflicting: "Sources disagree",
  unverified: "Unverified",
};

/**
 * Which of a post's claims its badge speaks for. Support comes last, so that one sound claim
 * never vouches for the others.
 * @type {State[]}
 */
const PRECEDENCE = [
  "matched",
  "refuted",
  "conflicting",
  "failed",
  "checking",
  "unverified",
  "unchecked",
  "supported",
  "quiet",
];

/** @type {Record<string, string>} */
const SHORT_PROBLEMS = {
  unpaired: "not paired",
  down: "server is down",
  token: "token refused",
  permission: "no access to the server",
};

/** @param {Claim} claim */
export function isFactChecked(claim) {
  return claim.matches.some(({ relation }) => relation === "same");
}

/** @param {Claim} claim */
export function isMarked(claim) {
  return claim.flagged || claim.check_state !== "skipped" || isFactChecked(claim);
}

/**
 * How Claimlight's own check of a claim stands.
 * @param {Claim} claim
 * @param {Result} result
 * @returns {Status}
 */
export function checkStatus(claim, result) {
  const { check, check_state: state } = claim;
  if (state === "failed") return failure(claim.error);
  if (state === "pending") {
    const detail = "Looking for evidence and weighing it.";
    return interruption(result) ?? { state: "checking", label: "Checking", detail };
  }
  if (check?.not_checked) return { state: "unchecked", label: check.headline };
  if (check?.verdict === "unverified" && check.unreachable.length) {
    const detail = `Could not search ${check.unreachable.join(", ")}, so evidence may be missing.`;
    return { state: "failed", label: "Could not check fully", detail };
  }
  if (check) return { state: check.verdict, label: VERDICT_LABELS[check.verdict] };
  if (state === "deferred") {
    const detail = "The server is busy and has put this off. Ask to have it checked now.";
    return { state: "unchecked", label: "Flagged, not yet checked", detail };
  }
  const detail = "No evidence was looked for, so this says nothing about whether it is true.";
  if (claim.flagged) return { state: "unchecked", label: "Flagged, not checked", detail };
  return { state: "quiet", label: "Not flagged", detail };
}

/**
 * A published fact-check of the same claim stands above Claimlight's own check.
 * @param {Claim} claim
 * @param {Result} result
 * @returns {Status}
 */
function claimStatus(claim, result) {
  if (isFactChecked(claim)) return { state: "matched", label: "Fact-checked earlier" };
  return checkStatus(claim, result);
}

/**
 * The claim that most needs the reader's attention.
 * @param {Result} result
 */
export function leadingClaim(result) {
  /** @param {Claim} claim */
  const rank = (claim) => PRECEDENCE.indexOf(claimStatus(claim, result).state);
  return result.post?.claims.toSorted(
    (a, b) => rank(a) - rank(b) || b.worthiness - a.worthiness,
  )[0];
}

/**
 * @param {Result} result
 * @returns {Status}
 */
export function postStatus(result) {
  const { post } = result;
  if (post?.not_checked) {
    const detail = "Claimlight reads English text of ordinary length, and no images or video.";
    return { state: "skipped", label: `Not checked: ${post.not_checked}`, detail };
  }
  const claim = leadingClaim(result);
  if (claim && isMarked(claim)) return claimStatus(claim, result);
  const interrupted = interruption(result);
  if (interrupted) return interrupted;
  if (post?.state === "done") {
    const detail = "No claim stood out for checking. That does not mean that the post is true.";
    return { state: "quiet", label: "Nothing flagged", detail };
  }
  return { state: "waiting", label: "Waiting", detail: "The server has not read this post yet." };
}

/**
 * @param {Result} result
 * @returns {Status | null}
 */
function interruption({ post, problem }) {
  if (problem) return failure(problem.message, SHORT_PROBLEMS[problem.kind]);
  return post?.state === "failed" ? failure(post.error) : null;
}

/**
 * @param {string | null} detail
 * @param {string} [cause]
 * @returns {Status}
 */
function failure(detail, cause) {
  const label = cause ? `Could not check: ${cause}` : "Could not check";
  return { state: "failed", label, detail: detail ?? "The server gave no reason." };
}
