import { bluesky } from "./bluesky.js";
import { demo } from "./demo.js";
import { x } from "./x.js";

/** A site's origin must also be named in the manifest's `optional_host_permissions`. */
export const SITES = [x, bluesky, demo];
