// `CONFIG` and `CONST`.

import { Actor, Item } from "./actors.js";
import { MeasuredTemplate, Token, testCollision } from "./canvas.js";
import { Combat, Combatant } from "./combat.js";
import { DiceTerm, Die, FateDie, randomUniform } from "./dice/die.js";
import { Roll } from "./dice/roll.js";
import * as otherTerms from "./dice/terms.js";
import { OWNERSHIP } from "./document.js";
import { ActiveEffect, EFFECT_MODES } from "./effects.js";
import { GRID_DIAGONALS, GRID_TYPES } from "./grid.js";
import { JournalEntry, JournalEntryPage } from "./journal.js";
import { ChatMessage, ROLL_MODES } from "./messages.js";
import * as placeholders from "./placeholders.js";
import { Level, MeasuredTemplateDocument, RegionDocument, Scene, WallDocument } from "./scenes.js";
import { generation } from "./session.js";
import { Setting } from "./settings.js";
import { strict } from "./strict.js";
import { TokenDocument } from "./tokens.js";
import { USER_ROLES, User } from "./users.js";

export const documents = {
  ...{ ActiveEffect, Actor, ChatMessage, Combat, Combatant, Item },
  ...{ Level, MeasuredTemplateDocument, RegionDocument, Scene, WallDocument },
  ...{ JournalEntry, JournalEntryPage, Setting, TokenDocument, User },
};
const { asRoll: _, ...termClasses } = otherTerms;
export const terms = { ...termClasses, DiceTerm, Die, FateDie };

const modeLabel = (mode) => (generation >= 13 ? { label: mode } : mode);

let statusEffects;
export const CONFIG = strict("CONFIG", {
  ...placeholders.config,
  time: { roundTime: 0, turnTime: 0, earthCalendarConfig: placeholders.earthCalendarConfig },
  specialStatusEffects: { DEFEATED: "dead" },
  sounds: { dice: "sounds/dice.wav" },
  TextEditor: { enrichers: [] },
  Dice: strict("CONFIG.Dice", {
    rolls: [Roll],
    terms: { d: Die },
    termTypes: { ...terms },
    functions: {},
    rollModes: Object.fromEntries(Object.values(ROLL_MODES).map((one) => [one, modeLabel(one)])),
    fulfillment: { methods: { manual: { interactive: true }, mersenne: { interactive: false } } },
    randomUniform,
  }),
  Canvas: strict("CONFIG.Canvas", {
    ...placeholders.canvasConfig,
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
  const config = { documentClass, dataModels: {}, typeLabels: {}, compendiumIndexFields: [] };
  CONFIG[documentName] = strict(`CONFIG.${documentName}`, config);
}
CONFIG.Combat.initiative = { formula: null, decimals: 2 };
Object.assign(CONFIG.Token, {
  objectClass: Token,
  rulerClass: placeholders.TokenRuler,
  movement: { actions: { climb: {}, crawl: {}, jump: {}, walk: {} } },
});
Object.assign(CONFIG.MeasuredTemplate, {
  objectClass: MeasuredTemplate,
  defaults: { angle: 53.13, width: 1 },
  types: { circle: "Circle", cone: "Cone", rect: "Rectangle", ray: "Ray" },
});

const CHAT_MESSAGE_STYLES = { OTHER: 0, OOC: 1, IC: 2, EMOTE: 3 };

export const CONST = strict("CONST", {
  ACTIVE_EFFECT_MODES: EFFECT_MODES,
  BASE_DOCUMENT_TYPE: "base",
  DICE_ROLL_MODES: ROLL_MODES,
  DOCUMENT_OWNERSHIP_LEVELS: OWNERSHIP,
  JOURNAL_ENTRY_PAGE_FORMATS: { HTML: 1, MARKDOWN: 2 },
  SORT_INTEGER_DENSITY: 100000,
  TEXT_ANCHOR_POINTS: { CENTER: 0, BOTTOM: 1, TOP: 2, LEFT: 3, RIGHT: 4 },
  TOKEN_DISPLAY_MODES: { NONE: 0, CONTROL: 10, OWNER_HOVER: 20, HOVER: 30, OWNER: 40, ALWAYS: 50 },
  TOKEN_DISPOSITIONS: { SECRET: -2, HOSTILE: -1, NEUTRAL: 0, FRIENDLY: 1 },
  ...{ CHAT_MESSAGE_STYLES, GRID_DIAGONALS, GRID_TYPES, USER_ROLES },
  ...(generation < 14 && { CHAT_MESSAGE_TYPES: { ...CHAT_MESSAGE_STYLES, ROLL: 0, WHISPER: 0 } }),
});
