// The system's attack card: what it stores, its markup and its damage links.
import { ActorPF } from "./actor.js";
import { DamagePartModel } from "./damage-part.js";

const text = (value) => foundry.utils.escapeHTML(`${value ?? ""}`);
const when = (condition, html) => (condition ? html() : "");

export function cardSystem({ actor, item, action, shared }) {
  const stored = ({ attack, damage, critConfirm, critDamage }) => ({
    attack: attack?.toJSON() ?? null,
    damage: damage.rolls.map((roll) => roll.toJSON()),
    critConfirm: critConfirm?.toJSON() ?? null,
    critDamage: critDamage.rolls.map((roll) => roll.toJSON()),
  });
  return {
    actor: actor.uuid,
    item: { id: item.id },
    action: { id: action.id },
    combat: game.combat?.combatants.some((one) => one.actor === actor) ? game.combat.id : undefined,
    targets: shared.targets.map((token) => token.document.uuid),
    // Each attack resets the multiplier, so this is only the last attack's.
    config: { critMult: shared.rollData.critMult, nonlethal: action.nonlethal || undefined },
    rolls: { attacks: shared.chatAttacks.map(stored) },
  };
}

const inline = (roll) =>
  `<a class="inline-roll inline-result" data-tooltip="${text(roll.formula)}">${roll.total}</a>`;

function damageTotal(attack, damage, type) {
  const sign = attack.action.isHealing ? "-" : "";
  const link = (
    ratio,
    icon,
  ) => `<a class="inline-action" data-action="applyDamage" data-type="${type}"
    data-value="${sign}${Math.floor(damage.total * ratio)}" data-ratio="${ratio}"
    data-tags="${attack.nonlethal ? "nonlethal" : ""}"><i class="fa-solid fa-hammer" inert>${icon}</i></a>`;
  return `${damage.flavor} <a class="${type ? "" : "attack-damage total "}fake-inline-roll inline-result">${damage.total}</a>
    ${link(1, "+")} ${link(0.5, "½")}`;
}

function damageRows({ damage, critDamage, hasCritConfirm }) {
  const cells = (roll, kind, typesClass) =>
    roll
      ? `<td class="roll damage ${kind}">${inline(roll)}</td><td class="${typesClass}">${text(roll.options.damageType.join(", "))}</td>`
      : "<td></td><td></td>";
  const row = (_, index) => `<tr>${cells(damage.rolls[index], "normal", "damage-types")}
    ${when(hasCritConfirm, () => cells(critDamage.rolls[index], "critical", "damage-type"))}</tr>`;
  return Array.from({ length: Math.max(damage.rolls.length, critDamage.rolls.length) }, row).join(
    "",
  );
}

function attackTable(attack) {
  if (!attack.hasAttack) {
    const head = () =>
      `<tr><th class="attack-damage" colspan="2">${damageTotal(attack, attack.damage, "")}</th></tr>`;
    return when(
      attack.hasDamage,
      () => `<table><thead>${head()}</thead><tbody>${damageRows(attack)}</tbody></table>`,
    );
  }
  const threat = attack.hasCritConfirm;
  const total = (damage, type) =>
    `<th colspan="2" data-damage-type="${type}">${damageTotal(attack, damage, type)}</th>`;
  return `<table><thead>
      <tr><th class="attack-flavor" colspan="${threat ? 4 : 2}">${text(attack.label)}</th></tr>
      ${when(
        threat,
        () => `<tr><th class="attack-flavor alt" colspan="2">${text(attack.label)}</th>
        <th class="attack-flavor crit-confirm" colspan="2">${attack.critConfirm.options.flavor}</th></tr>`,
      )}
    </thead><tbody>
      <tr class="attack"><td colspan="${threat ? 2 : 4}" class="roll normal">${inline(attack.attack)}</td>
        ${when(threat, () => `<td colspan="2" class="roll critical">${inline(attack.critConfirm)}</td>`)}</tr>
      ${when(
        attack.hasDamage,
        () => `<tr class="damage">${total(attack.damage, "normal")}
        ${when(threat, () => total(attack.critDamage, "critical"))}</tr>${damageRows(attack)}`,
      )}
    </tbody></table>`;
}

export function cardHTML({ name, actor, item, action, tokenUuid, targets, attacks }) {
  const target = ({ uuid, token }) =>
    `<div class="target" data-uuid="${uuid}">${text(token.name)}</div>`;
  const ammo = ({ id, name: label }) =>
    `<div class="ammo group-container" data-ammo-id="${id}"><span class="name">${text(label)}</span></div>`;
  const block = (attack, index) =>
    `<div class="chat-attack" data-index="${index}">${attackTable(attack)}${when(attack.ammo, () => ammo(attack.ammo))}</div>`;
  return `<div class="pf1 chat-card item-card" data-actor-id="${actor.id}" data-item-id="${item.id}"
      ${when(tokenUuid, () => `data-token-uuid="${tokenUuid}"`)} data-action-id="${action.id}">
    <header class="card-header"><h3 class="item-name">${text(name)}</h3></header>
    ${when(targets.length, () => `<div class="attack-targets">${targets.map(target).join("")}</div>`)}
    ${attacks.map(block).join("")}
  </div>`;
}

function onButton(message, event) {
  event.preventDefault();
  const link = event.currentTarget;
  if (link.dataset.action !== "applyDamage") return;
  const attackIndex = Number(link.closest("[data-index]").dataset.index);
  const { damage, critDamage } = message.systemRolls.attacks[attackIndex];
  const isCritical = link.dataset.type === "critical";
  const instance = (roll) =>
    Object.assign(new DamagePartModel({ types: roll.options.damageType }), { value: roll.total });
  ActorPF.applyDamage(Number(link.dataset.value), {
    asNonlethal: link.dataset.tags === "nonlethal",
    critMult: isCritical ? message.system.config.critMult : 0,
    instances: [...damage, ...(isCritical ? critDamage : [])].map(instance),
    item: message.itemSource,
    action: message.actionSource,
    reference: message.uuid,
    element: link,
    interactive: true,
    event,
    message,
    attackIndex,
    isCritical,
  });
}

export class ChatMessagePF extends ChatMessage {
  get itemSource() {
    return this.system.item
      ? ChatMessage.getSpeakerActor(this.speaker)?.items.get(this.system.item.id)
      : null;
  }

  get actionSource() {
    return this.system.action ? this.itemSource?.actions.get(this.system.action.id) : null;
  }

  get targets() {
    return (this.system.targets ?? []).map((uuid) => fromUuidSync(uuid)?.object).filter(Boolean);
  }

  get systemRolls() {
    const live = (data) => (Array.isArray(data) ? data.map(live) : data && Roll.fromData(data));
    const attack = (stored) =>
      Object.fromEntries(Object.entries(stored).map(([key, data]) => [key, live(data)]));
    return { attacks: this.system.rolls?.attacks.map(attack) };
  }

  async renderHTML(options) {
    const html = await super.renderHTML(options);
    if (this.type === "action") html.classList.add("action-card", "pf1");
    // The system listens on every message, other modules' too.
    for (const control of html.querySelectorAll("button[data-action], a[data-action]")) {
      control.addEventListener("click", (event) => onButton(this, event));
    }
    return html;
  }
}
