// Bonuses from buffs, gear and conditions, and how they stack.
import { CONDITIONS, config, sum, titled } from "./config.js";
import { RollPF } from "./dice.js";

export const change = (target, formula, type, flavor) => ({
  target,
  formula: `${formula}`,
  type,
  flavor,
  operator: "add",
});

function ofItem(item) {
  const changes = (item.system.changes ?? []).map((own) => ({
    operator: "add",
    type: "untyped",
    ...own,
    flavor: item.name,
  }));
  if (item.type !== "equipment") return changes;
  const { value = 0, enh = 0 } = item.system.armor ?? {};
  return [
    ...changes,
    change(item.subType === "shield" ? "sac" : "aac", value + enh, "base", item.name),
  ];
}

export function collectChanges(actor) {
  const ofCondition = (id) =>
    (CONDITIONS[id]?.changes ?? []).map(([target, formula]) =>
      change(target, formula, "untyped", titled(id)),
    );
  return [
    change("~attackCore", "@attributes.bab.total", "untypedPerm", "Base Attack Bonus"),
    change("nac", actor.system.attributes.naturalAC || 0, "untyped", "Natural Armor"),
    ...actor.items.filter((item) => item.isActive).flatMap(ofItem),
    ...[...actor.statuses].flatMap(ofCondition),
  ];
}

/** Copies with a `value`: a number, or the formula's text when it has dice. */
export function valued(changes, rollData) {
  return changes.map((one) => {
    const roll = new RollPF(one.formula || "0", rollData);
    const value = roll.isDeterministic
      ? roll.evaluateSync().total
      : Roll.replaceFormulaData(one.formula, rollData);
    return { ...one, value };
  });
}

/** Of a bonus type that does not stack, only the highest counts. */
export function stacked(changes) {
  const best = (type) =>
    changes.filter((one) => one.type === type).reduce((a, b) => (b.value > a.value ? b : a));
  return changes.filter(
    (one) => config.stackingBonusTypes.includes(one.type) || one === best(one.type),
  );
}

export const totalOf = (changes) => sum(stacked(changes).map((one) => one.value));
