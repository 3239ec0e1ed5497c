/**
 * The pairing and the site switches. They are kept in the extension's IndexedDB because content
 * scripts can read `storage.local`, and cannot reach this.
 */

/**
 * @typedef {object} Pairing
 * @property {string} id Changes with each pairing, so that pages know to drop what they hold.
 * @property {string} server
 * @property {string} token
 */

/**
 * @typedef {object} State
 * @property {Pairing | null} pairing
 * @property {Record<string, boolean>} switches
 * @property {string | null} adoptedConfig A digest of the last config.json that was applied.
 */

/** @type {State} */
const EMPTY = { pairing: null, switches: {}, adoptedConfig: null };
const NAME = "state";

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function finished(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {IDBTransactionMode} mode */
async function open(mode) {
  if (!database) {
    const request = indexedDB.open("claimlight");
    request.onupgradeneeded = () => request.result.createObjectStore(NAME);
    database = finished(request);
  }
  return (await database).transaction(NAME, mode).objectStore(NAME);
}

/** @returns {Promise<State>} */
export async function readState() {
  const store = await open("readonly");
  return { ...EMPTY, ...(await finished(store.get(NAME))) };
}

/** @param {(state: State) => Partial<State>} change */
export async function updateState(change) {
  const store = await open("readwrite");
  const state = { ...EMPTY, ...(await finished(store.get(NAME))) };
  store.put({ ...state, ...change(state) }, NAME);
  await new Promise((resolve, reject) => {
    store.transaction.oncomplete = resolve;
    store.transaction.onabort = () => reject(store.transaction.error);
  });
}
