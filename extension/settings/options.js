import { hostPattern, webAddress } from "../common/address.js";
import { ask } from "../common/messages.js";
import { Problem } from "../common/problem.js";
import { showConnection } from "./connection.js";
import { showSwitches } from "./switches.js";

const form = /** @type {HTMLFormElement} */ (document.getElementById("pair"));
const unpair = document.getElementById("unpair");
const outcome = document.getElementById("outcome");

async function refresh() {
  const [{ problem }] = await Promise.all([showConnection(), showSwitches()]);
  unpair?.toggleAttribute("hidden", problem?.kind === "unpaired");
}

/** @param {FormData} fields */
async function pair(fields) {
  const server = webAddress(String(fields.get("server")))?.origin;
  const token = String(fields.get("token")).trim();
  if (!server) throw new Error("The address must start with http:// or https://.");
  if (!/^[!-~]+$/.test(token)) throw new Error("That is not a token. Copy it again, on its own.");
  if (!(await chrome.permissions.request({ origins: [hostPattern(server)] }))) {
    throw new Error(`Claimlight needs your permission to reach ${server}.`);
  }
  await ask("pairByHand", { server, token });
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  outcome?.replaceChildren("Trying the token…");
  try {
    await pair(new FormData(form));
    form.reset();
    outcome?.replaceChildren("Paired.");
  } catch (error) {
    outcome?.replaceChildren(Problem.from(error).message);
  }
  await refresh();
});

unpair?.addEventListener("click", async () => {
  await ask("unpair", {});
  outcome?.replaceChildren("The token is forgotten. Nothing is sent until you pair again.");
  await refresh();
});

refresh();
