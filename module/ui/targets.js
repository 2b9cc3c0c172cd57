// Naming the creatures that a user has targeted, and choosing one of them for each attack.

import { localize } from "../foundry/text.js";
import { hidesName, tokenName } from "../foundry/token-names.js";
import { choiceRow, toggle } from "./element.js";

/** @typedef {{uuid: string, name: string}} Foe */

export const userTargets = () => [...game.user.targets].map((token) => token.document);

/** @param {TokenDocument.Implementation} token */
const isUnnamed = (token) => !game.user.isGM && hidesName(token);

/**
 * What this user may call a token.
 * @param {TokenDocument.Implementation} token
 */
export const knownName = (token) =>
  isUnnamed(token) ? localize("Declare.Unnamed") : tokenName(token);

/**
 * Those whose names are hidden are numbered in the order of targeting, as on the card.
 * @param {TokenDocument.Implementation[]} tokens
 * @returns {Foe[]}
 */
export function foesOf(tokens) {
  const byCreature = new Map(tokens.flatMap((one) => (one.actor ? [[one.actor.uuid, one]] : [])));
  const unnamed = [...byCreature.values()].filter(isUnnamed);
  return [...byCreature].map(([uuid, token]) => {
    const number = unnamed.length > 1 && unnamed.indexOf(token) + 1;
    return { uuid, name: number ? localize("Declare.Numbered", { number }) : knownName(token) };
  });
}

/**
 * A row of names for all the attacks, and one for each if there are several. An attack that is
 * given none is asked about on the card.
 * @param {Foe[]} foes
 * @param {import("./declare.js").Row[]} rows
 * @param {import("../roller/declarations.js").Declaration} declaration
 * @param {import("./declare.js").Declare} declare
 */
export function targetRows(foes, rows, declaration, declare) {
  const each = rows.length > 1 ? rows : [];
  const all = { id: null, label: localize(each.length ? "Declare.AllAttacks" : "Declare.Whom") };
  return [all, ...each].map(({ id, label }) => {
    const attacks = id === null && each.length ? each.map((row) => row.id) : [id];
    const names = foes.map(({ uuid, name }) => {
      const pressed = attacks.every((one) => declaration.of(one).target === uuid);
      const made = toggle(name, pressed, () => declare(id, { target: pressed ? null : uuid }));
      made.dataset.heftCreature = uuid;
      return made;
    });
    return choiceRow(label, names);
  });
}
