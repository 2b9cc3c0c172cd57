// What macros and other modules can call. docs/macros.md is its manual.
//
// Each function does what the token HUD does, with the same code. No error names a token, since its
// name may be hidden from this user.

import { adapter } from "../adapter.js";
import { HeftError } from "../errors.js";
import { heftIsHere } from "../foundry/settings.js";
import { localize } from "../foundry/text.js";
import { choicesFor, hudOptions, UNSAID, weaponsFor } from "../roller/choices.js";
import { announceChange, hudDeclaration } from "../roller/declarations.js";
import { changeMarks } from "../roller/marks.js";

/**
 * @param {"no_token" | "not_owner" | "away" | "invalid" | "not_offered"} code
 * @param {string} key
 * @param {Record<string, string>} [values]
 */
const refusal = (code, key, values) => new HeftError(code, localize(`Api.${key}`, values));

/**
 * @param {SystemData} given  A Token, a TokenDocument, or anything else by mistake.
 * @returns {TokenDocument.Implementation | null}
 */
function documentOf(given) {
  const document = given instanceof CONFIG.Token.objectClass ? given.document : given;
  return document instanceof TokenDocument ? document : null;
}

/**
 * The creature and its options, if this user's HUD would show Heft's controls for this token.
 * @param {unknown} given
 */
function ownCreature(given) {
  // Not from the language file, which Foundry loads only after `init`.
  if (!game.ready || !adapter) throw new HeftError("away", "Heft has not started in this world.");
  const token = documentOf(given);
  if (!token) throw refusal("no_token", given ? "NotAToken" : "NoToken");
  if (!token.parent?.tokens.has(String(token.id))) throw refusal("no_token", "Deleted");
  if (!token.isOwner) throw refusal("not_owner", "NotOwner");
  if (!heftIsHere()) throw refusal("away", "Away");
  const { actor } = token;
  const declarable = hudOptions(actor);
  if (!actor || !declarable) throw refusal("not_offered", "NotACreature");
  return { figure: { actor, token }, declarable };
}

/**
 * @param {unknown} values
 * @returns {[string, unknown][]}
 */
function entriesOf(values) {
  if (values?.constructor !== Object) throw refusal("invalid", "NotAnObject");
  return Object.entries(values);
}

/**
 * The server lists no stakes, not even none, for a creature that is on no scene in play.
 * @param {DeclarationOptions} declarable
 */
function requireInPlay(declarable) {
  if (adapter.wounds && !declarable.stakes) throw refusal("not_offered", "NotInPlay");
}

/**
 * The value to declare. Null stands for the field's unsaid value.
 * @param {string} name
 * @param {unknown} value
 * @param {import("../roller/choices.js").Choices} choices
 */
function checkedChoice(name, value, choices) {
  if (!Object.hasOwn(UNSAID, name)) {
    throw refusal("invalid", "NoSuchField", { name, fields: Object.keys(UNSAID).join(", ") });
  }
  const field = /** @type {keyof UNSAID} */ (name);
  /** @type {unknown[]} */
  const allowed = [UNSAID[field], ...choices[field]];
  if (value === null) return UNSAID[field];
  if (allowed.includes(value)) return value;
  if (!choices[field].length) throw refusal("not_offered", "NotOffered", { name });
  const listed = allowed.map((one) => JSON.stringify(one)).join(", ");
  throw refusal("invalid", "NoSuchValue", { name, allowed: listed });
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
  const checked = entriesOf(values).map(([name, value]) => {
    if (name === "commit" && value) requireInPlay(declarable);
    return /** @type {const} */ ([name, checkedChoice(name, value, choices)]);
  });
  const declaration = hudDeclaration(figure);
  /** @returns {Record<string, unknown>} */
  const said = () => ({ ...UNSAID, ...declaration.all });
  for (const [name, value] of checked) {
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

export const api = Object.freeze({ declare, stakes, mark });
