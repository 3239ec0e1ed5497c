/** Says whether the extension is paired and the server answers, and what to do if not. */

import { element } from "../common/element.js";
import { ask } from "../common/messages.js";

/** @type {Record<string, string>} */
const TITLES = {
  unpaired: "Not paired",
  down: "The server is down",
  token: "The token is wrong",
  permission: "No access to the server",
};

export async function showConnection() {
  const connection = await ask("connection", {});
  const { server, user, problem } = connection;
  const title = problem ? (TITLES[problem.kind] ?? "The server has a problem") : "Paired";
  document
    .getElementById("connection")
    ?.replaceChildren(
      element("p", { class: problem ? "state trouble" : "state" }, title),
      element("p", {}, problem?.message ?? `Posts go to ${server}, as ${user?.name}.`),
      element("a", { href: `${server}/`, target: "_blank" }, "Open the server’s home page"),
    );
  return connection;
}
