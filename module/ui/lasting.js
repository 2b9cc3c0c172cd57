// The controls for what a roller says once for many rolls. Each is there only for a creature or a
// weapon that could use it.

import { localize } from "../foundry/text.js";
import * as lasting from "../roller/lasting.js";
import { button, element, toggle } from "./element.js";

/**
 * One for each foe that this user is targeting.
 * @param {Actor.Implementation} actor
 * @param {() => void} draw
 */
function smiteToggles(actor, draw) {
  const foes = [...game.user.targets].filter((token) => token.actor && token.actor !== actor);
  const smite = localize("Lasting.Smite");
  if (!foes.length) {
    return [button(smite, draw, { title: localize("Lasting.SmiteWhom"), disabled: true })];
  }
  return foes.map((token) => {
    const uuid = String(token.actor?.uuid);
    const pressed = lasting.smitten(actor).includes(uuid);
    const choose = () => {
      void lasting.setSmite(actor, uuid, !pressed);
      draw();
    };
    const label = foes.length > 1 ? `${smite}: ${token.document.name}` : smite;
    return toggle(label, pressed, choose, { title: localize("Lasting.SmiteHint") });
  });
}

/**
 * What is said of the creature itself.
 * @param {Figure} figure
 * @param {Arms[]} weapons
 * @param {DeclarationOptions} declarable
 * @param {() => void} draw
 */
export function creatureToggles({ actor, token }, weapons, declarable, draw) {
  const [mounted, mount] = [lasting.isMounted(actor), lasting.mountOf(token)];
  const mayRide = mounted || mount || declarable.rides || weapons.some(({ lance }) => lance);
  const ride = () => {
    void lasting.setMounted(actor, !mounted);
    draw();
  };
  const label = mount
    ? localize("Lasting.Riding", { name: mount.name })
    : localize("Lasting.Mounted");
  return [
    ...(declarable.smite ? smiteToggles(actor, draw) : []),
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
  const { ghost_touch: pressed } = lasting.saidOf(actor, arms);
  const choose = () => {
    void lasting.sayOf(actor, arms, { ghost_touch: !pressed });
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
    const pressed = lasting.saidOf(actor, arms).material === material;
    const choose = () => {
      void lasting.sayOf(actor, arms, { material: pressed ? null : material });
      draw();
    };
    const label = localize(`Lasting.Material.${material.replace(" ", "_")}`);
    return toggle(label, pressed, choose, { title: localize("Lasting.WeaponHint") });
  });
}

/**
 * @param {string} label
 * @param {(HTMLElement | null)[]} toggles
 */
function row(label, toggles) {
  if (!toggles.some(Boolean)) return null;
  const choices = element("div", { className: "heft-row" }, ...toggles);
  const properties = { className: "heft-row heft-choices", role: "group", ariaLabel: label };
  return element("div", properties, element("span", {}, label), choices);
}

/**
 * For the attack dialog, which is about one weapon.
 * @param {Actor.Implementation} actor
 * @param {Arms} arms
 * @param {() => void} draw
 */
export const ammunitionRow = (actor, arms, draw) =>
  row(localize("Lasting.Ammunition"), materialToggles(actor, arms, draw));

/**
 * For the HUD, which names each weapon.
 * @param {Actor.Implementation} actor
 * @param {Arms} arms
 * @param {() => void} draw
 */
export const weaponRows = (actor, arms, draw) =>
  arms.magic
    ? [row(arms.name, [ghostTouchToggle(actor, arms, draw)]), ammunitionRow(actor, arms, draw)]
    : [row(arms.name, materialToggles(actor, arms, draw))];
