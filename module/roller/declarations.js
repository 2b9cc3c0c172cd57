// What a roller has said before the roll. It lives in their browser until the roll is stamped.

import { turnOf } from "../foundry/clock.js";
import { localize, notify } from "../foundry/text.js";
import { figureName } from "../foundry/token-names.js";
import { withImplied } from "./choices.js";
import { lastingFor } from "./lasting.js";

/** One weapon's use: what is said of all its attacks, and of single ones. */
export class Declaration {
  /** @type {Map<unknown, Declared>} */
  #rows = new Map();

  /**
   * @param {Declared} [all]
   * @param {{actor: Actor.Implementation, arms: Arms}} [wielded]  None on the HUD, which knows no weapon.
   */
  constructor(all = {}, wielded = undefined) {
    this.all = { ...all };
    this.wielded = wielded;
  }

  /**
   * @param {unknown} row  Anything that names one attack, or null for all of them.
   * @returns {Declared}
   */
  of(row) {
    const lasting = this.wielded && lastingFor(this.wielded.actor, this.wielded.arms);
    return { ...lasting, ...this.all, ...this.#rows.get(row) };
  }

  /**
   * @param {unknown} row
   * @param {Declared} values
   */
  set(row, values) {
    const changes = withImplied(values);
    if (row !== null) this.#rows.set(row, { ...this.#rows.get(row), ...changes });
    else for (const said of [this.all, ...this.#rows.values()]) Object.assign(said, changes);
  }

  /** The share of its weight that is committed to all of the attacks alike, or else 0. */
  get commitment() {
    const { commit = 0 } = this.all;
    return [...this.#rows.values()].every((row) => (row.commit ?? commit) === commit) ? commit : 0;
  }

  get isEmpty() {
    return !Object.values(this.all).some((value) => value && value !== "none");
  }
}

/** @typedef {{figure: Figure, declaration: Declaration, turn: string, used: boolean}} HudDeclaration */

/**
 * Declarations made on the token HUD, or carried from an earlier roll, by creature. They last
 * for the turn in which they were made.
 * @type {Map<string, HudDeclaration>}
 */
export const hudDeclarations = new Map();

/** Fires `change` when they do. */
export const declarations = new EventTarget();

export const announceChange = () => declarations.dispatchEvent(new Event("change"));

/** @param {Figure} figure */
const turnKey = (figure) => JSON.stringify(turnOf(figure) ?? game.time.worldTime);

/** @param {Figure} figure */
export function hudDeclaration(figure) {
  const known = hudDeclarations.get(figure.actor.uuid);
  if (known) return known.declaration;
  const declaration = new Declaration();
  hudDeclarations.set(figure.actor.uuid, {
    figure,
    declaration,
    turn: turnKey(figure),
    used: false,
  });
  return declaration;
}

/**
 * A declaration for one use of a weapon, starting from what was said on the HUD.
 * @param {Actor.Implementation} actor
 * @param {Arms} [arms]
 * @param {Declared | null} [earlier]  What the swing before it in one routine declared.
 */
export function newDeclaration(actor, arms, earlier) {
  const said = earlier
    ? { ...earlier, coup_de_grace: false }
    : hudDeclarations.get(actor.uuid)?.declaration.all;
  return new Declaration(said, arms && { actor, arms });
}

/**
 * Called when a roll is stamped. Only the weight or the brace goes on to the turn's next roll
 * (claw, claw, bite); outside combat, where no turn will end it, not even that.
 * @param {Figure} figure
 * @param {number} [commit]  What this roll committed, on the HUD or in its dialog.
 */
export function spend(figure, commit = 0) {
  if (commit) hudDeclaration(figure);
  const known = hudDeclarations.get(figure.actor.uuid);
  if (!known) return;
  const { brace } = known.declaration.all;
  known.declaration.all = turnOf(figure) ? { commit, ...(brace && { brace }) } : {};
  known.used = true;
  announceChange();
}

export function clearOnNewTurn() {
  for (const [uuid, { figure, declaration, turn, used }] of [...hudDeclarations]) {
    if (turn === turnKey(figure)) continue;
    hudDeclarations.delete(uuid);
    const name = figureName(figure);
    if (!used && !declaration.isEmpty) notify("info", localize("Declare.Cleared", { name }));
    announceChange();
  }
}
