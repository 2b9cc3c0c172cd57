// Changes the system's cards as they are drawn, so that none shows a figure that no longer holds.

import { mayRead } from "../../claims.js";
import { localize } from "../../foundry/text.js";
import { element } from "../../ui/element.js";
import { IMPACT, INJURY_BUTTON } from "./cards.js";
import { mayInjure } from "./injury.js";

// As in "Attacker strikes for 3d6+5 impact."
const FORMULA = / for \S+ impact/;

/** @param {string} text */
const remark = (text) => element("p", { className: "heft-returned heft-remark" }, text);

/**
 * Whether Heft's verdict on a block differs from the system's.
 * @param {ChatMessage.Implementation} message
 */
export function overrulesBreakage({ flags: { heft } }) {
  const verdict = heft?.amended?.broken;
  return Boolean(verdict) && verdict !== (heft?.stamp?.attack.blow.block?.broke ?? "neither");
}

/**
 * @param {HTMLElement} html
 * @param {string | null} formula
 * @param {(string | Node)[]} impact
 */
function drawImpact(html, formula, ...impact) {
  html.querySelector(IMPACT)?.replaceChildren(...impact);
  const result = html.querySelector(".result-desc");
  const words = formula ? ` for ${formula} impact` : "";
  result?.replaceChildren(String(result.textContent).replace(FORMULA, words));
}

/**
 * @param {ChatMessage.Implementation} message
 * @param {HTMLElement} html
 */
function drawInjuryButton(message, html) {
  const button = html.querySelector(INJURY_BUTTON);
  if (!(button instanceof HTMLButtonElement)) return;
  button.disabled = !mayInjure(message);
  button.dataset.impact = String(message.flags.heft?.amended?.impact ?? "");
  if (message.flags.heft?.used) button.textContent = localize("Harn.Injured");
}

/**
 * @param {ChatMessage.Implementation} message
 * @param {HTMLElement} html
 */
export function drawTaken(message, html) {
  const { amended, stamp } = message.flags.heft ?? {};
  drawInjuryButton(message, html);
  if (!amended || amended.state === "held") {
    drawImpact(html, null, localize(amended ? "Harn.Held" : "Harn.Pending"));
  } else if (amended.state === "amended") {
    const { formula, sum, impact } = amended;
    const total = element("strong", {}, String(impact));
    if (formula && mayRead(message)) drawImpact(html, formula, sum ? `${sum} = ` : "", total);
    else drawImpact(html, null, localize("Harn.Secret"));
  }
  // One stumble is one roll, even if the combat table calls for it too.
  for (const button of amended?.stumbled ? html.querySelectorAll("[data-action=stumble]") : []) {
    if (stamp?.attacker.endsWith(`.${button.getAttribute("data-token-id")}`)) button.remove();
  }
  if (!overrulesBreakage(message)) return;
  for (const verdict of html.querySelectorAll(".weapon-broke")) verdict.remove();
  html.querySelector(".result-desc")?.after(remark(localize("Harn.Overruled")));
}

/**
 * An attack card shows its brace, and a breakage card drops a verdict that Heft has overruled.
 * @param {ChatMessage.Implementation} message
 * @param {HTMLElement} html
 */
export function drawRelated(message, html) {
  const { brace, overruled } = message.flags.heft ?? {};
  const card = html.querySelector(".hm3.chat-card");
  if (brace === "lean" || brace === "hold") {
    card?.querySelector(".card-buttons")?.before(remark(localize(`Brace.${brace}`)));
  }
  if (overruled) card?.lastElementChild?.replaceChildren(remark(localize("Harn.Overruled")));
}
