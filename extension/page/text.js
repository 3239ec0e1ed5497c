/** Reads a post's text, remembering which node each part came from. */

/** @typedef {{node: Node, start: number, end: number}} Piece Offsets in UTF-16 units. */
/** @typedef {{text: string, pieces: Piece[]}} MappedText */

export const EDITABLE =
  '[contenteditable]:not([contenteditable="false"]), textarea, [role="textbox"]';
const NEVER_TEXT = `${EDITABLE}, script, style, svg, button, [hidden]`;

/**
 * @param {Element} body
 * @param {string} [notText] Selects more to leave out.
 * @returns {MappedText}
 */
export function readText(body, notText) {
  const skipped = notText ? `${NEVER_TEXT}, ${notText}` : NEVER_TEXT;
  /** @type {Piece[]} */
  const pieces = [];
  let text = "";

  /**
   * @param {Node} node
   * @param {string} words
   */
  function add(node, words) {
    if (words) pieces.push({ node, start: text.length, end: text.length + words.length });
    text += words;
  }

  /** @param {Node} node */
  function visit(node) {
    if (node instanceof Text) add(node, node.data);
    else if (!(node instanceof Element) || node.matches(skipped)) return;
    else if (node instanceof HTMLBRElement) add(node, "\n");
    else if (node instanceof HTMLImageElement) add(node, node.alt);
    else node.childNodes.forEach(visit);
  }

  body.childNodes.forEach(visit);
  return { text: text.toWellFormed(), pieces };
}

/**
 * The range over a stretch of the text, given in code points as the server counts.
 * @param {MappedText} mapped
 * @param {{start: number, end: number}} stretch
 */
export function rangeOf({ text, pieces }, stretch) {
  const points = [...text];
  const start = points.slice(0, stretch.start).join("").length;
  const end = points.slice(0, stretch.end).join("").length;
  const first = pieces.find((piece) => start < piece.end);
  const last = pieces.findLast((piece) => piece.start < end);
  if (!first || !last) return null;

  const range = new Range();
  if (first.node instanceof Text) range.setStart(first.node, start - first.start);
  else range.setStartBefore(first.node);
  if (last.node instanceof Text) range.setEnd(last.node, end - last.start);
  else range.setEndAfter(last.node);
  return range;
}
