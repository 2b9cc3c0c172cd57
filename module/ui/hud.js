// Heft on the token HUD: declarations for those who skip the dialog, and the creature's marks.

import { adapter } from "../adapter.js";
import { localize } from "../foundry/text.js";
import { tokenName } from "../foundry/token-names.js";
import { hudOptions } from "../roller/choices.js";
import { announceChange, declarations, hudDeclaration } from "../roller/declarations.js";
import { braceIcons } from "./brace.js";
import { declarationControls, stakesInWords } from "./declare.js";
import { element, redraw, toggle } from "./element.js";
import { markControls } from "./marks.js";

/**
 * @param {DeclarationOptions} declarable
 * @param {import("../roller/declarations.js").Declaration} declaration
 */
function commitIcons(declarable, declaration) {
  return (declarable.stakes ?? []).map((stakes) => {
    const pressed = declaration.all.commit === stakes.share;
    const commit = () => {
      declaration.set(null, { commit: pressed ? 0 : stakes.share });
      announceChange();
    };
    const title = `${localize("Declare.Title")}: ${stakesInWords(stakes)}`;
    return toggle(`${stakes.share}%`, pressed, commit, { className: "control-icon", title });
  });
}

/**
 * @param {SystemData} hud
 * @param {HTMLElement | JQuery} html  jQuery in Foundry 12.
 */
export function drawHud(hud, html) {
  const { actor, document: token } = hud.object;
  const declarable = hudOptions(actor);
  const column = (html instanceof HTMLElement ? html : html[0])?.querySelector(".col.left");
  if (!declarable || !column) return;
  const figure = { actor, token };
  const quick = element("div", { className: "heft-hud" });
  // A popover is drawn outside the HUD, which scales with the map and may be at the screen's edge.
  const palette = element("div", { className: "heft-palette", popover: "auto" });
  const more = { type: "button", className: "control-icon", title: localize("Declare.More") };
  const opener = element("button", more, "Heft");
  opener.popoverTargetElement = palette;
  /** @type {HTMLElement | undefined} */
  let marks;

  const draw = () => {
    // Looked up each time, since a new turn replaces it.
    const declaration = hudDeclaration(figure);
    const braces = braceIcons(declarable, declaration, announceChange);
    // The palette holds only what concerns AC and hit points.
    redraw(quick, [...commitIcons(declarable, declaration), ...braces, !!adapter.wounds && opener]);
    if (!marks) return;
    const controls = declarationControls(figure, declaration, { onChange: announceChange });
    redraw(palette, [element("header", {}, tokenName(token)), controls, marks]);
  };
  opener.addEventListener("click", () => {
    marks = markControls(actor);
    draw();
  });
  // A macro, a roll or a new turn can change the declaration while the HUD is open.
  const follow = () =>
    quick.isConnected ? draw() : declarations.removeEventListener("change", follow);
  declarations.addEventListener("change", follow);
  draw();
  column.append(quick, palette);
}
