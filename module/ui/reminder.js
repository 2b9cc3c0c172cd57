// While a declaration from the HUD stands, it stays in sight.

import { declarationOptions } from "../foundry/settings.js";
import { localize } from "../foundry/text.js";
import { announceChange, declarations, hudDeclarations } from "../roller/declarations.js";
import { stakesInWords } from "./declare.js";
import { button, element } from "./element.js";

/**
 * @param {Figure} figure
 * @param {Declared} said
 */
function inWords(figure, { commit, purpose, flat_footed: flatFooted, touch, cover, sneak, brace }) {
  const declarable = declarationOptions(figure.actor);
  const stakes = declarable?.stakes?.find(({ share }) => share === commit);
  return [
    commit && `${commit}%${stakes ? ` (${stakesInWords(stakes)})` : ""}`,
    purpose && localize(`Purpose.${purpose}`),
    flatFooted && localize("Declare.FlatFooted"),
    touch && localize("Declare.Touch"),
    cover && localize("Declare.Cover", { cover }),
    sneak && localize("Declare.Sneak", { dice: declarable?.sneak ?? "" }),
    brace && brace !== "none" && localize(`Brace.${brace}`),
  ].filter(Boolean);
}

export function showReminders() {
  const root = element("div", { id: "heft-reminders", role: "status" });
  document.body.append(root);
  declarations.addEventListener("change", () => {
    const said = [...hudDeclarations.values()].filter(({ declaration }) => !declaration.isEmpty);
    const chips = said.map(({ figure, declaration }) => {
      const clear = () => {
        declaration.all = {};
        announceChange();
      };
      return element(
        "p",
        {},
        element("strong", {}, figure.token?.name ?? figure.actor.name),
        inWords(figure, declaration.all).join(", "),
        button("×", clear, { ariaLabel: localize("Declare.Clear") }),
      );
    });
    root.replaceChildren(...chips);
  });
}
