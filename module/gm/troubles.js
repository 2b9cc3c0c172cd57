// Reasons why Heft may be leaving attacks alone although it is connected. While there is one,
// the indicator is not green.

/**
 * @typedef {"off" | "outdated" | "standingBy" | "fault" | "faultElsewhere" | "missed" | "selfTest"}
 *   Kind
 */

/** Fires `change` when they do. */
class Troubles extends EventTarget {
  /** @type {Map<Kind, string>} */
  #words = new Map();

  /** The oldest first. */
  get all() {
    return [...this.#words].map(([kind, words]) => ({ kind, words }));
  }

  /**
   * @param {Kind} kind
   * @param {string | null} words  For the GM; null once the trouble is over.
   */
  set(kind, words) {
    if (words === (this.#words.get(kind) ?? null)) return;
    if (words === null) this.#words.delete(kind);
    else this.#words.set(kind, words);
    this.dispatchEvent(new Event("change"));
  }
}

export const troubles = new Troubles();
