// The names that Foundry puts on `window`.

import { Actor, Item } from "./actors.js";
import { Application, ApplicationV2, Dialog, DialogV2 } from "./applications.js";
import { canvas, Token, testCollision } from "./canvas.js";
import { Collection } from "./collection.js";
import { Combat, Combatant } from "./combat.js";
import { fromUuidSync } from "./database.js";
import { Document, OWNERSHIP } from "./document.js";
import { ActiveEffect, EFFECT_MODES } from "./effects.js";
import { ForcedDeletion } from "./fields.js";
import { game } from "./game.js";
import { GRID_DIAGONALS, GRID_TYPES } from "./grid.js";
import { Hooks } from "./hooks.js";
import { ChatLog, notifications } from "./interface.js";
import { ChatMessage, ROLL_MODES } from "./messages.js";
import { Roll } from "./roll.js";
import { Scene, TokenDocument, WallDocument } from "./scenes.js";
import { generation } from "./session.js";
import { Setting } from "./settings.js";
import { since, strict } from "./strict.js";
import * as diceTerms from "./terms.js";
import { USER_ROLES, User } from "./users.js";
import * as helpers from "./utils.js";

const documents = {
  ...{ ActiveEffect, Actor, ChatMessage, Combat, Combatant, Item },
  ...{ Scene, Setting, TokenDocument, User, WallDocument },
};
const { scriptDice: _, ...terms } = diceTerms;
const fromUuid = async (uuid) => fromUuidSync(uuid);

let statusEffects;
const CONFIG = strict("CONFIG", {
  time: { roundTime: 0, turnTime: 0 },
  specialStatusEffects: { DEFEATED: "dead" },
  sounds: { dice: "sounds/dice.wav" },
  Dice: strict("CONFIG.Dice", {
    rolls: [Roll],
    terms: { d: terms.Die },
    termTypes: { ...terms },
    functions: {},
  }),
  Canvas: strict("CONFIG.Canvas", {
    polygonBackends: { move: strict("polygonBackends.move", { testCollision }) },
  }),
  get statusEffects() {
    return statusEffects;
  },
  set statusEffects(list) {
    statusEffects = list;
    if (generation >= 14) for (const status of list) list[status.id] = status;
  },
});
CONFIG.statusEffects = ["dead", "unconscious", "prone"].map((id) => ({ id, name: id, img: "" }));
for (const documentClass of Object.values(documents)) {
  const { documentName } = documentClass;
  CONFIG[documentName] = strict(`CONFIG.${documentName}`, { documentClass });
}

const CONST = strict("CONST", {
  ACTIVE_EFFECT_MODES: EFFECT_MODES,
  CHAT_MESSAGE_STYLES: { OTHER: 0, OOC: 1, IC: 2, EMOTE: 3 },
  DICE_ROLL_MODES: ROLL_MODES,
  DOCUMENT_OWNERSHIP_LEVELS: OWNERSHIP,
  TOKEN_DISPLAY_MODES: { NONE: 0, CONTROL: 10, OWNER_HOVER: 20, HOVER: 30, OWNER: 40, ALWAYS: 50 },
  TOKEN_DISPOSITIONS: { SECRET: -2, HOSTILE: -1, NEUTRAL: 0, FRIENDLY: 1 },
  ...{ GRID_DIAGONALS, GRID_TYPES, USER_ROLES },
});

const utils = strict("foundry.utils", { ...helpers, Collection, fromUuid, fromUuidSync });
since(13, utils, "escapeHTML", "fromUuid", "fromUuidSync");
const foundry = strict("foundry", {
  utils,
  CONST,
  abstract: strict("foundry.abstract", { Document }),
  dice: strict("foundry.dice", { Roll, terms: strict("foundry.dice.terms", terms) }),
  applications: strict("foundry.applications", {
    api: strict("foundry.applications.api", { ApplicationV2, DialogV2 }),
  }),
  appv1: strict("foundry.appv1", { api: strict("foundry.appv1.api", { Application, Dialog }) }),
});
since(13, foundry, "appv1");
if (canvas.tokens) since(13, canvas.tokens, "setTargets");

Object.assign(globalThis, documents, {
  ...{ Application, CONFIG, CONST, Collection, Dialog, Roll, Token },
  ...{ canvas, foundry, fromUuid, fromUuidSync, game },
  Hooks: strict("Hooks", Hooks),
  ui: strict("ui", { notifications, chat: new ChatLog() }),
  getDocumentClass: (name) => CONFIG[name].documentClass,
});
if (generation >= 14) globalThis._del = new ForcedDeletion();
