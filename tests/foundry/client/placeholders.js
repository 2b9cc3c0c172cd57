// What a game system extends, patches or fills in as it starts, and no attack goes through:
// vision, painting, the sidebar, journal sheets, tours and the calendar. None of it does anything.

import { Application, ApplicationV2 } from "./applications.js";
import { DocumentSheet, DocumentSheetV2 } from "./forms.js";
import { Rectangle } from "./grid.js";

const nothing = () => {};

/** Empty subclasses of `Base`, by name. */
function classes(names, Base = class {}) {
  const named = (name) => ({ [name]: class extends Base {} })[name];
  return Object.fromEntries(names.split(" ").map((name) => [name, named(name)]));
}

class Configured {
  constructor(data = {}) {
    Object.assign(this, data);
  }
  toObject() {
    return { ...this };
  }
}

class DetectionMode extends Configured {
  static BASIC_MODE_ID = "basicSight";
  static DETECTION_TYPES = { SIGHT: 0, SOUND: 1, MOVE: 2, OTHER: 3 };
}

class VisionMode extends Configured {
  static LIGHTING_LEVELS = { DARKNESS: -2, HALFDARK: -1, UNLIT: 0, DIM: 1, BRIGHT: 2 };
}

class Color extends Number {
  static from(value) {
    return new Color(typeof value === "string" ? value.replace("#", "0x") : value);
  }
  multiply() {
    return this;
  }
}

class Tour extends Configured {
  static async fromJSON() {
    return new Tour();
  }
}

export const perception = {
  DetectionMode,
  VisionMode,
  ...classes("DetectionModeInvisibility DetectionModeTremor", DetectionMode),
};
export const layers = classes("InteractionLayer PlaceablesLayer TemplateLayer");
export const sidebar = classes(
  "CombatTracker CompendiumDirectory ItemDirectory Settings",
  ApplicationV2,
);
export const hud = classes("TokenHUD", ApplicationV2);
export const journalSheets = classes("JournalEntryPageProseMirrorSheet", DocumentSheetV2);
export const { AmbientLight, CalendarData, TokenRuler } = classes(
  "AmbientLight CalendarData TokenRuler",
);

/** The ones that are still globals in Foundry 13. */
export const globals = {
  ...perception,
  ...layers,
  ...sidebar,
  ...hud,
  ...classes("ActiveEffectConfig JournalTextPageSheet", DocumentSheet),
  ...classes("ImagePopout Sidebar", Application),
  ...classes("Folder Macro RollTable"),
  ...classes("DragDrop KeyboardManager SearchFilter Tabs"),
  Color,
  Tour,
  AmbientLight,
  showdown: { ...classes("Converter"), extension: nothing },
  AudioHelper: { play: nothing },
  PIXI: { ...classes("Circle Container DisplayObject Graphics Point Polygon"), Rectangle },
};

export const config = {
  AmbientLight: { objectClass: AmbientLight },
  TinyMCE: { style_formats: [{ items: [] }] },
  compendium: { uuidRedirects: {} },
  debug: {},
  fontDefinitions: {},
  ui: { combat: sidebar.CombatTracker, items: sidebar.ItemDirectory, settings: sidebar.Settings },
};

export const canvasConfig = {
  layers: { templates: {} },
  detectionModes: {},
  visionModes: {
    darkvision: new VisionMode({ lighting: { levels: {} }, vision: { defaults: {} } }),
  },
};

export const earthCalendarConfig = { years: {}, months: { values: [] }, days: { values: [] } };
