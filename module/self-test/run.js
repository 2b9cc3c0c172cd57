// The self-test: one real attack between two temporary actors, from the roll to its undoing.
// It goes through the code of live play, to a referee that the server keeps for this run alone.

import { adapter, systemChecks } from "../adapter.js";
import { cardId } from "../claims.js";
import { applyBatch, succeeded } from "../effects/batch.js";
import { HeftError } from "../errors.js";
import { sleep } from "../foundry/clock.js";
import { heftIsHere } from "../foundry/settings.js";
import { localize, messageOf } from "../foundry/text.js";
import { comesTrue } from "../foundry/wait.js";
import { link } from "../gm/link.js";
import { reportOf } from "../gm/report.js";
import { removeLeftovers, TemporaryDocuments } from "./documents.js";

/**
 * What the self-test needs of a game system, beside its adapter.
 * @typedef {object} SystemChecks
 * @property {(message: SystemData) => boolean} isWeaponCard  Whether Heft should take this card,
 *   judged from the system's own data and never from Heft's stamp.
 * @property {SystemData} actor  The data of either temporary actor, which has one weapon.
 * @property {(attacker: SystemData, defender: SystemData, documents: TemporaryDocuments) => Promise<unknown>} roll
 *   Attacks with that weapon, and resolves once the card is posted.
 * @property {(actor: SystemData) => number} [ac]  For a system with hit points.
 * @property {(message: SystemData) => number} [impact]  For one without: what its card shows.
 */

/**
 * `interrupted`: the server was lost, which says nothing of whether Heft works in this world.
 * @typedef {{passed: Step[], failed: Step | null, why: string, interrupted: boolean}} Result
 */

// Long enough for a GM who rolls real dice to type them in.
const STEP_SECONDS = 30;
const WAIT_MS = 3000;
const ALL_TIME = { since_time: Number.MIN_SAFE_INTEGER, until_time: Number.MAX_SAFE_INTEGER };

/**
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 */
const failure = (key, values) => new Error(localize(`SelfTest.Why.${key}`, values));

/**
 * @param {string} call
 * @returns {Promise<Answer>}
 */
const ask = (call, message = {}) => link.call("self_test", { call, message });

/** @param {Order[]} orders */
async function apply(orders) {
  const receipts = await applyBatch(orders, async () => true);
  for (const { id, kind } of orders) {
    const receipt = receipts[id];
    if (!receipt || succeeded(receipt)) continue;
    throw failure("Effect", { kind, why: receipt.reason ?? receipt.status });
  }
  return receipts;
}

/** Each method named in `steps` is one step, and throws if it fails. */
class Run {
  documents = new TemporaryDocuments();
  /** @type {SystemData} */
  #attacker;
  /** @type {SystemData} */
  #defender;
  /** @type {SystemData} */
  #message;
  /** @type {SystemData} */
  #before;
  /** What the latest hit was to take. */
  #damage = 0;

  async start() {
    const incompatible = adapter.incompatible();
    if (incompatible) throw new Error(incompatible);
    await ask("start");
    if (!(await comesTrue(heftIsHere, WAIT_MS))) throw failure("NotInCharge");
  }

  async create() {
    await removeLeftovers();
    const create = (/** @type {string} */ role) =>
      this.documents.createActor({ ...systemChecks.actor, name: localize(`SelfTest.${role}`) });
    this.#attacker = await create("Attacker");
    this.#defender = await create("Defender");
  }

  async roll() {
    await this.documents.inPrivate(() =>
      systemChecks.roll(this.#attacker, this.#defender, this.documents),
    );
    this.#message = this.documents.messages.findLast(systemChecks.isWeaponCard);
    if (!this.#message) throw failure("NoCard");
  }

  async stamp() {
    const stamp = () => this.#message.flags.heft.stamp;
    const isStamped = () => stamp() && adapter.isComplete?.(stamp()) !== false;
    if (!(await comesTrue(isStamped, WAIT_MS))) throw failure("NotStamped");
    const { returned } = this.#message.flags.heft;
    if (returned) throw new Error(returned.why);
  }

  async resolve() {
    this.#before = this.#figures();
    // A roller targets a token, and the defender need not have one.
    await this.#message.update({ "flags.heft.stamp.targets": [this.#defender.uuid] });
    const answer = await ask("attack", await reportOf(this.#message));
    if (answer.handed_back) throw new Error(answer.handed_back.why);
    await this.#applyAll(answer);
    if (!game.messages.has(cardId(this.#message))) throw failure("NoAnswer");
  }

  async land() {
    if (!adapter.wounds) {
      const [rolled, found] = [this.#before.impact, Number(this.#figures().impact)];
      if (!(found > rolled)) throw failure("Impact", { rolled, found });
      return;
    }
    // A ruling makes it a hit, however the dice fell.
    await this.#applyAll(await ask("edit", { result: "hit" }));
    const found = this.#before.hp - Number(this.#figures().hp);
    const expected = this.#damage;
    if (!found || found !== expected) throw failure("HitPoints", { expected, found });
  }

  async penalty() {
    const orders = await this.#applyAll(await ask("edit", { commit: 100 }));
    const before = this.#before.ac;
    const expected = before + orders.findLast(({ kind }) => kind === "penalty")?.value;
    const found = Number(this.#figures().ac);
    if (found !== expected) throw failure("AC", { before, expected, found });
  }

  /** Ordered here, since no ruling can turn a HârnMaster hit into the miss that a fall needs. */
  async prone() {
    /** @type {ProneEffect & {key: string}} */
    const order = { key: this.#message.id, kind: "prone", creature: this.#attacker.uuid };
    const id = foundry.utils.randomID();
    const { [id]: reverses } = await apply([{ ...order, id }]);
    if (!adapter.proneMark(this.#attacker)) throw failure("NotProne");
    await apply([{ ...order, id: foundry.utils.randomID(), reverses }]);
    if (adapter.proneMark(this.#attacker)) throw failure("StillProne");
  }

  async undo() {
    await this.#applyAll(await ask("undo"));
    const words = adapter.wounds ? "SelfTest.HitPointsAndAC" : "SelfTest.Impact";
    const [expected, found] = [localize(words, this.#before), localize(words, this.#figures())];
    if (found !== expected) throw failure("NotRestored", { expected, found });
  }

  async remove() {
    await this.documents.remove();
    if (this.documents.remain) throw failure("LeftOver");
  }

  /**
   * What an attack changes, read from the sheets or the card and not from any receipt.
   * @returns {Record<string, number>}
   */
  #figures() {
    if (!adapter.wounds) return { impact: Number(systemChecks.impact?.(this.#message)) };
    const { hp } = adapter.wounds.health(this.#defender);
    return { hp, ac: Number(systemChecks.ac?.(this.#attacker)) };
  }

  /**
   * @param {Answer} first
   * @returns {Promise<SystemData[]>} The orders that were applied.
   */
  async #applyAll(first) {
    const applied = [];
    /** @type {SystemData[]} */
    let orders = first.effects;
    while (orders.length) {
      for (const order of orders) {
        // The game goes on meanwhile, and its clock must not end the penalty.
        if (order.expiry) Object.assign(order.expiry, ALL_TIME);
      }
      const receipts = await apply(orders);
      const hit = orders.find((order) => order.kind === "hit" && !order.reverses);
      if (hit) this.#damage = hit.lethal;
      applied.push(...orders);
      orders = (await ask("receipts", { key: orders[0].key, receipts })).effects;
    }
    return applied;
  }
}

/** @typedef {"start" | "create" | "roll" | "stamp" | "resolve" | "land" | "penalty" | "prone" | "undo" | "remove"} Step */

/** @returns {Step[]} This system's steps, in order. */
export function steps() {
  /** @type {Step[]} */
  const penalty = adapter.wounds ? ["penalty"] : [];
  return [
    "start",
    "create",
    "roll",
    "stamp",
    "resolve",
    "land",
    ...penalty,
    "prone",
    "undo",
    "remove",
  ];
}

/** @param {string} step */
export const stepInWords = (step) => localize(`SelfTest.Step.${step}`);

/**
 * Stops at the first step that fails, but always clears up. The result goes to the panel too.
 * @param {(passed: Step[]) => void} onProgress
 * @returns {Promise<Result>}
 */
export async function runSelfTest(onProgress) {
  const run = new Run();
  /** @type {Result} */
  const result = { passed: [], failed: null, why: "", interrupted: false };
  for (const step of steps()) {
    if (result.failed && step !== "remove") continue;
    try {
      await withinTime(run[step]());
      result.passed.push(step);
      onProgress(result.passed);
    } catch (error) {
      console.warn("Heft |", error);
      if (result.failed) continue;
      // The report is for sharing, and an error may quote a script's address.
      result.why = messageOf(error).replaceAll(location.host, "foundry");
      result.failed = step;
      result.interrupted = error instanceof HeftError && error.code === "away";
    }
  }
  const failed = result.failed ? stepInWords(result.failed) : "";
  const report = { passed: result.passed.map(stepInWords), failed, why: result.why };
  if (!result.interrupted)
    await ask("finish", report).catch((error) => console.warn("Heft |", error));
  return result;
}

/** @param {Promise<unknown>} step */
function withinTime(step) {
  const late = sleep(STEP_SECONDS * 1000).then(() => {
    throw failure("TooSlow", { seconds: STEP_SECONDS });
  });
  return Promise.race([step, late]);
}
