// The dialogs, with the real system's titles and field names.
import { ask, refuse, refuseOrThrow } from "./line.js";
import { div, lines, text } from "./markup.js";

const RANGE_MODIFIERS = { Short: 0, Medium: -20, Long: -40, Extreme: -80 };

const field = (label, control) => div("form-group", `<label>${label}:</label>`, control);

function input(label, name, value, type = "text") {
  return field(label, `<input type="${type}" name="${name}" value="${text(value)}">`);
}

function select(label, name, values, chosen, caption = (value) => value) {
  const options = values.map((value) => {
    const selected = value === chosen ? " selected" : "";
    return `<option value="${text(value)}"${selected}>${text(caption(value))}</option>`;
  });
  return field(label, `<select name="${name}">${options.join("")}</select>`);
}

const modifierInput = (label) => input(label, "addlModifier", 0, "number");
const modifierOf = (form) => Number.parseInt(form.elements.addlModifier?.value ?? 0, 10);

export const impactsOf = ({ system }) => ({
  Blunt: system.blunt,
  Edged: system.edged,
  Piercing: system.piercing,
});

/** The aspect of greatest impact; a tie goes to the point, then the edge. */
export function bestAspect(impacts) {
  const aspects = ["Piercing", "Edged", "Blunt"];
  return aspects.reduce((best, aspect) => (impacts[aspect] > impacts[best] ? aspect : best));
}

function aspectSelect(impacts, aspects, chosen) {
  const caption = (aspect) => `${aspect} (${impacts[aspect]})`;
  return select("Weapon Aspect", "weaponAspect", aspects, chosen, caption);
}

/** Gives `{name, modifier}`: the form knows a weapon by its name alone. */
export function askWeapon(token, weapons, { blocking = false } = {}) {
  const names = weapons.map((weapon) => weapon.name);
  const fields = lines(
    select("Weapon", "weapon", names),
    blocking && modifierInput("Addl Defense Modifier"),
  );
  return ask(`${token.name} Select Weapon`, fields, "OK", (form) => ({
    name: form.elements.weapon.value,
    modifier: modifierOf(form),
  }));
}

export function askDodge(token) {
  const fields = modifierInput("Addl Defense Modifier");
  return ask(`${token.name} Dodge`, fields, "OK", (form) => ({ modifier: modifierOf(form) }));
}

/** The weapon that `token` picks to strike with, or null. */
export async function askStrikeWeapon(token, weapons) {
  if (!weapons.length) return refuseOrThrow(`${token.name} has no weapon equipped.`);
  const choice = await askWeapon(token, weapons);
  if (!choice) return refuse(`${token.name} chose no weapon.`);
  return weapons.find((weapon) => weapon.name === choice.name);
}

function askAim(kind, striker, target, weapon, weaponFields, read) {
  const fields = lines(
    weaponFields,
    select("Aim", "aim", ["Low", "Mid", "High"], "Mid"),
    modifierInput("Additional Modifier"),
  );
  const title = `${striker.name} vs. ${target.name} ${kind} with ${weapon.name}`;
  return ask(title, fields, kind, (form) => ({
    aim: form.elements.aim.value,
    aspect: form.elements.weaponAspect.value,
    modifier: modifierOf(form),
    ...read(form.elements),
  }));
}

/** `kind` is "Attack" or "Counterstrike". An impact of -1 marks an aspect that the weapon lacks. */
export function askMelee(kind, striker, target, weapon) {
  const impacts = impactsOf(weapon);
  const aspects = Object.keys(impacts).filter((aspect) => impacts[aspect] >= 0);
  if (!aspects.length) return null;
  const fields = aspectSelect(impacts, aspects, bestAspect(impacts));
  return askAim(kind, striker, target, weapon, fields, ({ weaponAspect }) => ({
    impact: impacts[weaponAspect.value],
  }));
}

export function askMissile(striker, target, missile, distance) {
  const { weaponAspect, range, impact } = missile.system;
  const bands = Object.keys(RANGE_MODIFIERS);
  const reach = (band) => range[band.toLowerCase()];
  const caption = (band) => `${band} (${reach(band)})`;
  const nearest = bands.find((band) => distance <= reach(band)) ?? "Extreme";
  const fields = [
    select("Weapon Aspect", "weaponAspect", [weaponAspect]),
    select("Range (Max Distance)", "range", bands.map(caption), caption(nearest)),
  ];
  return askAim("Attack", striker, target, missile, fields, (answers) => {
    const band = bands[answers.range.selectedIndex];
    return { band, rangeModifier: RANGE_MODIFIERS[band], impact: impact[band.toLowerCase()] };
  });
}

export function askDamage(impacts, aspect) {
  const fields = lines(
    input("Num Damage Dice", "damageDice", 1),
    aspectSelect(impacts, Object.keys(impacts), aspect),
    input("Additional Weapon Impact", "addlWeaponImpact", 0),
  );
  return ask("", fields, "Roll", ({ elements }) => ({
    dice: Number(elements.damageDice.value),
    aspect: elements.weaponAspect.value,
    extra: Number(elements.addlWeaponImpact.value),
  }));
}

export function askModifier(title, target) {
  const fields = lines(input("Target", "target", target), input("Modifier", "modifier", 0));
  return ask(title, fields, "Roll", ({ elements }) => ({
    modifier: Number(elements.modifier.value),
  }));
}

export function askInjury(locations) {
  const choices = {
    aim: ["Mid", "High", "Low"],
    location: ["Random", ...locations.map((location) => location.name)],
    aspect: ["Blunt", "Edged", "Piercing", "Fire"],
  };
  const fields = lines(
    Object.entries(choices).map(([name, values]) => select(name, name, values)),
    input("Impact", "impact", 0),
  );
  return ask("", fields, "Determine Injury", (form) => Object.fromEntries(new FormData(form)));
}
