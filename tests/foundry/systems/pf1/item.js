import { ItemAction } from "./action.js";
import { ActionUse } from "./action-use.js";
import { currentRollMode, setting } from "./settings.js";

const PHYSICAL_ITEMS = ["weapon", "equipment", "loot", "consumable", "container", "implant"];

const tagOf = (name) =>
  name
    .toLowerCase()
    .replace(/[^\w\s]/g, "")
    .replace(/\s+(\w)/g, (_, letter) => letter.toUpperCase());

export class ItemPF extends Item {
  prepareBaseData() {
    super.prepareBaseData();
    this.system.tag ||= tagOf(this.name);
    if (this.type === "class") this.system.level ??= 1;
    if (this.type === "feat") this.system.subType ??= "feat";
    if (this.isPhysical) this.system.quantity ??= 1;
    const actions = (this.system.actions ?? []).map((data) => [
      data._id,
      new ItemAction(data, this),
    ]);
    this.actions = new foundry.utils.Collection(actions);
  }

  get subType() {
    return this.system.subType ?? null;
  }

  get isPhysical() {
    return PHYSICAL_ITEMS.includes(this.type);
  }

  get isActive() {
    if (this.type === "buff") return this.system.active ?? false;
    return this.isPhysical ? (this.system.equipped ?? true) : this.system.disabled !== true;
  }

  getName(asPlayersSeeIt = false) {
    const unknown = asPlayersSeeIt && this.isPhysical && this.system.identified === false;
    return (unknown && this.system.unidentified?.name) || this.name;
  }

  get isBroken() {
    return (this.isPhysical || this.subType === "weapon") && this.system.broken === true;
  }

  get isProficient() {
    if (this.system.proficient || this.type !== "weapon") return true;
    return this.actor.system.traits.weaponProf.standard.has(this.subType);
  }

  get alignments() {
    return this.system.alignments ?? null;
  }

  get adjustsSize() {
    return (this.system.changes ?? []).some((change) => change.target === "size");
  }

  get defaultAction() {
    return this.actions.get(this.system.actions?.[0]?._id);
  }

  get hasAction() {
    return this.actions.size > 0;
  }

  get hasAttack() {
    return this.actions.some((action) => action.hasAttack);
  }

  get hasDamage() {
    return this.actions.some((action) => action.hasDamage);
  }

  getRollData() {
    const data = { ...this.actor?.getRollData(), item: foundry.utils.deepClone(this.system) };
    if (this.isPhysical) data.item.broken = this.isBroken;
    if (this.system.class) data.class = data.classes[this.system.class];
    const book = this.actor?.system.attributes.spells?.spellbooks[this.system.spellbook];
    data.cl = book ? Number(book.cl.formula) : this.system.cl;
    return data;
  }

  setActive(active, context) {
    const key = this.type === "buff" ? "active" : "equipped";
    return this.update(
      this.type === "feat" ? { "system.disabled": !active } : { [`system.${key}`]: active },
      context,
    );
  }

  async _preCreate(data, options, user) {
    await super._preCreate(data, options, user);
    // A new item's changes get ids of the system's choosing.
    const withNewId = (change) => ({ ...change, _id: foundry.utils.randomID(8) });
    const { changes } = this._source.system;
    if (changes) this.updateSource({ "system.changes": changes.map(withNewId) });
  }

  _onCreate(data, options, userId) {
    super._onCreate(data, options, userId);
    if (userId === game.user.id && this.type === "buff" && this.isActive) this.#track();
  }

  _onUpdate(changed, options, userId) {
    super._onUpdate(changed, options, userId);
    const toggled = this.type === "buff" && changed.system?.active !== undefined;
    if (userId === game.user.id && toggled) this.#track();
  }

  /** An active buff's token icon is an effect of its own, named only as the buff is switched on. */
  #track() {
    const effect = this.effects.find((one) => one.flags.pf1?.tracker);
    if (!this.isActive) return effect?.delete();
    const data = { name: this.name, img: this.img, flags: { pf1: { tracker: true } } };
    return effect ? effect.update(data) : this.createEmbeddedDocuments("ActiveEffect", [data]);
  }

  async use({
    actionId,
    skipDialog,
    token,
    rollMode,
    chatMessage = true,
    dice = "1d20",
    options = {},
  } = {}) {
    const action = actionId ? this.actions.get(actionId) : this.defaultAction;
    if (!action) throw new Error(`${this.name} has no action ${actionId ?? ""}`);
    const shared = {
      action,
      item: this,
      token: token ?? this.actor.token ?? this.actor.getActiveTokens(true, true)[0],
      skipDialog: skipDialog ?? setting("skipActionDialogs"),
      rollMode: rollMode || currentRollMode(),
      chatMessage,
      dice,
      useOptions: options,
      rollData: {},
      fullAttack: true,
      attackBonus: [],
      damageBonus: [],
      attacks: [],
      chatAttacks: [],
      conditionals: null,
      useMeasureTemplate: action.hasTemplate,
      scriptData: {},
    };
    return new ActionUse(shared).process();
  }
}
