/** The only code that talks to the server. */

import { hostPattern } from "../common/address.js";
import { Problem } from "../common/problem.js";

// The browser stops a service worker whose request takes 30 seconds.
const TIMEOUT_MS = 25_000;
// What a proxy answers when the server behind it is down.
const GATEWAY_STATUSES = [502, 504];

/**
 * @param {{server: string, token: string} | null} pairing
 * @param {"GET" | "POST"} method
 * @param {string} path Under /api/v1.
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function call(pairing, method, path, body) {
  if (!pairing) {
    throw new Problem(
      "unpaired",
      "The extension is not paired. Run “claimlight serve”, open the link it prints, and pair there.",
    );
  }
  const { server, token } = pairing;
  if (!(await chrome.permissions.contains({ origins: [hostPattern(server)] }))) {
    throw new Problem(
      "permission",
      `The browser does not let Claimlight reach ${server}. Pair again in the options to allow it.`,
    );
  }

  const response = await fetch(`${server}/api/v1${path}`, {
    method,
    headers: {
      Authorization: `Bearer ${token}`,
      ...(body && { "Content-Type": "application/json" }),
    },
    body: body && JSON.stringify(body),
    cache: "no-store",
    credentials: "omit",
    // A redirect would carry posts to a server that nobody chose.
    redirect: "manual",
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch(() => null);

  if (!response || GATEWAY_STATUSES.includes(response.status)) {
    throw new Problem(
      "down",
      `The server at ${server} is not answering. Start it with “claimlight serve”.`,
    );
  }
  if (response.status === 401) {
    throw new Problem(
      "token",
      `The server at ${server} refused the token. Open its home page and pair again.`,
    );
  }
  const reply = await response.json().catch(() => null);
  if (!reply) {
    throw new Problem("other", `${server} did not answer as a Claimlight server does.`);
  }
  if (!response.ok) {
    const message = reply.detail ?? reply.title ?? `The server answered ${response.status}.`;
    throw new Problem(response.status === 404 ? "missing" : "other", String(message));
  }
  return reply;
}
