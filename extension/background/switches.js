/** A site is on when the reader has switched it on and the browser grants its host. */

/** @import {Switch} from "../common/messages.js" */
import { hostPattern } from "../common/address.js";
import { Problem } from "../common/problem.js";
import { SITES } from "../sites/registry.js";
import { readState, updateState } from "./store.js";

/** @returns {Promise<(Switch & {origin: string | undefined})[]>} */
export async function listSwitches() {
  const { pairing, switches } = await readState();
  return Promise.all(
    SITES.map(async ({ id, name, origin: fixedOrigin, paths }) => {
      const origin = fixedOrigin ?? pairing?.server;
      const origins = origin ? [hostPattern(origin, paths)] : [];
      const available = Boolean(origin);
      const on =
        available && Boolean(switches[id]) && (await chrome.permissions.contains({ origins }));
      return { id, name, origin, origins, available, on };
    }),
  );
}

/**
 * @param {string} id
 * @param {boolean} on
 */
export async function setSwitch(id, on) {
  await updateState(({ switches }) => ({ switches: { ...switches, [id]: on } }));
  const origin = SITES.find((site) => site.id === id)?.origin;
  if (!on && origin) {
    // This fails for a host that a rollout granted in the manifest; the switch still holds.
    await chrome.permissions.remove({ origins: [hostPattern(origin)] }).catch(() => {});
  }
}

/**
 * The id of the site at this origin, if it is on.
 * @param {string} origin
 */
export async function requireSite(origin) {
  const site = (await listSwitches()).find((each) => each.on && each.origin === origin);
  if (!site) throw new Problem("off", "Claimlight is switched off on this site.");
  return site.id;
}
