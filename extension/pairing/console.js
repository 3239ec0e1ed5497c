/** Runs the pairing button on a server's home page. A classic script: it may be injected twice. */

(() => {
  const section = document.querySelector("[data-claimlight-pairing]");
  if (!(section instanceof HTMLElement) || Reflect.has(globalThis, "claimlightPairing")) return;
  // Globals of a content script are hidden from the page.
  Reflect.set(globalThis, "claimlightPairing", true);

  const messages = import(chrome.runtime.getURL("common/messages.js"));
  /** @type {typeof import("../common/messages.js").ask} */
  const ask = async (type, body) => (await messages).ask(type, body);
  let busy = false;

  /**
   * @param {"ready" | "paired" | "error"} state
   * @param {string} [message]
   */
  const show = (state, message = "") => {
    section.dataset.state = state;
    section.querySelector("[data-claimlight-pairing-message]")?.replaceChildren(message);
  };

  /** @param {unknown} error */
  const showError = (error) => show("error", error instanceof Error ? error.message : "");

  const refresh = () =>
    ask("isPaired", {}).then((yes) => show(yes ? "paired" : "ready"), showError);

  section.querySelector("[data-claimlight-pair]")?.addEventListener("click", async (event) => {
    // The id is gone in a copy of this script that an update of the extension left behind.
    if (!event.isTrusted || busy || !chrome.runtime?.id) return;
    busy = true;
    try {
      const outcome = await ask("pairFromConsole", { code: section.dataset.code ?? "" });
      if (outcome === "paired") show("paired");
      else show("ready", "Confirm in the tab that Claimlight has just opened.");
    } catch (error) {
      showError(error);
    } finally {
      busy = false;
    }
  });

  chrome.runtime.onMessage.addListener(({ type }) => {
    if (type === "changed") refresh();
  });
  refresh();
})();
