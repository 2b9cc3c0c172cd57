// Pathfinder's part of the self-test, and how to know a weapon's card without Heft's stamp.

import { localize } from "../../foundry/text.js";
import { isWeapon } from "./weapons.js";

const ACTION = {
  _id: "heftSelfTest0001",
  name: "Attack",
  actionType: "mwak",
  activation: { type: "attack" },
  ability: { attack: "str", damage: "str", critRange: 20, critMult: 2 },
  damage: { parts: [{ formula: "sizeRoll(1, 8, @size)", types: ["slashing"] }] },
  range: { units: "melee" },
};

/** @type {import("../../self-test/run.js").SystemChecks} */
export default {
  isWeaponCard(message) {
    const action = message.type === "action" && message.actionSource;
    return Boolean(action && isWeapon(action));
  },
  get actor() {
    const weapon = { subType: "weapon", proficient: true, actions: [ACTION] };
    return {
      type: "npc",
      system: { attributes: { hp: { base: 100 } } },
      items: [{ name: localize("SelfTest.Weapon"), type: "attack", system: weapon }],
    };
  },
  roll: (attacker) => attacker.items.getName(localize("SelfTest.Weapon")).use({ skipDialog: true }),
  ac: (actor) => actor.system.attributes.ac.normal.total,
};
