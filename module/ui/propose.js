// A player's form for asking the GM to change an attack. Foundry stores one card for everybody, so
// each browser adds the form for itself.

import { findFigure } from "../foundry/documents.js";
import { localize } from "../foundry/text.js";
import { MAX_INCREMENT, MAX_NOTE } from "../limits.js";
import { propose } from "../roller/proposals.js";
import { element } from "./element.js";

/**
 * Each kind of proposal. Those with `limits` take a number, and with `every` can cover a routine.
 * @type {Record<string, {edit(n: number): Record<string, unknown>, limits?: number[], every?: boolean}>}
 */
const KINDS = {
  attack: {
    edit: (n) => ({ add_attack: n }),
    limits: [-MAX_INCREMENT, MAX_INCREMENT],
    every: true,
  },
  damage: {
    edit: (n) => ({ add_damage: n }),
    limits: [-MAX_INCREMENT, MAX_INCREMENT],
    every: true,
  },
  ac: { edit: (n) => ({ add_ac: n }), limits: [-MAX_INCREMENT, MAX_INCREMENT], every: true },
  critical: { edit: () => ({ result: "crit" }) },
  reroll: { edit: () => ({ reroll: "attack" }) },
  natural: { edit: (n) => ({ natural: n }), limits: [1, 20] },
  rerollBalance: { edit: () => ({ reroll: "balance" }) },
  balanceDie: { edit: (n) => ({ balance_die: n }), limits: [1, 20] },
};

/**
 * @param {string} value
 * @param {string} words
 */
const option = (value, words) => element("option", { value }, words);

/**
 * @param {string} key
 * @param {number[]} indexes  The attacks that this user may ask about.
 * @param {string} likeliest  The kind to start with.
 */
function proposalForm(key, indexes, likeliest) {
  const label = (/** @type {string} */ name) => ({ ariaLabel: localize(`Proposal.${name}`) });
  const kinds = Object.keys(KINDS).map((one) => option(one, localize(`Proposal.Kinds.${one}`)));
  const kind = element("select", label("What"), ...kinds);
  const amount = element("input", { type: "number", value: 1, required: true, ...label("Amount") });
  const every = option("every", localize("Proposal.Every"));
  const attacks = indexes.map((n) => option(String(n), localize("Proposal.One", { n: n + 1 })));
  const which = element("select", { hidden: indexes.length < 2, ...label("Which") }, every);
  which.append(...attacks);
  const why = localize("Proposal.Why");
  const note = element("input", { maxLength: MAX_NOTE, placeholder: why, ariaLabel: why });
  const send = element("button", { className: "heft-primary" }, localize("Proposal.Send"));
  const form = element("form", { className: "heft-controls" }, amount, kind, which, note, send);

  const fit = () => {
    const { limits, every: mayCoverAll } = KINDS[kind.value] ?? {};
    Object.assign(amount, { hidden: !limits, disabled: !limits });
    Object.assign(amount, { min: limits?.[0] ?? "", max: limits?.[1] ?? "" });
    every.disabled = !mayCoverAll || indexes.length < 2;
    if (every.disabled && every.selected) which.selectedIndex = 1;
  };
  kind.value = likeliest;
  kind.addEventListener("change", fit);
  fit();
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    // A shield must also meet the attacks that were left over when the only one dropped its target.
    const coversAll = every.selected || (kind.value === "ac" && indexes.length === 1);
    const edit = { ...KINDS[kind.value]?.edit(amount.valueAsNumber), every: coversAll };
    void propose({
      key,
      index: Number(every.selected ? indexes[0] : which.value),
      edit,
      note: note.value,
    });
    form.closest("details")?.removeAttribute("open");
  });
  return form;
}

/**
 * Adds the form for the roller, or an owner of a target. The server checks that again.
 * @param {string} key
 * @param {Element} content
 */
export function offerToPropose(key, content) {
  const rolled = Boolean(game.messages.get(key)?.isAuthor);
  const indexes = [...content.querySelectorAll(".heft-line[data-target]")]
    .filter((line) => rolled || findFigure(String(line.getAttribute("data-target")))?.actor.isOwner)
    .map((line) => Number(line.getAttribute("data-index")));
  if (!indexes.length) return;
  const summary = element("summary", {}, localize("Proposal.Open"));
  const fold = element("details", { className: "heft-propose" }, summary);
  const fill = () => fold.append(proposalForm(key, indexes, rolled ? "attack" : "ac"));
  fold.addEventListener("toggle", fill, { once: true });
  content.querySelector(".heft-card")?.append(fold);
}
