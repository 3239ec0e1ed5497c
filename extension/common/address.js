/**
 * Parses an http(s) address. Any other scheme, `javascript:` above all, gives null.
 * @param {string | null | undefined} address
 * @param {string} [base]
 */
export function webAddress(address, base) {
  const url = address ? URL.parse(address, base) : null;
  return url?.protocol === "https:" || url?.protocol === "http:" ? url : null;
}

/**
 * The match pattern for a server. It covers every port, so origins are still compared in full.
 * @param {string} server
 * @param {string} [path]
 */
export function hostPattern(server, path = "/*") {
  const { protocol, hostname } = new URL(server);
  return `${protocol}//${hostname}${path}`;
}
