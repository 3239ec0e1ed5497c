/** The list of sites, each with its switch. */

/** @import {Switch} from "../common/messages.js" */
import { element } from "../common/element.js";
import { ask } from "../common/messages.js";

export async function showSwitches() {
  const switches = await ask("switches", {});
  document.getElementById("switches")?.replaceChildren(...switches.map(row));
}

/** @param {Switch} site */
function row({ id, name, origins, on, available }) {
  const input = element("input", { type: "checkbox", role: "switch", "aria-label": name });
  input.checked = on;
  input.disabled = !available;
  input.addEventListener("change", async () => {
    // The permission prompt can close the popup, so the wish is saved without waiting for it.
    const saved = ask("setSwitch", { site: id, on: input.checked });
    if (!input.checked || (await chrome.permissions.request({ origins }))) return;
    input.checked = false;
    await saved;
    await ask("setSwitch", { site: id, on: false });
  });
  const where = origins[0]?.split("/")[2] ?? "pair first";
  return element("label", { class: "switch" }, name, element("small", {}, where), input);
}
