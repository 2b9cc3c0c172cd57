// Finding Foundry's documents.

/**
 * The creature that a token's or an actor's uuid names now.
 * @param {string} uuid
 * @returns {Figure | null}
 */
export function findFigure(uuid) {
  /** @type {SystemData} */
  const found = uuid.startsWith("Compendium.") ? null : fromUuidSync(/** @type {never} */ (uuid));
  if (found?.documentName === "Token") return found.actor && { actor: found.actor, token: found };
  return found?.documentName === "Actor" ? { actor: found, token: found.token ?? null } : null;
}
