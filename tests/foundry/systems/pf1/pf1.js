// The entry point: the `pf1` global, and the classes that replace Foundry's.
import { ItemAction } from "./action.js";
import { ActionUse } from "./action-use.js";
import { ActorBasePF, ActorPF } from "./actor.js";
import { AttackDialog, redrawDialogsOf } from "./attack-dialog.js";
import { ChatMessagePF } from "./card.js";
import { CONDITIONS, config, titled } from "./config.js";
import { DamagePartModel } from "./damage-part.js";
import { D20RollPF, DamageRoll, FunctionTermPF, functions, RollPF } from "./dice.js";
import { actionDamage, simplify } from "./formula.js";
import { ItemPF } from "./item.js";
import {
  convertDistance,
  convertWeight,
  getDistanceSystem,
  getWeightSystem,
  registerSettings,
} from "./settings.js";
import { sizeRoll } from "./size-roll.js";
import { AbilityTemplate } from "./template-placement.js";

globalThis.pf1 = {
  actionUse: { ActionUse },
  applications: { AttackDialog },
  canvas: { AbilityTemplate },
  components: { ItemAction },
  config,
  dice: { RollPF, D20RollPF, DamageRoll },
  documents: { actor: { ActorBasePF, ActorPF }, item: { ItemPF } },
  models: { action: { DamagePartModel } },
  utils: {
    convertDistance,
    convertWeight,
    getDistanceSystem,
    getWeightSystem,
    formula: { actionDamage, simplify },
    roll: { sizeRoll },
  },
};

Hooks.once("init", () => {
  // Foundry is given the base class, behind a proxy that builds each actor as its type's own.
  CONFIG.Actor.documentClasses = { character: ActorPF, npc: ActorPF };
  CONFIG.Actor.documentClass = new Proxy(ActorBasePF, {
    construct: (base, args) => new (CONFIG.Actor.documentClasses[args[0]?.type] ?? base)(...args),
  });
  CONFIG.Item.documentClass = ItemPF;
  CONFIG.ChatMessage.documentClass = ChatMessagePF;
  CONFIG.time.roundTime = 6;
  CONFIG.statusEffects = Object.keys(CONDITIONS).map((id) => ({ id, name: titled(id), img: "" }));
  CONFIG.Dice.rolls.unshift(RollPF, D20RollPF, DamageRoll);
  CONFIG.Dice.termTypes.FunctionTerm = FunctionTermPF;
  Object.assign(CONFIG.Dice.functions, functions);
  registerSettings();
});

for (const verb of ["create", "update", "delete"]) {
  for (const type of ["Actor", "Item", "ActiveEffect"]) Hooks.on(verb + type, redrawDialogsOf);
}
