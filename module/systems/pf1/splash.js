// A splash weapon's card. Heft takes the system's damage links off it, so the GM needs another way.

import { localize, messageOf, notify } from "../../foundry/text.js";
import { button, element } from "../../ui/element.js";
import { describes } from "../shared/d20.js";
import { reduce } from "./wounds.js";

/**
 * Like the system's own links, this hits the selected tokens and keeps no record.
 * @param {number} amount
 * @param {string[]} types
 */
async function splashSelected(amount, types) {
  const selected = (canvas.tokens?.controlled ?? []).flatMap(({ actor, name }) =>
    actor && describes(actor) ? [{ actor, name }] : [],
  );
  if (!(Number.isInteger(amount) && amount > 0 && selected.length))
    return notify("warn", localize("Card.SplashNeeds"));
  for (const { actor, name } of selected) {
    const { through, apply } = reduce(actor, [{ amount, types }]);
    await apply();
    notify("info", localize("Card.SplashLanded", { name, damage: through }));
  }
}

/**
 * Says that the splash is the GM's, and gives the GM a box for it.
 * @param {string[]} types  Its damage types.
 */
export function splashControls(types) {
  const note = element("small", {}, localize("Card.Splash"));
  if (!game.user.isGM) return element("p", { className: "heft-splash heft-remark" }, note);
  const ariaLabel = localize("Card.SplashDamage");
  const box = element("input", { type: "number", min: 1, placeholder: ariaLabel, ariaLabel });
  Object.assign(box.style, { flex: "1", minWidth: "0" });
  const apply = button(localize("Card.SplashApply"), () =>
    splashSelected(box.valueAsNumber, types).catch((error) => notify("error", messageOf(error))),
  );
  const row = element("div", { className: "heft-row" }, box, apply);
  return element("div", { className: "heft-splash heft-declare" }, note, row);
}
