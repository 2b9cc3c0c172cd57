/** A status effect that comes or goes sets the actor's condition, in an update that nobody awaits. */
export class ActiveEffectD35E extends ActiveEffect {
  _onCreate(data, options, userId) {
    super._onCreate(data, options, userId);
    this.#setCondition(true, options, userId);
  }

  _onDelete(options, userId) {
    super._onDelete(options, userId);
    this.#setCondition(false, options, userId);
  }

  #setCondition(active, options, userId) {
    const [id] = this.statuses;
    if (userId !== game.user.id || options.stopUpdates) return;
    if (this.parent.system.attributes.conditions[id] !== !active) return;
    this.parent.update({ [`system.attributes.conditions.${id}`]: active });
  }
}
