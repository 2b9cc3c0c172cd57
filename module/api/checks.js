// Checks a script's arguments. No error names a token, since its name may be hidden from this user.

import { adapter } from "../adapter.js";
import { HeftError } from "../errors.js";
import { heftIsHere } from "../foundry/settings.js";
import { localize } from "../foundry/text.js";
import { hudOptions } from "../roller/choices.js";

/**
 * @param {"no_token" | "not_owner" | "away" | "invalid" | "not_offered"} code
 * @param {string} key
 * @param {Record<string, string>} [values]
 */
export const refusal = (code, key, values) => new HeftError(code, localize(`Api.${key}`, values));

/**
 * @param {SystemData} given  A Token, a TokenDocument, or anything else by mistake.
 * @returns {TokenDocument.Implementation | null}
 */
export function documentOf(given) {
  const document = given instanceof CONFIG.Token.objectClass ? given.document : given;
  return document instanceof TokenDocument ? document : null;
}

/**
 * The creature and its options, if this user's HUD would show Heft's controls for this token.
 * @param {unknown} given
 */
export function ownCreature(given) {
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
export function entriesOf(values) {
  if (values?.constructor !== Object) throw refusal("invalid", "NotAnObject");
  return Object.entries(values);
}

/**
 * The value to declare. Null stands for `unsaid`, which is always allowed.
 * @template Value
 * @param {string} name
 * @param {unknown} value
 * @param {Value} unsaid
 * @param {Value[]} offered  The other values that this creature's HUD offers.
 * @returns {Value}
 */
export function checkedChoice(name, value, unsaid, offered) {
  if (value === null) return unsaid;
  const allowed = [unsaid, ...offered];
  const chosen = allowed.find((one) => one === value);
  if (chosen !== undefined) return chosen;
  if (!offered.length) throw refusal("not_offered", "NotOffered", { name });
  const listed = allowed.map((one) => JSON.stringify(one)).join(", ");
  throw refusal("invalid", "NoSuchValue", { name, allowed: listed });
}

/**
 * @param {unknown} values
 * @param {string[]} fields  The only ones that it may have.
 */
export function declaredIn(values, fields) {
  const entries = entriesOf(values);
  const [name] = entries.find(([given]) => !fields.includes(given)) ?? [];
  if (name === undefined) return entries;
  throw refusal("invalid", "NoSuchField", { name, fields: fields.join(", ") });
}
