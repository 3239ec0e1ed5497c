/** Requests to the paired server, and how the connection stands. */

/** @import {Connection} from "../common/messages.js" */
import { Problem } from "../common/problem.js";
import { call } from "./api.js";
import { readConfig } from "./config.js";
import { readState } from "./store.js";
import { showInToolbar } from "./toolbar.js";

/**
 * @param {"GET" | "POST"} method
 * @param {string} path
 * @param {object} [body]
 */
export async function callPaired(method, path, body) {
  const { pairing } = await readState();
  try {
    const reply = await call(pairing, method, path, body);
    await showInToolbar(null);
    return reply;
  } catch (error) {
    await showInToolbar(Problem.from(error));
    throw error;
  }
}

/** @returns {Promise<Connection>} */
export async function testConnection() {
  const { server } = (await readState()).pairing ?? (await readConfig());
  try {
    return { server, user: await callPaired("GET", "/me"), problem: null };
  } catch (error) {
    const { kind, message } = Problem.from(error);
    return { server, user: null, problem: { kind, message } };
  }
}
