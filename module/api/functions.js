// What macros and other modules can call. docs/macros.md is its manual.
//
// Each function does what the token HUD does, with the same code.

import { adapter } from "../adapter.js";
import { choicesFor, UNSAID, weaponsFor } from "../roller/choices.js";
import { announceChange, hudDeclaration } from "../roller/declarations.js";
import { changeMarks } from "../roller/marks.js";
import {
  checkedChoice,
  declaredIn,
  documentOf,
  entriesOf,
  ownCreature,
  refusal,
} from "./checks.js";
import { declareLasting } from "./lasting.js";

/**
 * The server lists no stakes, not even none, for a creature that is on no scene in play.
 * @param {DeclarationOptions} declarable
 */
function requireInPlay(declarable) {
  if (adapter.wounds && !declarable.stakes) throw refusal("not_offered", "NotInPlay");
}

/**
 * Declares these values for the token's next roll in this browser, and gives all that is declared.
 * @param {unknown} token
 * @param {unknown} [values]
 */
function declare(token, values = {}) {
  const { figure, declarable } = ownCreature(token);
  const choices = choicesFor(declarable, { weapons: weaponsFor(figure.actor) });
  // Every field is checked before any is set, so that a refusal changes nothing.
  const checked = declaredIn(values, Object.keys(UNSAID)).map(([name, value]) => {
    if (name === "commit" && value) requireInPlay(declarable);
    const field = /** @type {keyof UNSAID} */ (name);
    return { name, value: checkedChoice(name, value, UNSAID[field], choices[field]) };
  });
  // `readied` goes first, because it also sets `purpose`, which must not undo one that is given.
  checked.sort((one, other) => Number(other.name === "readied") - Number(one.name === "readied"));
  const declaration = hudDeclaration(figure);
  /** @returns {Record<string, unknown>} */
  const said = () => ({ ...UNSAID, ...declaration.all });
  for (const { name, value } of checked) {
    if (said()[name] !== value) declaration.set(null, { [name]: value });
  }
  announceChange();
  return said();
}

/**
 * What the token's creature would gain and risk by each commitment, or in HârnMaster by each brace.
 * @param {unknown} token
 */
function stakes(token) {
  const { declarable } = ownCreature(token);
  requireInPlay(declarable);
  const { stakes: shares = [], strength } = declarable;
  return [
    ...shares.map(({ share, bonus, penalty, dc, keep_feet }) => {
      return { commit: share, bonus, penalty, dc, keep_feet };
    }),
    ...choicesFor(declarable).brace.map((brace) => {
      return { brace, modifier: strength?.braced, unbraced: strength?.unbraced };
    }),
  ];
}

/**
 * A mark's value as the server takes it, which checks the rest.
 * @param {string} name
 * @param {unknown} value
 */
function checkedMark(name, value) {
  if (name === "dodge" && value !== null) {
    // As on the HUD, so that nobody picks out a creature which they cannot see.
    const foe = [...game.user.targets].find(({ document }) => document === documentOf(value));
    if (!foe?.actor) throw refusal("invalid", "NotTargeted");
    return foe.actor.uuid;
  }
  // JSON turns NaN into null, which would clear the mark, and leaves undefined out.
  if (value !== null && (JSON.stringify(value) ?? "null") === "null") {
    throw refusal("invalid", "NoValue", { name });
  }
  return value;
}

/**
 * Sets these marks on the token's creature, and gives all its marks.
 * @param {unknown} token
 * @param {unknown} [values]
 */
async function mark(token, values = {}) {
  const { figure } = ownCreature(token);
  if (!adapter.wounds) throw refusal("not_offered", "NoMarks", { system: game.system.title });
  const checked = entriesOf(values).map(([name, value]) => [name, checkedMark(name, value)]);
  return structuredClone(await changeMarks(figure.actor, { values: Object.fromEntries(checked) }));
}

export const api = Object.freeze({ declare, declareLasting, stakes, mark });
