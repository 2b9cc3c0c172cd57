// Heft on the token HUD: declarations for those who skip the dialog, and the creature's marks.

import { adapter } from "../adapter.js";
import { declarationOptions } from "../foundry/settings.js";
import { localize } from "../foundry/text.js";
import { tokenName } from "../foundry/token-names.js";
import { announceChange, hudDeclaration } from "../roller/declarations.js";
import { braceIcons } from "./brace.js";
import { declarationControls, stakesInWords } from "./declare.js";
import { element, redraw, toggle } from "./element.js";
import { markControls } from "./marks.js";

/**
 * @param {SystemData} hud
 * @param {HTMLElement | JQuery} html  jQuery in Foundry 12.
 */
export function drawHud(hud, html) {
  const { actor, document: token } = hud.object;
  const declarable = actor && adapter.describes(actor) && declarationOptions(actor);
  const column = (html instanceof HTMLElement ? html : html[0])?.querySelector(".col.left");
  if (!declarable || !column) return;
  const figure = { actor, token };
  const declaration = hudDeclaration(figure);
  const quick = element("div", { className: "heft-hud" });
  // A popover is drawn outside the HUD, which scales with the map and may be at the screen's edge.
  const palette = element("div", { className: "heft-palette", popover: "auto" });
  const more = { type: "button", className: "control-icon", title: localize("Declare.More") };
  const opener = element("button", more, "Heft");
  opener.popoverTargetElement = palette;

  const changed = () => {
    announceChange();
    draw();
  };
  const draw = () => {
    const shares = (declarable.stakes ?? []).map((/** @type {SystemData} */ stakes) => {
      const pressed = declaration.all.commit === stakes.share;
      const commit = () => {
        declaration.set(null, { commit: pressed ? 0 : stakes.share });
        changed();
      };
      const title = `${localize("Declare.Title")}: ${stakesInWords(stakes)}`;
      return toggle(`${stakes.share}%`, pressed, commit, { className: "control-icon", title });
    });
    // The palette holds only what concerns AC and hit points.
    const extras = adapter.wounds ? opener : null;
    redraw(quick, [...shares, ...braceIcons(declarable, declaration, changed), extras]);
  };
  opener.addEventListener("click", () =>
    redraw(palette, [
      element("header", {}, tokenName(token)),
      declarationControls(figure, declaration, { onChange: changed }),
      markControls(actor),
    ]),
  );
  draw();
  column.append(quick, palette);
}
