// The error for everything that Heft expects can go wrong.

/** Its `message` is for the user, and its `code` for a program. */
export class HeftError extends Error {
  /**
   * @param {string} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}
