// The conditions that wounds cause. The system sets none by itself.

/** @type {StatusWriter} */
export const status = {
  has: (actor, id) => actor.statuses.has(id),
  alongWith(stage, { hp, temp, nonlethal }) {
    if (!nonlethal || nonlethal < hp + temp || stage === "dying" || stage === "dead") return [];
    return [nonlethal > hp + temp ? "unconscious" : "staggered"];
  },
  async show(/** @type {SystemData} */ actor, conditions) {
    const ids = Object.keys(conditions);
    // Another module may have set the same condition at the same moment, and `setConditions` would
    // end only one effect of the two.
    const ended = actor.effects
      .filter((/** @type {SystemData} */ one) =>
        ids.some((id) => !conditions[id] && one.statuses.has(id)),
      )
      .map((/** @type {SystemData} */ one) => one.id);
    if (ended.length) await actor.deleteEmbeddedDocuments("ActiveEffect", ended);
    // Given `true`, the system would also end the rest of the condition's track, whoever set them.
    const begun = ids
      .filter((id) => conditions[id])
      .map((id) => [id, id === "dead" ? { overlay: true } : {}]);
    await actor.setConditions(Object.fromEntries(begun));
  },
};
