// Settings, key bindings and the world clock, which is a setting too.

import { Collection } from "./collection.js";
import { DataModel } from "./data/models.js";
import { Document } from "./document.js";
import { expireEffects } from "./effects.js";
import { Hooks } from "./hooks.js";
import { generation, query, world } from "./session.js";
import { fail, readByRealPackage, strict } from "./strict.js";
import { deepClone } from "./utils.js";

const registered = new Map();
const stored = new Collection();

export class Setting extends Document {
  static documentName = "Setting";

  get value() {
    return JSON.parse(this._source.value);
  }
  _onCreate(_data, options, userId) {
    this._onUpdate({}, options, userId);
  }
  _onUpdate(_changed, options, userId) {
    if (this.user && this.user !== game.user.id) return;
    registered.get(this.key)?.onChange?.(this.value, options, userId);
  }
}

function configOf(namespace, key) {
  const config = registered.get(`${namespace}.${key}`);
  if (!config) throw new Error(`"${namespace}.${key}" is not a registered game setting`);
  return config;
}

const userOf = (config) => (config.scope === "user" ? game.userId : null);

function documentOf(config) {
  return stored.find(({ key, user }) => key === config.id && user === userOf(config));
}

export const settings = strict("game.settings", {
  settings: registered,
  menus: new Map(),
  storage: new Map([
    ["client", localStorage],
    ["world", stored],
  ]),

  register(namespace, key, config) {
    const id = `${namespace}.${key}`;
    if (config.scope === "user" && generation < 13) fail("Foundry 12 has no user scope");
    registered.set(id, { scope: "client", ...config, namespace, key, id });
  },
  registerMenu(namespace, key, config) {
    const kinds = [FormApplication, foundry.applications.api.ApplicationV2];
    if (!kinds.some((kind) => config.type?.prototype instanceof kind)) {
      throw new Error("A menu's type must be a FormApplication or ApplicationV2 subclass");
    }
    this.menus.set(`${namespace}.${key}`, config);
  },
  get(namespace, key) {
    // Foundry 14 deprecates this setting, but answers for it. Only a real package may rely on that.
    if (generation >= 14 && `${namespace}.${key}` === "core.rollMode" && readByRealPackage())
      return `${this.get("core", "messageMode").replace(/^ic$/, "public")}roll`;
    const config = configOf(namespace, key);
    const json =
      config.scope === "client"
        ? localStorage.getItem(config.id)
        : documentOf(config)?._source.value;
    if (config.type?.prototype instanceof DataModel)
      return new config.type(json ? JSON.parse(json) : deepClone(config.default));
    if (!json) return deepClone(config.default);
    return [String, Number, Boolean].includes(config.type)
      ? config.type(JSON.parse(json))
      : JSON.parse(json);
  },
  async set(namespace, key, value) {
    const config = configOf(namespace, key);
    const json = JSON.stringify(value);
    if (config.scope === "client") {
      localStorage.setItem(config.id, json);
      config.onChange?.(value);
      return value;
    }
    if (!game.ready)
      throw new Error("You may not set a World-level Setting before the Game is ready.");
    await (documentOf(config)?.update({ value: json }) ??
      Setting.create({ key: config.id, value: json, user: userOf(config) }));
    return value;
  },
});

let worldTime = Number(world.documents.settings.find(({ key }) => key === "core.time").value);

const serverClockOffset = world.serverTime - Date.now();

export const time = strict("game.time", {
  get worldTime() {
    return worldTime;
  },
  get serverTime() {
    return Date.now() + serverClockOffset;
  },
  advance: (seconds) => settings.set("core", "time", worldTime + seconds),
});

settings.register("core", "time", {
  scope: "world",
  onChange(now, options, userId) {
    const delta = now - worldTime;
    worldTime = now;
    Hooks.callAll("updateWorldTime", now, delta, options, userId);
    expireEffects("time");
  },
});
settings.register("core", "gridDiagonals", { scope: "world", default: 0 });
if (generation >= 14) settings.register("core", "messageMode", { default: "public" });
else settings.register("core", "rollMode", { default: "publicroll" });

settings.register("core", "noCanvas", { default: query.get("canvas") !== "True" });

const actions = new Map();

export const keybindings = strict("game.keybindings", {
  actions,
  register(namespace, action, config) {
    if (game._documentsReady)
      throw new Error("You cannot register a Keybinding after the init hook");
    actions.set(`${namespace}.${action}`, config);
  },
});

document.addEventListener("keydown", (event) => {
  if (event.target.matches("input, select, textarea")) return;
  const held = ["Alt", "Control", "Shift"].filter((name) => event.getModifierState(name)).join();
  for (const { editable = [], restricted, onDown } of actions.values()) {
    const bound = editable.some(
      ({ key, modifiers = [] }) => key === event.code && modifiers.toSorted().join() === held,
    );
    if (bound && (!restricted || game.user.isGM) && onDown?.({ event, key: event.code })) return;
  }
});
