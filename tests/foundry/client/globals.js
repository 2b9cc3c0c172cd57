// The names that Foundry puts on `window`, and the `foundry` namespace.

import { Application, ApplicationV2, Dialog, DialogV2 } from "./applications.js";
import { canvas, MeasuredTemplate, Token } from "./canvas.js";
import { Collection } from "./collection.js";
import { CONFIG, CONST, documents, terms } from "./config.js";
import * as fields from "./data/fields.js";
import { DataModel, TypeDataModel } from "./data/models.js";
import { randomUniform } from "./dice/die.js";
import { Roll } from "./dice/roll.js";
import { Document } from "./document.js";
import * as forms from "./forms.js";
import { game } from "./game.js";
import { Grid, Ray } from "./grid.js";
import { Hooks } from "./hooks.js";
import { ChatLog, notifications } from "./interface.js";
import { CompendiumCollection } from "./packs.js";
import * as placeholders from "./placeholders.js";
import { generation } from "./session.js";
import { ForcedDeletion } from "./source.js";
import { since, strict } from "./strict.js";
import * as handlebars from "./templates.js";
import { TextEditor } from "./text-editor.js";
import * as helpers from "./utils.js";
import { fromUuid, fromUuidSync, parseUuid } from "./uuids.js";

const { ActorSheet, DocumentSheet, DocumentSheetV2, FormApplication, FormDataExtended } = forms;
const { HandlebarsApplicationMixin, ItemSheet, sheetRegistry } = forms;
const { AudioHelper, DragDrop, SearchFilter, Tabs } = placeholders.globals;
const MersenneTwister = { random: randomUniform };
const sheetRegistries = { Actors: sheetRegistry, Items: sheetRegistry };

/** Makes each level of nested plain objects strict, under its full name. */
function namespace(name, members) {
  const nested = Object.entries(members).map(([key, value]) => [
    key,
    Object.getPrototypeOf(value) === Object.prototype ? namespace(`${name}.${key}`, value) : value,
  ]);
  return strict(name, Object.fromEntries(nested));
}

const foundry = namespace("foundry", {
  utils: { ...helpers, Collection, fromUuid, fromUuidSync, parseUuid },
  abstract: { DataModel, Document, TypeDataModel },
  audio: { AudioHelper },
  data: { fields: { ...fields }, CalendarData: placeholders.CalendarData },
  dice: { Roll, terms, MersenneTwister },
  documents: { ...documents, collections: { ...sheetRegistries, CompendiumCollection } },
  grid: { SquareGrid: Grid },
  applications: {
    api: { ApplicationV2, DialogV2, DocumentSheetV2, HandlebarsApplicationMixin },
    apps: { DocumentSheetConfig: sheetRegistry },
    handlebars: { ...handlebars },
    hud: placeholders.hud,
    instances: new Map(),
    sheets: { journal: placeholders.journalSheets, ActiveEffectConfig: DocumentSheetV2 },
    sidebar: { tabs: placeholders.sidebar },
    ux: { DragDrop, FormDataExtended, SearchFilter, Tabs },
  },
  appv1: {
    api: { Application, Dialog, DocumentSheet, FormApplication },
    sheets: { ActorSheet, ItemSheet },
  },
  canvas: {
    Canvas: { layers: {} },
    geometry: { Ray },
    layers: placeholders.layers,
    perception: placeholders.perception,
    placeables: { MeasuredTemplate, Token },
  },
});
foundry.CONST = CONST;
foundry.applications.ux.TextEditor = Object.assign(TextEditor, { implementation: TextEditor });
since(13, foundry, "appv1");
since(13, foundry.applications, "handlebars", "hud", "sidebar", "ux");
since(13, foundry.documents, "collections");
since(13, foundry.utils, "escapeHTML", "fromUuid", "fromUuidSync");
if (canvas.tokens) since(13, canvas.tokens, "setTargets");

Object.assign(globalThis, documents, handlebars, placeholders.globals, sheetRegistries, {
  ...{ ActorSheet, Application, Dialog, DocumentSheet, FormApplication, ItemSheet },
  ...{ Collection, CompendiumCollection, FormDataExtended, MersenneTwister, Ray, Roll, TextEditor },
  ...{ CONFIG, CONST, MeasuredTemplate, Token, canvas, foundry, fromUuid, fromUuidSync, game },
  DocumentSheetConfig: sheetRegistry,
  Hooks: strict("Hooks", Hooks),
  ui: strict("ui", { notifications, chat: new ChatLog(), windows: {} }),
  getDocumentClass: (name) => CONFIG[name].documentClass,
});
// Until 14, the utilities were globals as well.
if (generation < 14) Object.assign(globalThis, helpers);
else globalThis._del = new ForcedDeletion();
