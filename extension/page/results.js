/**
 * Sends posts and polls for their results. The page drives this, not the service worker, which
 * the browser may stop between any two requests.
 */

/** @import {Post, Submission} from "../common/records.js" */
import { ask } from "../common/messages.js";
import { Problem } from "../common/problem.js";

/**
 * What is known of one post. Copies on the page share it.
 * @typedef {object} Result
 * @property {Submission} submission
 * @property {Post | null} post Null until the server has it.
 * @property {Problem | null} problem Why the last request about it failed.
 */

const SEND_BATCH = 50;
// Keeps the address under the 4 kB request line that common servers allow.
const POLL_BATCH = 100;
const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 5000;
const WAIT_GROWTH = 1.4;
// Enough to scroll back through without asking again.
const REMEMBERED = 1000;

export class Results {
  /** @type {Map<string, Result>} */
  #known = new Map();
  /** @type {Set<Result>} */
  #shown = new Set();
  #wait = FIRST_WAIT_MS;
  #timer = 0;
  #busy = false;
  #onChange;

  /** @param {(result: Result) => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /**
   * The one result for these words by this author at this address.
   * @param {Submission} submission
   */
  of(submission) {
    const key = JSON.stringify([submission.url, submission.author, submission.text]);
    const result = this.#known.get(key) ?? { submission, post: null, problem: null };
    this.#known.set(key, result);
    return result;
  }

  /**
   * Names the posts now on the page. Nothing is sent or asked about any other.
   * @param {Result[]} results
   */
  follow(results) {
    const anyNew = results.some((result) => !this.#shown.has(result));
    this.#shown = new Set(results);
    for (const [key, result] of this.#known) {
      if (this.#known.size <= REMEMBERED) break;
      if (!this.#shown.has(result)) this.#known.delete(key);
    }
    if (anyNew) this.#hurry();
  }

  /** @param {Result} result */
  retry(result) {
    this.#update(result, null, null);
    this.#hurry();
  }

  /**
   * @param {Result} result
   * @param {string} claimId
   */
  async check(result, claimId) {
    try {
      this.#update(result, await ask("checkClaim", { claimId }), null);
      this.#hurry();
    } catch (error) {
      if (Problem.from(error).kind !== "missing") throw error;
      this.retry(result);
      throw new Problem("missing", "The post had expired and was sent again. Ask once more.");
    }
  }

  #hurry() {
    this.#wait = FIRST_WAIT_MS;
    if (!this.#busy) this.#exchange();
  }

  async #exchange() {
    clearTimeout(this.#timer);
    this.#busy = true;
    const awaited = this.#unsettled().filter(({ post }) => post);
    const unsent = this.#unsettled().filter(({ post }) => !post);
    await this.#inBatches(unsent, SEND_BATCH, (batch) => this.#send(batch));
    await this.#inBatches(awaited, POLL_BATCH, (batch) => this.#poll(batch));
    this.#busy = false;
    if (!this.#unsettled().length) return;
    this.#timer = setTimeout(() => this.#exchange(), this.#wait);
    this.#wait = Math.min(this.#wait * WAIT_GROWTH, LONGEST_WAIT_MS);
  }

  #unsettled() {
    return [...this.#shown].filter((result) => !isSettled(result));
  }

  /**
   * @param {Result[]} results
   * @param {number} size
   * @param {(batch: Result[]) => Promise<void>} request
   */
  async #inBatches(results, size, request) {
    for (let start = 0; start < results.length; start += size) {
      const batch = results.slice(start, start + size).filter((each) => this.#shown.has(each));
      if (!batch.length) continue;
      await request(batch).catch((error) => {
        for (const result of batch) this.#update(result, result.post, Problem.from(error));
      });
    }
  }

  /** @param {Result[]} batch */
  async #send(batch) {
    const posts = await ask("sendPosts", { posts: batch.map(({ submission }) => submission) });
    batch.forEach((result, index) => this.#update(result, posts[index] ?? null, null));
  }

  /** @param {Result[]} batch */
  async #poll(batch) {
    const before = batch.map(({ post }) => post);
    const posts = await ask("getPosts", { ids: before.flatMap((post) => post?.id ?? []) });
    // A check that the reader asked for meanwhile is newer than this answer.
    for (const result of batch.filter(({ post }, index) => post === before[index])) {
      // A post that the server no longer knows goes back to being unsent.
      this.#update(result, posts.find(({ id }) => id === result.post?.id) ?? null, null);
    }
  }

  /**
   * @param {Result} result
   * @param {Post | null} post
   * @param {Problem | null} problem
   */
  #update(result, post, problem) {
    const samePost = JSON.stringify(post) === JSON.stringify(result.post);
    if (samePost && problem?.message === result.problem?.message) return;
    // While results are arriving, more are likely soon.
    if (post && !samePost) this.#wait = FIRST_WAIT_MS;
    Object.assign(result, { post, problem });
    this.#onChange(result);
  }
}

/** @param {Result} result */
function isSettled({ post }) {
  return post?.state === "done" || post?.state === "failed";
}
