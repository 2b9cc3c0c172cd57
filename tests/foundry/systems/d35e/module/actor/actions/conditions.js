import { D35E } from "../../config.js";

/** The effects that an actor's buffs and conditions call for, by origin or condition. */
function wantedEffects({ items, system }) {
  const buffs = items
    .filter((item) => item.type === "buff" && item.system.active && !item.system.hideFromToken)
    .map(({ uuid, name, img }) => [
      uuid,
      { name, img, origin: uuid, flags: { D35E: { show: true } } },
    ]);
  const conditions = Object.entries(D35E.conditions)
    .filter(([id]) => system.attributes.conditions[id])
    .map(([id, name]) => [id, { name, statuses: [id] }]);
  return new Map([...buffs, ...conditions]);
}

export class ActorConditions {
  #running = false;

  constructor(actor) {
    this.actor = actor;
  }

  /** Mirrors buffs and conditions as effects. One that exists is left as it was made. */
  async toggleConditionStatusIcons() {
    const { actor } = this;
    if (this.#running || !actor.isOwner) return;
    this.#running = true;
    try {
      const missing = wantedEffects(actor);
      const strays = actor.effects.filter((effect) => {
        const mirrored = effect.origin ?? [...effect.statuses][0];
        return mirrored && !missing.delete(mirrored);
      });
      const options = { stopUpdates: true };
      if (strays.length)
        await actor.deleteEmbeddedDocuments(
          "ActiveEffect",
          strays.map(({ id }) => id),
          options,
        );
      if (missing.size)
        await actor.createEmbeddedDocuments("ActiveEffect", [...missing.values()], options);
    } finally {
      this.#running = false;
    }
  }
}
