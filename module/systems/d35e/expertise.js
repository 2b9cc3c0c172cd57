// Combat Expertise. The system's stock feat does nothing, so Heft gives it a field in the dialog.

import { element } from "../../ui/element.js";
import { identify } from "./items.js";

const FIELD = "heft-expertise";
const MOST = 5;
const COMBAT_EXPERTISE = ["wE23Vo8d0emqqeaw", "Combat Expertise"];
const SUPERIOR_EXPERTISE = ["N2KGfrbbdDM8x1yk", "Superior Expertise"];

/**
 * @param {SystemData} actor
 * @param {string[]} known  The feat's compendium id and its English name.
 */
const featOf = (actor, known) =>
  actor.items.find(
    (/** @type {SystemData} */ item) =>
      item.type === "feat" && Object.values(identify(item)).some((text) => known.includes(text)),
  );

/**
 * The field for a melee attack's dialog. A feat that has been given changes has the system's own.
 * @param {SystemData} actor
 * @param {number} chosen
 */
export function expertiseField(actor, chosen) {
  const feat = featOf(actor, COMBAT_EXPERTISE);
  if (!feat || feat.system.combatChanges?.length) return null;
  const bab = actor.system.attributes.bab.total;
  const length = 1 + (featOf(actor, SUPERIOR_EXPERTISE) ? bab : Math.min(bab, MOST));
  const options = Array.from({ length }, (_, points) =>
    element("option", { value: points, selected: points === chosen }, String(points)),
  );
  const select = element("select", { name: FIELD, ariaLabel: feat.name }, ...options);
  return element("div", { className: "form-group" }, element("label", {}, feat.name), select);
}

/**
 * The points that the roller trades for AC. Call it before the system reads the form, since it
 * takes those of Heft's own field off the form's attack bonus.
 * @param {SystemData} actor
 * @param {SystemData} form
 */
export function takeExpertise(actor, form) {
  const field = (/** @type {string} */ name) => form.querySelector(`[name="${name}"]`);
  const points = Number(field(FIELD)?.value);
  if (points) {
    const bonus = field("attack-bonus");
    bonus.value = `${bonus.value.trim()}-${points}`;
    return points;
  }
  const feat = featOf(actor, COMBAT_EXPERTISE);
  const ticked = feat && form.querySelector(`[data-feat-optional="${feat.id}"]:checked`);
  // A change with an action switches on a buff of its own, which is in the totals.
  const acts = ticked && feat.system.combatChanges.some((/** @type {string[]} */ row) => row[5]);
  return ticked && !acts ? Number(field(`optional-range-${feat.id}`)?.value) || 0 : 0;
}
