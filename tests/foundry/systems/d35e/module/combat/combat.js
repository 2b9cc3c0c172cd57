export class CombatD35E extends Combat {
  async deleteEmbeddedDocuments(type, ids) {
    await super.deleteEmbeddedDocuments(type, ids);
    // No update took place, and a combatant stands where listeners expect the changes.
    Hooks.callAll("updateCombat", this, this.combatant);
  }
}
