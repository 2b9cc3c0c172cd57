import { viaJSON } from "../lib.js";
import { ItemUse } from "./extensions/use.js";

export class Item35E extends Item {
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

  /** Resolves once the roll has started, which is before its card is posted. */
  async use({ ev = null, skipDialog = false, rollModeOverride = null }) {
    return new ItemUse(this).use(null, null, ev, skipDialog, rollModeOverride, false, false);
  }
}
