// The AC penalty: one item on the actor, which the sheet counts.

import { wounds } from "../adapter.js";
import { readClock } from "../foundry/clock.js";
import { findFigure } from "../foundry/documents.js";
import { localize } from "../foundry/text.js";
import { hasPassed, penaltyItems, removePenalty } from "../gm/expiry.js";
import { actorOf } from "./receipts.js";

/**
 * A buff's icon on the token is an effect, which keeps the name that it was made with. Pathfinder
 * keeps that effect on the buff, and D&D 3.5 on the actor.
 * @param {Actor.Implementation} actor
 * @param {SystemData} buff
 */
async function renameIcons(actor, buff) {
  const icons = [...buff.effects, ...actor.effects.filter(({ origin }) => origin === buff.uuid)];
  for (const icon of icons) await icon.update({ name: buff.name });
}

/**
 * @param {OrderOf<"penalty">} order
 * @returns {Promise<Receipt>}
 */
export async function penalty({ creature, value, period, expiry, amend_only: amendOnly }) {
  const over = amendOnly || hasPassed(expiry, readClock());
  if ((over || !value) && !findFigure(creature)) return { status: "skipped" };
  const actor = actorOf(creature);
  const [item] = penaltyItems(actor);
  const isThisOne = item?.getFlag("heft", "penalty").stance === period;
  if ((over || !value) && !isThisOne) return { status: "skipped" };

  const { type, system } = wounds().penaltyItem(value);
  const data = {
    name: localize("Penalty", { value: -value }),
    system,
    // Worlds already store the period under this key.
    flags: { heft: { penalty: { value, stance: period, expiry } } },
  };
  if (item && !value) await removePenalty(item);
  else {
    const options = { ...wounds().itemOptions };
    const created = { ...data, type, img: "icons/svg/downgrade.svg" };
    if (item) await item.update(data, options);
    else await actor.createEmbeddedDocuments("Item", [created], options);
    if (item) await renameIcons(actor, item);
    await wounds().recount?.(actor);
  }
  return { status: "done" };
}
