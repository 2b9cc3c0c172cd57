import { escaped } from "./html.js";

export const ATTACK_CARD = "systems/D35E/templates/chat/attack-roll.html";
export const DAMAGE_CARD = "systems/D35E/templates/chat/damage-description.html";

function applyButton(data, attack, card, action) {
  const dataset = {
    action,
    json: card.data,
    normaljson: card.normalDamage,
    value: card.value,
    roll: attack.attack.total,
    critroll: attack.critConfirm.total,
    natural: card.natural20,
    naturalcrit: card.natural20Crit,
    fumble: card.fumble,
    fumblecrit: card.fumbleCrit,
    enh: card.enh,
    material: card.material,
    alignment: card.alignment,
    incorporeal: card.incorporeal,
    nonlethal: data.nonLethal,
    touch: data.item.vsTouchAc,
    attacker: data.actor.id,
    attackertoken: data.tokenId,
  };
  const attributes = Object.entries(dataset).map(
    ([key, value]) => `data-${key}="${escaped(value)}"`,
  );
  const half = action.endsWith("Half") ? " half" : "";
  return `<button type="button" ${attributes.join(" ")}>${escaped(card.label)}${half}</button>`;
}

function attackBlock(data, attack) {
  const total = (shown, label, roll) =>
    shown
      ? `<div class="dice-roll">${escaped(label)} <b class="dice-total">${roll.total}</b></div>`
      : "";
  const buttons = (cards, actions) => {
    const html = cards.flatMap((card) =>
      actions.map((action) => applyButton(data, attack, card, action)),
    );
    return html.length ? `<div class="card-buttons">${html.join("")}</div>` : "";
  };
  const alternative = `<div class="flexrow">
    ${total(true, "Alternative damage", attack.altDamage)}${buttons(attack.altCards, ["applyDamage"])}
  </div>`;
  const critical = `<div class="toggle-box">
    ${total(true, "Confirmation", attack.critConfirm)}
    ${total(attack.hasDamage, "Critical damage", attack.critDamage)}
  </div>`;
  return `<div class="chat-attack">
    <div class="toggle-box">
      <div class="flexrow">
        ${total(attack.hasAttack, attack.label, attack.attack)}
        ${total(attack.hasDamage, "Damage", attack.damage)}
        ${attack.subDamage.map((arrow) => total(true, "Damage", arrow)).join("")}
        ${buttons(attack.cards, data.dc.isHalf ? ["applyDamage", "applyDamageHalf"] : ["applyDamage"])}
      </div>
      ${attack.hasAltDamage ? alternative : ""}
    </div>
    ${attack.hasCritConfirm ? critical : ""}
  </div>`;
}

function attackCard(data) {
  const token = data.tokenId ? `data-token-id="${data.tokenId}"` : "";
  return `<div class="D35E chat-card item-card" data-actor-id="${data.actor.id}"
      data-item-id="${data.item.id}" ${token}>
    <h3>${escaped(data.name)}</h3>
    ${data.attacks.map((attack) => attackBlock(data, attack)).join("")}
  </div>`;
}

function damageCard({ name, hit, damageData }) {
  const outcome = hit ? `takes ${damageData.damage + damageData.nonLethalDamage}` : "is missed";
  return `<div class="D35E chat-card damage-card">${escaped(name)} ${outcome}</div>`;
}

export const TEMPLATES = {
  [ATTACK_CARD]: attackCard,
  [DAMAGE_CARD]: damageCard,
};
