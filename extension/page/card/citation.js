/** @import {Citation} from "../../common/records.js" */
import { webAddress } from "../../common/address.js";
import { element } from "../../common/element.js";
import { provenance } from "./words.js";

/**
 * A link for an http(s) address; plain words for any other.
 * @param {string | null} address
 * @param {string} words
 */
export function outsideLink(address, words) {
  const url = webAddress(address);
  if (!url) return element("span", {}, words);
  return element("a", { href: url.href, target: "_blank", rel: "noopener noreferrer" }, words);
}

/** @param {Citation} source */
export function citation(source) {
  const title = source.title ?? webAddress(source.url)?.hostname;
  return element(
    "p",
    { class: "citation" },
    provenance(source),
    title && " · ",
    title && outsideLink(source.url, title),
  );
}
