// The controls for what a roller says once for many rolls. Each is there only for a creature or a
// weapon that could use it.

import { localize } from "../foundry/text.js";
import * as lasting from "../roller/lasting.js";
import { button, choiceRow, toggle } from "./element.js";
import { knownName } from "./targets.js";

/** @typedef {import("./targets.js").Foe} Foe */

/**
 * One for each foe that this user is targeting.
 * @param {Actor.Implementation} actor
 * @param {Foe[]} targeted
 * @param {() => void} draw
 */
function smiteToggles(actor, targeted, draw) {
  const foes = targeted.filter(({ uuid }) => uuid !== actor.uuid);
  const smite = localize("Lasting.Smite");
  if (!foes.length) {
    return [button(smite, draw, { title: localize("Lasting.SmiteWhom"), disabled: true })];
  }
  return foes.map(({ uuid, name }) => {
    const pressed = lasting.smitten(actor).includes(uuid);
    const choose = () => {
      void lasting.setSmite(actor, uuid, !pressed);
      draw();
    };
    const label = foes.length > 1 ? `${smite}: ${name}` : smite;
    return toggle(label, pressed, choose, { title: localize("Lasting.SmiteHint") });
  });
}

/**
 * What is said of the creature itself.
 * @param {Figure} figure
 * @param {Arms[]} weapons
 * @param {DeclarationOptions} declarable
 * @param {Foe[]} foes
 * @param {() => void} draw
 */
export function creatureToggles({ actor, token }, weapons, declarable, foes, draw) {
  const [mounted, mount] = [lasting.isMounted(actor), lasting.mountOf(token)];
  const mayRide = lasting.mayRide({ actor, token }, weapons, declarable);
  const ride = () => {
    void lasting.setMounted(actor, !mounted);
    draw();
  };
  const label = mount
    ? localize("Lasting.Riding", { name: knownName(mount) })
    : localize("Lasting.Mounted");
  return [
    ...(declarable.smite ? smiteToggles(actor, foes, draw) : []),
    mayRide ? toggle(label, mounted, ride, { title: localize("Lasting.MountedHint") }) : null,
  ];
}

/**
 * @param {Actor.Implementation} actor
 * @param {Arms} arms
 * @param {() => void} draw
 */
export function ghostTouchToggle(actor, arms, draw) {
  if (!arms.magic) return null;
  const { ghost_touch: pressed } = lasting.declaredOfWeapon(actor, arms);
  const choose = () => {
    void lasting.declareOfWeapon(actor, arms, { ghost_touch: !pressed });
    draw();
  };
  const title = localize("Lasting.WeaponHint");
  return toggle(localize("Lasting.GhostTouch"), pressed, choose, { title });
}

/**
 * @param {Actor.Implementation} actor
 * @param {Arms} arms
 * @param {() => void} draw
 */
function materialToggles(actor, arms, draw) {
  return (arms.ammunition ? lasting.MATERIALS : []).map((material) => {
    const pressed = lasting.declaredOfWeapon(actor, arms).material === material;
    const choose = () => {
      void lasting.declareOfWeapon(actor, arms, { material: pressed ? null : material });
      draw();
    };
    const label = localize(`Lasting.Material.${material.replace(" ", "_")}`);
    return toggle(label, pressed, choose, { title: localize("Lasting.WeaponHint") });
  });
}

/**
 * For the attack dialog, which is about one weapon.
 * @param {Actor.Implementation} actor
 * @param {Arms} arms
 * @param {() => void} draw
 */
export const ammunitionRow = (actor, arms, draw) =>
  choiceRow(localize("Lasting.Ammunition"), materialToggles(actor, arms, draw));

/**
 * For the HUD, which names each weapon.
 * @param {Actor.Implementation} actor
 * @param {Arms} arms
 * @param {() => void} draw
 */
export const weaponRows = (actor, arms, draw) =>
  arms.magic
    ? [
        choiceRow(arms.name, [ghostTouchToggle(actor, arms, draw)]),
        ammunitionRow(actor, arms, draw),
      ]
    : [choiceRow(arms.name, materialToggles(actor, arms, draw))];
