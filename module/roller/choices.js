// What a roller can choose from before a roll. The dialog, the HUD and macros all go by this.

import { adapter } from "../adapter.js";
import { declarationOptions } from "../foundry/settings.js";

/** Each field of a declaration that is said anew for every roll, and its value when nothing is. */
export const UNSAID = {
  commit: 0,
  purpose: null,
  coup_de_grace: false,
  readied: false,
  sneak: false,
  no_sneak: false,
  flat_footed: false,
  touch: false,
  cover: 0,
  brace: "none",
};

/** @typedef {{[Field in keyof typeof UNSAID]: NonNullable<Declared[Field]>[]}} Choices */

/**
 * What the server says that a creature may declare. Null if its token's HUD has nothing of Heft's.
 * @param {Actor.Implementation | null} actor
 */
export const hudOptions = (actor) =>
  actor && adapter.describes(actor) ? declarationOptions(actor) : null;

/**
 * The weapons that a declaration could be for. On the HUD, that is all those in hand.
 * @param {Actor.Implementation} actor
 * @param {Arms} [wielded]
 */
export const weaponsFor = (actor, wielded) =>
  wielded ? [wielded] : (adapter.declaring?.arms(actor) ?? []);

/**
 * The values that each field can be given, beside its unsaid one.
 * @param {DeclarationOptions} declarable
 * @param {{weapons?: Arms[], melee?: boolean, touch?: boolean}} [attack]
 *   `touch`: it meets touch AC in any case.
 * @returns {Choices}
 */
export function choicesFor(declarable, { weapons = [], melee = true, touch = false } = {}) {
  const hasAC = Boolean(adapter.wounds);
  const switchIf = (/** @type {unknown} */ offered) => (offered ? [true] : []);
  return {
    commit: melee ? (declarable.stakes ?? []).map(({ share }) => share) : [],
    purpose: hasAC ? ["ordinary", "opportunity", "trip", "disarm"] : [],
    coup_de_grace: switchIf(hasAC),
    readied: switchIf(weapons.some(({ brace }) => brace)),
    sneak: switchIf(declarable.sneak),
    no_sneak: switchIf(declarable.sneak),
    flat_footed: switchIf(hasAC),
    touch: switchIf(hasAC && !touch),
    cover: hasAC ? [2, 4] : [],
    brace: declarable.brace ? ["lean", "hold"] : [],
  };
}

/**
 * These values, with what follows from them for the other fields.
 * @param {Declared} values
 * @returns {Declared}
 */
export const withImplied = (values) => ({
  // A readied attack comes out of turn, and is no attack of opportunity for that.
  ...(values.readied !== undefined && { purpose: values.readied ? "ordinary" : null }),
  ...((values.purpose || values.readied) && { coup_de_grace: false }),
  ...(values.coup_de_grace && { purpose: null }),
  ...(values.sneak && { no_sneak: false }),
  ...(values.no_sneak && { sneak: false }),
  ...values,
});
