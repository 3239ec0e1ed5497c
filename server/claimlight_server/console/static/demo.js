/** Lets the last posts arrive late, as they do in a real feed. */

const DELAY_MS = 1500;

document.querySelectorAll("template").forEach((template, index) => {
  setTimeout(() => template.replaceWith(template.content), DELAY_MS * (index + 1));
});
