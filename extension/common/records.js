/** The server's records, as defined in `claimlight.records`. Offsets count code points. */

/** @typedef {"supported" | "refuted" | "conflicting" | "unverified"} Verdict */
/** @typedef {{supports: number, refutes: number, nei: number}} Probabilities */
/** @typedef {{part: "claim" | number, start: number, end: number, text: string}} Span */
/** @typedef {{a: Span, b: Span, relation: "agree" | "disagree" | "unrelated"}} Interaction */

/**
 * @typedef {object} Citation
 * @property {string | null} title
 * @property {string | null} url
 * @property {string | null} publisher
 * @property {string | null} date
 */

/** @typedef {Citation & {relation: "same" | "related", claim: string, rating: string}} Match */

/**
 * @typedef {Citation & {
 *   text: string,
 *   correlation: string,
 *   copy_of: number | null,
 *   without: {verdict: Verdict} | null,
 * }} Evidence
 */

/**
 * @typedef {object} Check
 * @property {string} claim The words that were checked; spans of part "claim" index them.
 * @property {Verdict} verdict
 * @property {string} headline
 * @property {Probabilities} probabilities
 * @property {Evidence[]} evidence
 * @property {Interaction[]} interactions
 * @property {{kind: string, text: string}[]} doubts
 * @property {string} rationale
 * @property {string} explanation
 * @property {Record<string, string>} versions
 * @property {string | null} not_checked
 * @property {string[]} unreachable
 */

/**
 * @typedef {object} Claim
 * @property {string | null} id
 * @property {string} text
 * @property {number} start
 * @property {number} end
 * @property {number} worthiness
 * @property {boolean} flagged
 * @property {string[]} reasons
 * @property {Match[]} matches
 * @property {Check | null} check
 * @property {"skipped" | "pending" | "deferred" | "done" | "failed"} check_state
 * @property {string | null} error
 */

/**
 * @typedef {object} Post
 * @property {string | null} id Null for a post that was refused.
 * @property {"queued" | "spotted" | "done" | "failed"} state
 * @property {string | null} not_checked
 * @property {Claim[]} claims
 * @property {number} claims_left_out
 * @property {boolean} fiction
 * @property {string | null} error
 */

/**
 * What is sent of a post.
 * @typedef {object} Submission
 * @property {string} text
 * @property {string | null} url
 * @property {string | null} author
 * @property {string | null} posted_at
 */

export {};
