// The documents that a self-test makes: marked, kept from the players, and removed afterwards.

import { answersRollCall } from "../foundry/roll-call.js";
import { markFor, runOf } from "../foundry/temporary.js";
import { onHook } from "../foundry/versions.js";

/**
 * The runs in progress in this tab.
 * @type {Set<string>}
 */
const running = new Set();

/** @param {string} run */
export const isRunning = (run) => running.has(run);

/**
 * In the order in which they can be deleted.
 * @returns {SystemData[]}
 */
function marked() {
  const tokens = game.scenes.contents.flatMap((scene) => scene.tokens.contents);
  return [...game.messages, ...tokens, ...game.actors].filter(runOf);
}

/** @param {string} run */
const madeBy = (run) => marked().filter((document) => runOf(document) === run);

/** @param {string} run */
async function removeAll(run) {
  for (const document of madeBy(run)) {
    // Another GM's tab may be removing the same leftovers.
    if (!madeBy(run).includes(document)) continue;
    await document.delete().catch((/** @type {unknown} */ error) => console.warn("Heft |", error));
  }
}

/** Removes what interrupted runs left behind. A run that answers a roll call is still going. */
export async function removeLeftovers() {
  const runs = new Set(marked().map((document) => String(runOf(document))));
  for (const run of runs) {
    if (!running.has(run) && !(await answersRollCall(run))) await removeAll(run);
  }
}

/**
 * D&D 3.5 updates a new actor from every browser, which shows each player a permission error.
 * @param {Actor.Implementation} actor
 */
export function mayUpdate(actor) {
  const run = runOf(actor);
  return !run || running.has(run);
}

/** One run's actors, tokens and chat messages. */
export class TemporaryDocuments {
  #run = foundry.utils.randomID();
  /** @type {Set<string>} */
  #actors = new Set();
  #restore = () => {};

  constructor() {
    running.add(this.#run);
    // It stays on after the run, for a roll that comes too late.
    onHook("preCreateChatMessage", (message) => this.#keepPrivate(message));
  }

  get messages() {
    return game.messages.filter((message) => runOf(message) === this.#run);
  }

  get remain() {
    return madeBy(this.#run).length > 0;
  }

  /** @param {SystemData} data */
  async createActor(data) {
    const own = { ownership: { default: 0 }, flags: markFor(this.#run) };
    /** @type {SystemData} */
    const actor = await CONFIG.Actor.documentClass.create({ ...data, ...own });
    this.#actors.add(actor.id);
    return actor;
  }

  /**
   * A hidden token in the corner of the scene that this tab views.
   * @param {SystemData} actor
   * @returns {Promise<SystemData>}
   */
  async createToken({ id, name }) {
    /** @type {SystemData} */
    const data = { name, actorId: id, actorLink: true, hidden: true, flags: markFor(this.#run) };
    const created = await canvas.scene?.createEmbeddedDocuments("Token", [data]);
    return created?.[0];
  }

  /**
   * Runs a roll with the GM's targets and Dice So Nice out of the system's sight. It would attack
   * those targets, may clear them, and shows its dice to the whole table.
   * @param {() => Promise<unknown>} roll
   */
  async inPrivate(roll) {
    const { targets } = game.user;
    const dice = "dice3d" in game ? { dice3d: game.dice3d } : null;
    this.#restore = () => {
      Object.assign(game.user, { targets });
      Object.assign(game, dice);
      this.#restore = () => {};
    };
    Object.assign(game.user, { targets: new Set() });
    if (dice) Object.assign(game, { dice3d: undefined });
    try {
      await roll();
    } finally {
      this.#restore();
    }
  }

  async remove() {
    this.#restore();
    running.delete(this.#run);
    await removeAll(this.#run);
  }

  /**
   * Marks the run's messages, and whispers them to this GM alone.
   * @param {SystemData} message
   */
  #keepPrivate(message) {
    const source = game.messages.get(message.flags.heft?.card);
    const isOwn =
      this.#actors.has(message.speaker.actor) || (source && runOf(source) === this.#run);
    if (!isOwn) return true;
    // Foundry shows the players a placeholder for a whisper that has rolls.
    const whispered = { whisper: [game.user.id], blind: false, sound: null, rolls: [] };
    message.updateSource({ ...whispered, flags: markFor(this.#run) });
    return running.has(this.#run);
  }
}
