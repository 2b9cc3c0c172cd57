// While a declaration from the HUD stands, it stays in sight.

import { announceChange, declarations, standing } from "../declarations.js";
import { say } from "../foundry.js";
import { offerFor } from "../settings.js";
import { stakesInWords } from "./declare.js";
import { button, element } from "./element.js";

/**
 * @param {Figure} figure
 * @param {Declared} said
 */
function inWords(figure, { commit, purpose, flat_footed: flatFooted, cover, sneak, brace }) {
  const offer = offerFor(figure.actor);
  const stakes = offer?.stakes?.find(({ share }) => share === commit);
  return [
    commit && `${commit}%${stakes ? ` (${stakesInWords(stakes)})` : ""}`,
    purpose && say(`Purpose.${purpose}`),
    flatFooted && say("Declare.FlatFooted"),
    cover && say("Declare.Cover", { cover }),
    sneak && say("Declare.Sneak", { dice: offer?.sneak ?? "" }),
    brace && brace !== "none" && say(`Brace.${brace}`),
  ].filter(Boolean);
}

export function showReminders() {
  const root = element("div", { id: "heft-reminders", role: "status" });
  document.body.append(root);
  declarations.addEventListener("change", () => {
    const said = [...standing.values()].filter(({ declaration }) => !declaration.isEmpty);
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
        button("×", clear, { ariaLabel: say("Declare.Clear") }),
      );
    });
    root.replaceChildren(...chips);
  });
}
