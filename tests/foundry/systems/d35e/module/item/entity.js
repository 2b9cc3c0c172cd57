import { viaJSON } from "../lib.js";
import { ItemCombatChanges } from "./extensions/combatChanges.js";
import { ItemRolls } from "./extensions/rolls.js";
import { ItemUse } from "./extensions/use.js";

export class Item35E extends Item {
  constructor(...args) {
    super(...args);
    this.uses = new ItemUse(this);
    this.rolls = new ItemRolls(this);
    this.combatChanges = new ItemCombatChanges(this);
  }

  get originalName() {
    const { translated, originalName } = this.flags.babele ?? {};
    return translated ? originalName : this.name;
  }

  get hasAttack() {
    return ["mwak", "rwak", "msak", "rsak"].includes(this.system.actionType);
  }

  get hasDamage() {
    return Boolean(this.system.damage?.parts?.length);
  }

  getRollData() {
    const attributes = Object.values(this.system.customAttributes ?? {});
    const custom = attributes.map(({ name, value }) => [
      name.replaceAll(" ", "").toLowerCase(),
      value,
    ]);
    return {
      ...viaJSON(this.system),
      custom: Object.fromEntries(custom),
      uuid: this.uuid,
    };
  }

  /** Switching a buff on fills its pool. The actor's totals follow, unless told not to. */
  async update(changes, options = {}) {
    const { active, damagePool } = this.system;
    const filled = changes["system.active"] &&
      !active && { "system.damagePool.current": damagePool.total };
    const updated = await super.update({ ...changes, ...filled }, options);
    await this.actor.refresh(options);
    return updated;
  }

  /** Adds each change to its field, and to that field's list. */
  _addCombatChangesToRollData(changes, rollData) {
    const { getProperty, setProperty } = foundry.utils;
    for (const { field: marked, formula: value, sourceName } of changes) {
      const field = marked.replace(/^&/, "");
      const before = getProperty(rollData, field) ?? 0;
      setProperty(rollData, field, field === marked ? before + value : `${before} + ${value}`);
      const list = field.replace(/\.|$/, "List$&");
      setProperty(rollData, list, [...(getProperty(rollData, list) ?? []), { value, sourceName }]);
    }
  }

  /** Resolves once the roll has started, which is before its card is posted. */
  async use({ ev = null, skipDialog = false, rollModeOverride = null }) {
    return this.uses.use(null, null, ev, skipDialog, rollModeOverride, false, false);
  }
}
