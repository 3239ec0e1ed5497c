/** config.json, which `claimlight extension` and `claimlight serve` write beside the manifest. */

import { SITES } from "../sites/registry.js";
import { readState, updateState } from "./store.js";

const DEFAULT_SERVER = "http://127.0.0.1:8750";

/**
 * Read afresh each time: the server rewrites the file when it starts on another port.
 * @returns {Promise<{server: string, token: string | null, sites: string[]}>}
 */
export async function readConfig() {
  // A folder loaded straight from the source tree has no such file.
  const config = await fetch("/config.json", { cache: "no-store" })
    .then((response) => response.json())
    .catch(() => ({}));
  return {
    server: config.server ?? DEFAULT_SERVER,
    token: config.token ?? null,
    sites: config.sites ?? [],
  };
}

/**
 * Applies a rollout's pairing and sites once, so that the reader's later choices stand.
 * @returns {Promise<boolean>} Whether there was anything new to apply.
 */
export async function adoptConfig() {
  const { server, token, sites } = await readConfig();
  if (!token && !sites.length) return false;
  const bytes = new TextEncoder().encode(JSON.stringify([token && server, token, sites]));
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes)).join();
  if ((await readState()).adoptedConfig === digest) return false;
  const chosen = SITES.filter((site) => sites.includes(new URL(site.origin ?? server).hostname));

  await updateState((state) => ({
    adoptedConfig: digest,
    pairing: token ? { id: crypto.randomUUID(), server, token } : state.pairing,
    switches: { ...state.switches, ...Object.fromEntries(chosen.map(({ id }) => [id, true])) },
  }));
  return true;
}
