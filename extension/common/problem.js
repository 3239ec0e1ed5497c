/** @typedef {"unpaired" | "down" | "token" | "permission" | "off" | "missing" | "other"} ProblemKind */

/** A failure whose message tells the reader what happened and what to do. */
export class Problem extends Error {
  /**
   * @param {ProblemKind} kind
   * @param {string} message
   */
  constructor(kind, message) {
    super(message);
    this.kind = kind;
  }

  /** @param {unknown} error */
  static from(error) {
    if (error instanceof Problem) return error;
    return new Problem("other", error instanceof Error ? error.message : String(error));
  }
}
