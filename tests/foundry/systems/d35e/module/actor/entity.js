import { SIZES } from "../config.js";
import { isActive } from "../item/helpers/itemActiveHelper.js";
import { attackFromWeapon } from "../item/helpers/itemWeaponHelper.js";
import { ActorConditions } from "./actions/conditions.js";
import { combinedDefences } from "./helpers/defences.js";
import { completedUpdate } from "./update/actorUpdater.js";

const helpers = new WeakMap();
const cachedRollData = new WeakMap();

export class ActorPF extends Actor {
  static absent = ["originalName"];

  get conditions() {
    if (!helpers.has(this)) helpers.set(this, new ActorConditions(this));
    return helpers.get(this);
  }

  get race() {
    return this.items.find((item) => item.type === "race");
  }

  get combatChangeItems() {
    return this.items.filter((item) => isActive(item) && item.system.combatChanges?.length);
  }

  prepareDerivedData() {
    super.prepareDerivedData();
    const naturalAttackCount = this.items.filter(
      (item) => item.system.attackType === "natural",
    ).length;
    const senses = { ...this.system.attributes.senses };
    Object.assign(this.system, combinedDefences(this), { naturalAttackCount, senses });
  }

  /** Every caller gets the same object until the actor changes. */
  getRollData(_data = null, force = false) {
    if (force || !cachedRollData.has(this.system)) {
      const size = SIZES.indexOf(this.system.traits.actualSize) - SIZES.indexOf("med");
      cachedRollData.set(this.system, {
        ...foundry.utils.deepClone(this.system),
        size,
        uuid: this.uuid,
      });
    }
    return cachedRollData.get(this.system);
  }

  _onCreate(data, options, userId) {
    super._onCreate(data, options, userId);
    if (userId === game.user.id) this.refresh();
  }

  async update(changes, options = {}) {
    await super.update(await completedUpdate(this, changes), options);
    await this.conditions.toggleConditionStatusIcons();
    return this;
  }

  async refresh({ stopUpdates } = {}) {
    if (this.isOwner && !stopUpdates) await this.update({});
  }

  createAttackFromWeapon(weapon) {
    return this.createEmbeddedDocuments("Item", [attackFromWeapon(weapon)]);
  }

  async createEmbeddedDocuments(type, data, options = {}) {
    const created = await super.createEmbeddedDocuments(type, data, options);
    await this.refresh(options);
    return created;
  }

  async deleteEmbeddedDocuments(type, ids, options = {}) {
    const deleted = await super.deleteEmbeddedDocuments(type, ids, options);
    await this.refresh(options);
    return deleted;
  }

  /** Asks which AC to use. Dismissing the dialog gives an AC of −1. */
  rollDefenseDialog({ touch }) {
    const { ac } = this.system.attributes;
    return new Promise((resolve) => {
      const button = (label, answer) => ({
        label,
        callback: () => resolve(answer),
      });
      new Dialog({
        title: "Roll Defense",
        content: '<form class="defense-form"></form>',
        buttons: {
          vsNormal: button("Normal", { ac: ac.normal.total }),
          vsTouch: button("Touch", { ac: ac.touch.total }),
          vsFlat: button("Flat-footed", { ac: ac.flatFooted.total }),
          vsNo: button("No check", { ac: 0, noCheck: true }),
        },
        default: touch ? "vsTouch" : "vsNormal",
        close: () => resolve({ ac: -1 }),
      }).render(true);
    });
  }
}
