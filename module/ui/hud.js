// Heft on the token HUD: declarations for those who skip the dialog, and the GM's marks.

import { adapter } from "../adapter.js";
import { declarationOptions } from "../foundry/settings.js";
import { localize, messageOf, notify } from "../foundry/text.js";
import { link } from "../gm/link.js";
import { announceChange, hudDeclaration } from "../roller/declarations.js";
import { braceIcons } from "./brace.js";
import { declarationControls, stakesInWords } from "./declare.js";
import { button, element, redraw, toggle } from "./element.js";

/**
 * What the sheet does not know of a creature. The server keeps it, so players cannot read it.
 * @param {Actor.Implementation} actor
 */
function marksOf(actor) {
  const root = element("div", { className: "heft-declare heft-marks" });
  const mark = (values = {}) =>
    link
      .call("marks", { creature: actor.uuid, values })
      .then(({ marks }) => draw(marks))
      .catch((error) => notify("warn", messageOf(error)));

  /** @param {{miss_chance: number | null, images: number | null, crit_immune: boolean | null}} marks */
  const draw = ({ miss_chance: chance, images, crit_immune: immune }) => {
    const count = images ?? 0;
    const chances = [20, 50].map((percent) =>
      toggle(`${percent}%`, chance === percent, () =>
        mark({ miss_chance: chance === percent ? 0 : percent }),
      ),
    );
    const label = (/** @type {string} */ key) => element("span", {}, localize(`Marks.${key}`));
    const row = { className: "heft-row heft-attack" };
    redraw(root, [
      element("div", row, label("MissChance"), ...chances),
      element(
        "div",
        row,
        label("Images"),
        button("−", () => mark({ images: count - 1 }), {
          ariaLabel: localize("Marks.Fewer"),
          disabled: !count,
        }),
        element("output", {}, String(count)),
        button("+", () => mark({ images: count + 1 }), { ariaLabel: localize("Marks.More") }),
      ),
      toggle(localize("Marks.CritImmune"), immune === true, () =>
        mark({ crit_immune: immune ? null : true }),
      ),
    ]);
  };
  void mark();
  return root;
}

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
      element("header", {}, token.name),
      declarationControls(figure, declaration, { onChange: changed }),
      link.connected && adapter.wounds ? marksOf(actor) : null,
    ]),
  );
  draw();
  column.append(quick, palette);
}
