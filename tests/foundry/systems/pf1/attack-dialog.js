// The attack dialog. Every change to one of its own controls draws the form afresh.
import { titled } from "./config.js";
import { RollPF } from "./dice.js";
import { ROLL_MODES } from "./settings.js";

const EXTRA_ROWS = { manyshot: "Manyshot", "rapid-shot": "Rapid Shot", "haste-attack": "Haste" };
const text = (value) => foundry.utils.escapeHTML(`${value}`);
const when = (condition, html) => (condition ? html : "");

const open = new Set();

/** A change to an actor, or to its items or effects, redraws its dialogs too. */
export function redrawDialogsOf(changed) {
  for (const dialog of open) if ([changed, changed.parent].includes(dialog.actor)) dialog.render();
}

export function attackRow(label, attackBonus, type = null) {
  return {
    label,
    attackBonus,
    type,
    abstract: type !== null,
    ammo: null,
    chatAttack: null,
    get hasAmmo() {
      return this.ammo !== null;
    },
  };
}

const group = (label, field, kind = "") =>
  `<div class="form-group ${kind}"><label>${label}</label><div class="form-fields">${field}</div></div>`;

/** Every named control, injected ones too, as Foundry's form reader gives them. */
function readForm(form) {
  const data = {};
  for (const field of form.elements) {
    if (!field.name || field.disabled || field.matches("button, [type=radio]:not(:checked)"))
      continue;
    const numeric = field.type === "number" || field.dataset.dtype === "Number";
    if (field.type === "checkbox") data[field.name] = field.checked;
    else
      data[field.name] = numeric ? (field.value === "" ? null : Number(field.value)) : field.value;
  }
  return data;
}

export class AttackDialog extends Application {
  constructor(actionUse) {
    super();
    const { action, item, actor, shared } = actionUse;
    const { useOptions, rollData, attacks, rollMode } = shared;
    Object.assign(this, {
      actionUse,
      object: action,
      action,
      item,
      actor,
      shared,
      rollData,
      attacks,
      useOptions,
    });
    this.flags = {
      flanking: useOptions.flanking ?? false,
      charge: useOptions.charge ?? false,
      highGround: useOptions.highGround ?? false,
      "haste-attack": useOptions.haste ?? false,
      "power-attack": useOptions.powerAttack ?? false,
      manyshot: useOptions.manyshot ?? false,
      "rapid-shot": useOptions.rapidShot ?? false,
      "point-blank-shot": useOptions.pointBlankShot ?? false,
      "primary-attack": useOptions.primaryAttack ?? action.naturalAttack.primary,
    };
    this.attributes = {
      d20: rollData.d20,
      "attack-bonus": "",
      "damage-bonus": "",
      "damage-ability-multiplier": useOptions.abilityMult ?? this.damageMult,
      held: useOptions.held || action.held || item.system.held || "1h",
      rollMode,
    };
    this.conditionals = Object.fromEntries(
      action.conditionals.map((conditional) => [
        `conditionals.${conditional.id}`,
        { enabled: conditional.default, conditional },
      ]),
    );
    for (const type of Object.keys(EXTRA_ROWS)) if (this.flags[type]) this.#toggleRow(type, true);
  }

  static get defaultOptions() {
    return { ...Application.defaultOptions, classes: ["pf1", "attack-dialog"], width: 440 };
  }

  get title() {
    return `${this.action.name} (${this.item.name}) – ${this.actor.name}`;
  }

  get damageMult() {
    const secondary = this.item.subType === "natural" && !this.flags["primary-attack"];
    return secondary
      ? this.action.naturalAttack.secondary.damageMult
      : this.action.ability.damageMult;
  }

  show() {
    return new Promise((resolve) => {
      this.resolve = resolve;
      open.add(this);
      this.render(true);
    });
  }

  async close(options) {
    open.delete(this);
    this.resolve(null);
    return super.close(options);
  }

  #toggleRow(type, on) {
    if (!on)
      return void this.attacks.splice(
        this.attacks.findIndex((row) => row.type === type),
        1,
      );
    const order = Object.keys(EXTRA_ROWS);
    const ahead = this.attacks.filter(
      (row) => row.type && order.indexOf(row.type) < order.indexOf(type),
    );
    const row = attackRow(EXTRA_ROWS[type], "", type);
    this.attacks.splice(1 + ahead.length, 0, row);
    this.actionUse.loadAmmo(row);
  }

  #flagsHTML() {
    const { isRanged, isCombatManeuver, actionType } = this.action;
    const shoots = isRanged && !isCombatManeuver;
    const box = (name, label) =>
      `<label class="checkbox"><input type="checkbox" name="${name}" ${when(this.flags[name], "checked")}> ${label}</label>`;
    return `<div class="form-group stacked flags"><label>Miscellaneous</label>
      ${when(!isRanged, ["flanking", "charge", "highGround"].map((name) => box(name, titled(name))).join(""))}
      ${box("haste-attack", "Haste")}
      ${when(actionType === "mwak", box("power-attack", "Power Attack"))}
      ${when(shoots, box("power-attack", "Deadly Aim") + box("manyshot", "Manyshot"))}
      ${when(shoots, box("rapid-shot", "Rapid Shot") + box("point-blank-shot", "Point-Blank Shot"))}
      ${when(this.item.subType === "natural", box("primary-attack", "Primary Attack"))}
    </div>`;
  }

  #conditionalsHTML() {
    const boxes = Object.entries(this.conditionals).map(
      ([name, { enabled, conditional }]) => `<label class="checkbox">
        <input type="checkbox" name="${name}" class="conditional" ${when(enabled, "checked")}> ${text(conditional.name)}</label>`,
    );
    return when(
      boxes.length,
      `<div class="form-group stacked conditionals"><label>Conditionals</label>${boxes.join("")}</div>`,
    );
  }

  #attacksHTML() {
    const usesAmmo = this.action.ammo.type;
    const rows = this.attacks.map((row, index) => {
      const bonus = RollPF.safeRollSync(
        row.attackBonus || "0",
        this.rollData,
        null,
        {},
        { minimize: true },
      ).total;
      return `<div class="attack" data-index="${index}"><label class="name">${text(row.label)}</label>
        <label class="bonus ${when(row.abstract, "abstract")}">${bonus < 0 ? bonus : `+${bonus}`}</label>
        ${when(usesAmmo, `<div class="ammo ammo-select">${text(row.ammo?.document.name ?? "Not selected")}</div>`)}</div>`;
    });
    return `<div class="attacks"><div class="attack-header"><h3 class="name">Attack</h3><h3 class="bonus">Mod</h3>
      ${when(usesAmmo, '<h3 class="ammo">Ammo</h3>')}</div>${rows.join("")}</div>`;
  }

  async _renderInner() {
    const { hasAttack, hasDamage, ability, isRanged, actionType } = this.action;
    const input = (name, label) =>
      group(
        label,
        `<input class="attribute" type="text" name="${name}" value="${text(this.attributes[name])}">`,
      );
    const select = (name, values, extra = "") => {
      const option = (value) =>
        `<option value="${value}" ${when(`${value}` === `${this.attributes[name] ?? ""}`, "selected")}>${value || "As held"}</option>`;
      return `<select name="${name}" ${extra}>${values.map(option).join("")}</select>`;
    };
    const wielded =
      ["weapon", "attack"].includes(this.item.type) &&
      this.item.subType !== "natural" &&
      (!isRanged || actionType === "twak");
    const multipliers = select(
      "damage-ability-multiplier",
      [...(wielded ? [""] : []), 0.5, 1, 1.5, 2, 2.5],
      'data-dtype="Number"',
    );
    return $(`<form autocomplete="off">
      ${when(hasAttack, input("d20", "Check Override") + input("attack-bonus", "Bonus"))}
      ${when(hasDamage, input("damage-bonus", "Damage Bonus"))}
      ${when(hasAttack || hasDamage, this.#flagsHTML())}
      ${this.#conditionalsHTML()}
      ${when(hasDamage && ability.damage, group("Damage Ability", multipliers, "select"))}
      ${when(wielded, group("Held", select("held", ["1h", "2h", "oh"]), "select"))}
      ${when(hasAttack, this.#attacksHTML())}
      <div class="form-group stacked"></div>
      ${group("Roll Mode", select("rollMode", Object.keys(ROLL_MODES)))}
      <div class="form-group">
        ${when(hasAttack, '<button type="button" name="attack_single">Single Attack</button>')}
        <button type="submit" name="attack_full">${hasAttack ? "Full Attack" : "Use"}</button>
      </div>
    </form>`);
  }

  activateListeners(html) {
    super.activateListeners(html);
    const form = html[0];
    const listen = (selector, type, handler) => {
      for (const control of form.querySelectorAll(selector))
        control.addEventListener(type, handler);
    };
    const redrawOn = (selector, remember) =>
      listen(selector, "change", (event) => {
        remember(event.currentTarget);
        this.render();
      });
    redrawOn(".flags input[type=checkbox]", ({ name, checked }) => {
      this.flags[name] = checked;
      if (name in EXTRA_ROWS) this.#toggleRow(name, checked);
      if (name === "primary-attack") this.attributes["damage-ability-multiplier"] = this.damageMult;
    });
    redrawOn("input.attribute, select", ({ name, value }) => {
      this.attributes[name] = value;
    });
    redrawOn("input.conditional", ({ name, checked }) => {
      this.conditionals[name].enabled = checked;
    });
    listen("button[name^=attack_]", "click", (event) => {
      event.preventDefault();
      this.resolve({ ...readForm(form), fullAttack: event.currentTarget.name === "attack_full" });
      this.close();
    });
  }
}
