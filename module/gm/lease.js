// This tab's lease: the calls that confirm it, and the world's record of who holds it.

import { readClock } from "../foundry/clock.js";
import { leaseRecord } from "../foundry/settings.js";
import { localize, notify } from "../foundry/text.js";
import { link } from "./link.js";

// The server gives a silent tab's lease away after 4.5 s at the soonest. An answer older than this
// leaves too little of that for a write.
const LEASE_MS = 2000;

class Lease {
  held = false;
  /** The id of the server that granted it. */
  server = "";
  /**
   * The count of receipts that the latest answer gave the world to store.
   * @type {number | null}
   */
  counter = null;
  /**
   * What the server has announced, and this tab has yet to pass on.
   * @type {Announcement[]}
   */
  announcements = [];
  #serial = 0;
  #answerAskedAt = 0;
  /** The clock as the server is known to have it, in JSON. */
  #clock = "";

  /** Whether the latest answer is recent enough to write on. */
  get isFresh() {
    return this.held && Date.now() - this.#answerAskedAt <= LEASE_MS;
  }

  /** Whether the world names this tab as the holder. */
  get isRecorded() {
    return leaseRecord().tab === link.tab;
  }

  /** @param {string} server */
  take(server) {
    Object.assign(this, { held: true, server });
  }

  lose() {
    this.held = false;
    this.#clock = "";
  }

  /**
   * @param {"sync" | "attack" | "receipts"} event
   * @param {object} message
   * @returns {Promise<Answer>}
   */
  async call(event, message) {
    const [askedAt, clock] = [Date.now(), readClock()];
    const [known, now] = [this.#clock, JSON.stringify(clock)];
    // A call that is never answered may still have arrived.
    this.#clock = "";
    this.#serial += 1;
    /** @type {Answer} */
    const answer = await link.call(event, {
      ...message,
      ...(now !== known && { clock }),
      serial: this.#serial,
      counter: game.settings.get("heft", "counter"),
    });
    this.held = answer.lease;
    this.counter = answer.counter ?? null;
    this.#answerAskedAt = askedAt;
    if (answer.lease) this.#clock = now;
    for (const why of answer.notices ?? []) notify("error", localize("Fault", { why }), true);
    this.announcements.push(...(answer.announcements ?? []));
    return answer;
  }

  async record() {
    const record = `${game.user.id}.${this.server}.${link.tab}`;
    if (game.settings.get("heft", "desk") !== record)
      await game.settings.set("heft", "desk", record);
  }

  /** Takes this tab's name out of the world, so that no roller waits for it. */
  async clearRecord() {
    // After a reload, the world still names this user's old tab. If another of their tabs does hold
    // the lease, it puts its name straight back.
    const isOldTab = this.#serial === 0 && leaseRecord().user === game.user.id;
    if (this.isRecorded || isOldTab) await game.settings.set("heft", "desk", "");
  }
}

export const lease = new Lease();
