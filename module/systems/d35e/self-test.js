// D&D 3.5's part of the self-test, and how to know a weapon's card without Heft's stamp.

import { localize } from "../../foundry/text.js";
import { recount } from "./actors.js";
import { isWeapon } from "./weapons.js";

const WEAPON = {
  actionType: "mwak",
  attackType: "weapon",
  proficient: true,
  ability: { attack: "str", damage: "str", damageMult: 1, critRange: "20", critMult: 2 },
  damage: { parts: [["sizeRoll(1, 8, @size, @critMult)", "Slashing", "damage-slashing"]] },
};

/** @type {import("../../self-test/run.js").SystemChecks} */
export default {
  isWeaponCard(message) {
    const { template, chatTemplateData: card } = message.flags.D35E ?? {};
    if (!template?.endsWith("/attack-roll.html")) return false;
    const item = ChatMessage.getSpeakerActor(message.speaker)?.items.get(card?.item?.id);
    return Boolean(item && isWeapon(item));
  },
  get actor() {
    return {
      type: "npc",
      system: { staticBonus: { hp: 100 }, attributes: { hp: { value: 100, max: 100 } } },
      items: [{ name: localize("SelfTest.Weapon"), type: "attack", system: WEAPON }],
    };
  },
  async roll(attacker, defender) {
    // The system works out a new actor's size and totals some time after it has been created.
    await recount(attacker);
    await recount(defender);
    const weapon = attacker.items.getName(localize("SelfTest.Weapon"));
    const { roll } = await weapon.use({ skipDialog: true });
    await roll;
  },
  ac: (actor) => actor.system.attributes.ac.normal.total,
};
