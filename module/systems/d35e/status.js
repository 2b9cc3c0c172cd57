// The conditions that wounds cause. The system would set them alike for every creature, undead and
// ferocious ones too, and never end them. So Heft writes them itself, along with the hit points.

import { recount } from "./actors.js";

const OUT_COLD = ["unconscious", "helpless"];

/** @type {StatusWriter} */
export const status = {
  ownThresholds: { disabled: null, dying: -1, dead: -10, defeated: null },
  has: (/** @type {SystemData} */ actor, id) => Boolean(actor.system.attributes.conditions[id]),
  alongWith(stage, { hp, temp, nonlethal }) {
    if (stage === "dead") return [];
    if (stage === "dying" || (nonlethal > 0 && nonlethal > hp + temp)) return OUT_COLD;
    return nonlethal > 0 && nonlethal === hp + temp ? ["staggered"] : [];
  },
  changes: (conditions) =>
    Object.fromEntries(
      Object.entries(conditions).map(([id, on]) => [`system.attributes.conditions.${id}`, on]),
    ),
  async show(actor, { dead }) {
    // As the system marks the dead: over the whole token, and not with a small icon.
    if (dead !== undefined) await actor.toggleStatusEffect("dead", { active: dead, overlay: true });
    await recount(actor);
  },
};
