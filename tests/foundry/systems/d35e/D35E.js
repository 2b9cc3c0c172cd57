import { ActorPF } from "./module/actor/entity.js";
import { ActorDamageHelper } from "./module/actor/helpers/actorDamageHelper.js";
import { ActiveEffectD35E } from "./module/ae/entity.js";
import { buildCache } from "./module/cache.js";
import { CombatD35E } from "./module/combat/combat.js";
import { D35E } from "./module/config.js";
import { onChatCardClick } from "./module/item/chat/chatAction.js";
import { Item35E } from "./module/item/entity.js";
import { sizeNaturalRoll, sizeRoll } from "./module/lib.js";
import { ChatMessagePF } from "./module/sidebar/chat-message.js";

const SETTINGS = {
  units: "imperial",
  autoScaleAttacksBab: true,
  allowPlayersApplyActions: false,
};

Hooks.once("init", () => {
  game.D35E = { ActorDamageHelper, rollPreProcess: { sizeRoll, sizeNaturalRoll } };
  CONFIG.D35E = D35E;
  CONFIG.Actor.documentClass = ActorPF;
  CONFIG.Item.documentClass = Item35E;
  CONFIG.ActiveEffect.documentClass = ActiveEffectD35E;
  CONFIG.ChatMessage.documentClass = ChatMessagePF;
  CONFIG.Combat.documentClass = CombatD35E;
  CONFIG.statusEffects = Object.entries(D35E.conditions).map(([id, name]) => ({
    id,
    name,
    img: "",
  }));
  for (const [key, value] of Object.entries(SETTINGS)) {
    game.settings.register("D35E", key, {
      scope: "world",
      type: value.constructor,
      default: value,
    });
  }
});

Hooks.once("ready", async () => {
  await buildCache();
  game.D35E.cacheReady = true;
});

Hooks.on("renderChatLog", (_app, html) => $(html)[0].addEventListener("click", onChatCardClick));
