// What stays in sight: a declaration that waits for a roll, and mirror images that nobody has counted.

import { declarationOptions } from "../foundry/settings.js";
import { localize } from "../foundry/text.js";
import { figureName } from "../foundry/token-names.js";
import { announceChange, declarations, hudDeclarations } from "../roller/declarations.js";
import { stakesInWords } from "./declare.js";
import { button, element, redraw } from "./element.js";
import { imageQuestion } from "./marks.js";

/**
 * @param {Figure} figure
 * @param {Declared} said
 */
function inWords(figure, said) {
  const { commit, purpose, flat_footed: flatFooted, touch, cover, sneak, brace } = said;
  const declarable = declarationOptions(figure.actor);
  const stakes = declarable?.stakes?.find(({ share }) => share === commit);
  return [
    commit && `${commit}%${stakes ? ` (${stakesInWords(stakes)})` : ""}`,
    said.readied ? localize("Declare.Readied") : purpose && localize(`Purpose.${purpose}`),
    said.coup_de_grace && localize("Purpose.coup_de_grace"),
    flatFooted && localize("Declare.FlatFooted"),
    touch && localize("Declare.Touch"),
    cover && localize("Declare.Cover", { cover }),
    sneak && localize("Declare.Sneak", { dice: declarable?.sneak ?? "" }),
    said.no_sneak && localize("Declare.NoSneak"),
    brace && brace !== "none" && localize(`Brace.${brace}`),
  ].filter(Boolean);
}

export function showReminders() {
  const root = element("div", { id: "heft-reminders", role: "status" });
  document.body.append(root);
  const draw = () => {
    const said = [...hudDeclarations.values()].filter(({ declaration }) => !declaration.isEmpty);
    const chips = said.map(({ figure, declaration }) => {
      const clear = () => {
        declaration.all = {};
        announceChange();
      };
      return element(
        "p",
        {},
        element("strong", {}, figureName(figure)),
        inWords(figure, declaration.all).join(", "),
        button("×", clear, { ariaLabel: localize("Declare.Clear") }),
      );
    });
    redraw(root, [imageQuestion(), ...chips]);
  };
  declarations.addEventListener("change", draw);
  Hooks.on("canvasReady", draw);
  draw();
}
