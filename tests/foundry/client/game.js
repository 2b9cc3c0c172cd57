// `game`, with its socket, its language files and Dice So Nice.

import { Collection } from "./collection.js";
import { Combats } from "./combat.js";
import { documentTypes, model } from "./data/types.js";
import { Hooks } from "./hooks.js";
import { makePacks } from "./packs.js";
import { Scenes } from "./scenes.js";
import { generation, query, send, world } from "./session.js";
import { keybindings, settings, time } from "./settings.js";
import { fail, strict } from "./strict.js";
import { Users } from "./users.js";
import { getProperty } from "./utils.js";

let listeners = [];

const socket = strict("game.socket", {
  connected: true,
  on: (channel, listener) => listeners.push({ channel, listener }),
  off(channel, listener) {
    listeners = listeners.filter(
      (each) => each.channel !== channel || (listener && each.listener !== listener),
    );
  },
  emit(channel, data, { recipients } = {}, ...rest) {
    if (rest.length || !/^(module|system)\./.test(channel))
      fail(`this use of "${channel}" is not modelled`);
    send({ event: "emit", channel, data, recipients });
  },
});

export function receiveEmit({ channel, data, user }) {
  for (const each of listeners) if (each.channel === channel) each.listener(data, user);
}

export function receiveConnection({ connected }) {
  socket.connected = connected;
  receiveEmit({ channel: connected ? "connect" : "disconnect" });
}

const i18n = strict("game.i18n", {
  lang: "en",
  translations: {},
  has: (key) => typeof getProperty(i18n.translations, key) === "string",
  localize: (key) => (i18n.has(key) ? getProperty(i18n.translations, key) : key),
  getListFormatter: (options) => new Intl.ListFormat("en", options),
  format: (key, data = {}) => i18n.localize(key).replace(/\{([^}]+)\}/g, (_, name) => data[name]),
});

const modules = new Collection(
  world.modules.map((manifest) => [manifest.id, { ...manifest, active: true }]),
);

export const game = strict(
  "game",
  {
    ready: false,
    _documentsReady: false,
    version: world.version,
    release: strict("game.release", {
      generation,
      version: world.version,
      build: Number(world.version.split(".")[1]),
    }),
    world: strict("game.world", world.world),
    system: { grid: { distance: 5, units: "ft" }, ...world.system, documentTypes: model },
    get canvas() {
      return canvas;
    },
    userId: query.get("user"),
    get user() {
      return this.users?.get(this.userId) ?? null;
    },
    get combat() {
      return this.combats.active ?? null;
    },
    ...{ modules, settings, keybindings, time, socket, i18n, model, documentTypes },
    packs: makePacks(),
    tours: { register() {} },
    keyboard: { isModifierActive: () => false },
  },
  // The collections do not exist during `init`.
  ["dice3d", "babele", "users", "actors", "items", "scenes", "combats", "messages"],
);

export function makeCollections() {
  const plain = ["actors", "items", "messages", "macros", "tables", "journal", "folders"];
  for (const name of plain) game[name] = new Collection();
  Object.assign(game, {
    users: new Users(),
    scenes: new Scenes(),
    combats: new Combats(),
  });
}

if (world.diceSoNice !== null) {
  modules.set("dice-so-nice", { id: "dice-so-nice", active: true });
  const animation = () =>
    new Promise((resolve) => {
      if (world.diceSoNice !== "never") setTimeout(resolve, world.diceSoNice * 1000, true);
    });
  // The worst case for Heft: every new message animates, even those of systems that roll first.
  Hooks.on("createChatMessage", async (message) => {
    message._dice3danimating = true;
    await animation();
    delete message._dice3danimating;
  });
  for (const key of ["enabledSimultaneousRolls", "immediatelyDisplayChatMessages"])
    settings.register("dice-so-nice", key, { default: key === "enabledSimultaneousRolls" });
  game.dice3d = strict("game.dice3d", {
    constructor: { CONFIG: () => ({}) },
    isEnabled: () => true,
    waitFor3DAnimationByMessageID: animation,
    // Only the wait for a message can hang: dice that a system shows itself always land.
    showForRoll: async () => world.diceSoNice === "never" || animation(),
  });
}
