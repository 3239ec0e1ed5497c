/** @typedef {{start: number, end: number}} Stretch In code points. */

// About five lines of the card.
const SHORT_PASSAGE = 300;
const CONTEXT = 80;
// An ellipsis in place of less than this saves nothing.
const LEAST_CUT = 30;

/**
 * The stretches of a passage to show at first: all of a short one, else the words round its spans.
 * @param {string} text
 * @param {Stretch[]} spans
 * @returns {Stretch[]}
 */
export function excerpt(text, spans) {
  const points = [...text];
  if (points.length <= SHORT_PASSAGE) return [{ start: 0, end: points.length }];
  const centres = spans.length ? spans : [{ start: 0, end: SHORT_PASSAGE - 2 * CONTEXT }];

  /** @type {Stretch[]} */
  const stretches = [];
  for (const span of centres.toSorted((a, b) => a.start - b.start)) {
    let start = span.start - CONTEXT < LEAST_CUT ? 0 : span.start - CONTEXT;
    let end = span.end + CONTEXT > points.length - LEAST_CUT ? points.length : span.end + CONTEXT;
    while (start > 0 && start < span.start && points[start - 1]?.trim()) start += 1;
    while (end > span.end && points[end]?.trim()) end -= 1;
    const previous = stretches.at(-1);
    if (previous && start - previous.end < LEAST_CUT) previous.end = Math.max(previous.end, end);
    else stretches.push({ start, end });
  }
  return stretches;
}
