/** Keeps a report current while its checks run, and lights a span's partners. */

const POLL_MS = 700;
let shown = document.querySelector("main")?.outerHTML;

async function poll() {
  const main = document.querySelector("main");
  if (main?.getAttribute("aria-busy") !== "true") return;
  const page = await fetch(location.pathname).then(
    (response) => response.text(),
    () => "",
  );
  const fresh = new DOMParser().parseFromString(page, "text/html").querySelector("main");
  const isEditing = document.activeElement?.closest("details form");
  if (fresh && fresh.outerHTML !== shown && !isEditing) {
    shown = fresh.outerHTML;
    main.replaceWith(fresh);
  }
  setTimeout(poll, POLL_MS);
}

/** @param {Event} event */
function light({ target }) {
  for (const lit of document.querySelectorAll("mark.lit")) lit.classList.remove("lit");
  if (!(target instanceof HTMLElement)) return;
  for (const pair of target.dataset.pairs?.split(" ") ?? []) {
    for (const mark of target.closest(".check")?.querySelectorAll(`[data-pairs~="${pair}"]`) ?? []) {
      mark.classList.add("lit");
    }
  }
}

document.addEventListener("pointerover", light);
document.addEventListener("focusin", light);
setTimeout(poll, POLL_MS / 2);
