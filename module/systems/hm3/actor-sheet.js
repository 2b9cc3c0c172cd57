// Shows a creature's Strength Damage Modifier on its sheet, under its Strength.

import { declarationOptions } from "../../foundry/settings.js";
import { localize } from "../../foundry/text.js";
import { onHook } from "../../foundry/versions.js";
import { declarations } from "../../roller/declarations.js";
import { element } from "../../ui/element.js";

/** @type {Set<SystemData>} */
const openSheets = new Set();

/**
 * Nothing is shown while Heft is away, or for a creature that the rule leaves alone.
 * @param {SystemData} sheet
 */
function drawModifier(sheet) {
  /** @type {HTMLElement | undefined} */
  const frame = sheet.element[0];
  frame?.querySelector(".heft-modifier")?.remove();
  const abilities = frame?.querySelector('.ability-scores:has([data-ability="strength"])');
  const { strength, brace } = declarationOptions(sheet.actor) ?? {};
  if (!abilities || !strength) return;
  const { unbraced, braced, scope } = strength;
  const modifier = brace ? localize("Brace.OrBraced", { unbraced, braced }) : unbraced;
  const words = [localize(`Brace.OnSheet.${scope}`), " ", element("strong", {}, modifier)];
  abilities.after(element("p", { className: "heft-modifier" }, ...words));
}

export function watchSheets() {
  onHook("renderActorSheet", (sheet) => {
    openSheets.add(sheet);
    drawModifier(sheet);
  });
  onHook("closeActorSheet", (sheet) => openSheets.delete(sheet));
  // The server works the modifier out, so a new one comes after the sheet has been drawn.
  declarations.addEventListener("change", () => openSheets.forEach(drawModifier));
}
