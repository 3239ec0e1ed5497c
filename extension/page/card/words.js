/** Wording that the card and the copied trail share. */

/** @import {Check, Citation, Evidence, Match, Probabilities} from "../../common/records.js" */

export const FICTION = "Fiction: this post and its evidence are invented for the demo.";
export const LEFT_OUT =
  "This post makes more claims than are checked at once. Only the underlined ones were.";
export const CUT_OFF =
  "This post is cut off, and only the part shown was read. Open it for the rest.";

const WOULD_BE = {
  supported: "the evidence would support the claim",
  refuted: "the evidence would contradict the claim",
  conflicting: "the evidence would conflict",
  unverified: "the claim would be unverified",
};

/** @param {Probabilities} probabilities */
export function shares({ supports, refutes, nei }) {
  return [
    { key: "supports", label: "Supports", probability: supports },
    { key: "refutes", label: "Contradicts", probability: refutes },
    { key: "nei", label: "Not enough to say", probability: nei },
  ].map((share) => ({ ...share, percent: percent(share.probability) }));
}

/**
 * Rounding must not turn a likelihood into a certainty.
 * @param {number} probability
 */
function percent(probability) {
  if (probability < 0.005) return "<1%";
  return probability >= 0.995 ? ">99%" : `${Math.round(probability * 100)}%`;
}

/** @param {Citation} source */
export function provenance({ publisher, date }) {
  return `${publisher ?? "Publisher unknown"} · ${date?.replace(/T\d\d:.*/, "") ?? "undated"}`;
}

/** @param {Match} match */
export function matchWords({ relation, rating, publisher }) {
  const rater = publisher ?? "The fact-checker";
  if (relation === "same") {
    return {
      heading: "Published fact-check of this claim",
      rating: `${rater} rated it “${rating}”.`,
    };
  }
  return {
    heading: "Fact-check of a different, related claim",
    rating: `${rater} rated that claim “${rating}”. The rating does not apply to this post.`,
  };
}

/** @param {Evidence} passage */
export function correlationWords({ correlation, copy_of: original }) {
  if (original !== null) return `Repeats passage ${original + 1}, so counts once`;
  return correlation.replace("_", " ").replace(/^./, (first) => first.toUpperCase());
}

/**
 * Says so if the verdict turns on this passage.
 * @param {Evidence} passage
 * @param {Check} check
 */
export function pivotWords({ without }, { verdict }) {
  if (!without || without.verdict === verdict) return null;
  return `Without this passage, ${WOULD_BE[without.verdict]}.`;
}

/** @param {Evidence} passage */
export function isSetAside({ correlation, copy_of: original }) {
  return correlation === "no_relation" || original !== null;
}
