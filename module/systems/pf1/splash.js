// A splash weapon's card. Heft takes the system's damage links off it, so the GM needs another way.

import { adapter } from "../../adapter.js";
import { applyHits } from "../../effects/effects.js";
import { localize, messageOf, notify } from "../../foundry/text.js";
import { describe } from "../../gm/facts.js";
import { link } from "../../gm/link.js";
import { button, element } from "../../ui/element.js";

/**
 * @param {string} name
 * @param {HitEffect | null} hit  Null if the server cannot tell what lands.
 */
async function deal(name, hit) {
  if (!hit) return notify("warn", localize("Card.SplashUnknown", { name }));
  const id = foundry.utils.randomID();
  const receipt = (await applyHits([{ ...hit, id, key: id }]))[id];
  if (receipt?.status !== "done") return notify("error", `${name}: ${receipt?.reason}`);
  const damage = hit.lethal + Number(hit.nonlethal);
  notify("info", localize("Card.SplashLanded", { name, damage }));
}

/**
 * Like the system's own links, this hits the selected tokens and keeps no record.
 * @param {ChatMessage.Implementation} message
 * @param {number} amount
 */
async function splashSelected(message, amount) {
  const selected = (canvas.tokens?.controlled ?? []).flatMap(({ actor, document: token }) =>
    actor && adapter.describes(actor) ? [{ actor, token }] : [],
  );
  if (!(Number.isInteger(amount) && amount > 0 && selected.length))
    return notify("warn", localize("Card.SplashNeeds"));
  const attack = await adapter.attack(message, message.getFlag("heft", "stamp"));
  const targets = await Promise.all(selected.map((figure) => describe(figure, false)));
  const { hits } = await link.call("splash", { attack, amount, targets });
  for (const [index, { name }] of targets.entries()) await deal(name, hits[index]);
}

/**
 * Says that the splash is the GM's, and gives the GM a box for it.
 * @param {ChatMessage.Implementation} message
 */
export function splashControls(message) {
  const note = element("small", {}, localize("Card.Splash"));
  if (!game.user.isGM) return element("p", { className: "heft-splash heft-remark" }, note);
  const ariaLabel = localize("Card.SplashDamage");
  const box = element("input", { type: "number", min: 1, placeholder: ariaLabel, ariaLabel });
  Object.assign(box.style, { flex: "1", minWidth: "0" });
  const apply = button(localize("Card.SplashApply"), () =>
    splashSelected(message, box.valueAsNumber).catch((error) => notify("error", messageOf(error))),
  );
  const row = element("div", { className: "heft-row" }, box, apply);
  return element("div", { className: "heft-splash heft-declare" }, note, row);
}
