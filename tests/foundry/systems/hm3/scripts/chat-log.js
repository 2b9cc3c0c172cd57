// Who sees a card's buttons, and the one listener that serves them all.
import * as macros from "./macros.js";

const tokenOf = (id) => canvas.tokens.get(id);
const rollerOf = ({ actorId, tokenId }) =>
  actorId ? game.actors.get(actorId) : tokenId && tokenOf(tokenId).actor;
const fighters = (data) => [data.atkTokenId, data.defTokenId];
const blow = (data) => [data.weapon, data.effAml, data.aim, data.aspect, data.impactMod];

const ACTIONS = {
  dodge: (data) => macros.dodgeResume(...fighters(data), data.weaponType, ...blow(data)),
  block: (data) => macros.blockResume(...fighters(data), data.weaponType, ...blow(data)),
  ignore: (data) => macros.ignoreResume(...fighters(data), data.weaponType, ...blow(data)),
  counterstrike: (data) => macros.meleeCounterstrikeResume(...fighters(data), ...blow(data)),
  "dta-attack": (data) => macros.weaponAttack(null, false, tokenOf(data.atkTokenId), true),
  stumble: (data) => macros.stumbleRoll(false, rollerOf(data)),
  fumble: (data) => macros.fumbleRoll(false, rollerOf(data)),
  shock: (data) => macros.shockRoll(false, rollerOf(data)),
  injury: ({ tokenId, atkTokenId: attackerId, attackWeapon, impact, aspect, aim }) => {
    const { actor } = tokenOf(tokenId);
    const rollData = { items: actor.items, impact, aspect, aim, tokenId, attackerId, attackWeapon };
    return macros.injuryRoll(actor, rollData);
  },
};

/** Serves any `.card-buttons button`, in any card. A button is never spent. */
export function onChatClick(event) {
  const button = event.target.closest(".card-buttons button");
  if (!button) return;
  event.preventDefault();
  const data = button.dataset;
  // Tokens are sought on the scene that the clicker views.
  const missing = [data.tokenId, ...fighters(data)].find((id) => id && !tokenOf(id));
  if (missing) console.warn(`hm3: no token ${missing} on this scene`);
  else ACTIONS[data.action]?.(data);
  button.disabled = false;
}

/** A player sees a button only by owning the world actor that it names. */
export function hideForeignButtons(message) {
  if (game.user.isGM) return;
  for (const button of message.querySelectorAll(".hm3.chat-card button[data-action]")) {
    if (!game.actors.get(button.dataset.visibleActorId)?.isOwner) button.style.display = "none";
  }
}
