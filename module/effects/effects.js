// The closed list of things that the server can ask for. Each can be asked for twice, harmlessly.

import { adapter } from "../adapter.js";
import { sleep } from "../foundry/clock.js";
import { localize, messageOf } from "../foundry/text.js";
import { card } from "./card.js";
import { claim } from "./claim.js";
import { assess, hit } from "./hit.js";
import { move } from "./move.js";
import { penalty } from "./penalty.js";
import { prone } from "./prone.js";

// A write that Foundry never answers must not stop every later attack.
const WRITE_MS = 10_000;

/** @type {Appliers} */
const EFFECTS = { claim, card, assess, hit, penalty, move, prone };

/**
 * @param {Order} order
 * @returns {Promise<Receipt>}
 */
export async function applyEffect(order) {
  /** @type {((order: SystemData) => Promise<Receipt>) | undefined} */
  const apply = { ...EFFECTS, ...adapter.effects }[order.kind];
  if (!apply) return { status: "failed", reason: localize("Effect.Unknown") };
  /** @type {Receipt} */
  const silence = { status: "unconfirmed", reason: localize("Effect.Silent") };
  try {
    return await Promise.race([apply(order), sleep(WRITE_MS).then(() => silence)]);
  } catch (error) {
    console.warn("Heft |", error);
    return { status: "failed", reason: messageOf(error) };
  }
}
