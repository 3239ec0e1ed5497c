const MARGIN = 12;
// Clears the padding that sites put round a post's text.
const SIDE_GAP = 32;
const LEAST_HEIGHT = 320;
const WIDTH = 440;
// A narrow card of full height shows more than a wide one under the post.
const LEAST_WIDTH = 300;

/**
 * Puts the card beside its post where there is room, else under or over it, so that the
 * underlined words stay in view.
 * @param {HTMLElement} card
 * @param {Element} body
 * @param {Element} badge
 */
export function place(card, body, badge) {
  const text = body.getBoundingClientRect();
  const foot = badge.getBoundingClientRect().bottom;
  const width = document.documentElement.clientWidth;
  const side = width - text.right - SIDE_GAP - MARGIN;
  const beside = side >= LEAST_WIDTH;
  card.style.width = `${Math.min(WIDTH, beside ? side : width - 2 * MARGIN)}px`;
  const below = innerHeight - foot - 2 * MARGIN;
  const above = text.top - 2 * MARGIN;
  const full = innerHeight - 2 * MARGIN;

  const room = Math.min(beside ? full : Math.max(below, above, LEAST_HEIGHT), full);
  card.style.maxHeight = `${room}px`;
  const height = card.offsetHeight;
  const stacked = height <= below || below >= above ? foot + MARGIN : text.top - MARGIN - height;
  const top = within(beside ? text.top - 3 * MARGIN : stacked, innerHeight - height);
  card.style.top = `${top}px`;
  card.style.left = `${within(beside ? text.right + SIDE_GAP : text.left, width - card.offsetWidth)}px`;
  // Unfolding a passage scrolls the card instead of pushing it off the screen.
  card.style.maxHeight = `${Math.min(room, innerHeight - top - MARGIN)}px`;
}

/**
 * @param {number} position
 * @param {number} limit
 */
function within(position, limit) {
  return Math.max(MARGIN, Math.min(position, limit - MARGIN));
}
