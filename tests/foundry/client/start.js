// Loads the system and the modules, and runs Foundry's start-up in its order.

import "./primitives.js";
import "./globals.js";
import { drawCanvas, receiveTargets, target } from "./canvas.js";
import { addWorldDocument, receiveRefusal, receiveWrite } from "./database.js";
import { scriptDice } from "./dice/die.js";
import { makeCollections, receiveConnection, receiveEmit } from "./game.js";
import { notified, openHud, setTheme } from "./interface.js";
import { generation, listen, query, request, world } from "./session.js";
import { unmodelled } from "./strict.js";
import { receivePresence } from "./users.js";
import { expandObject, mergeObject } from "./utils.js";

const packages = [
  [world.systemBase, world.system],
  ...world.modules.map((manifest) => [`/modules/${manifest.id}`, manifest]),
];
const urls = (pathsOf) =>
  packages.flatMap(([base, manifest]) =>
    (pathsOf(manifest) ?? []).map((path) => `${base}/${path.src ?? path}`),
  );

/** Since 13, every module's styles outrank the system's, being in a later cascade layer. */
async function loadStyle(href) {
  const layer = href.startsWith(world.systemBase) ? "system" : "modules";
  const textContent = `@import url("${href}") ${generation >= 13 ? `layer(${layer})` : ""};`;
  // A style sheet also reports an error when a web font that it imports cannot be had.
  await load("style", { textContent }).catch(async () => {
    if (!(await fetch(href)).ok) throw new Error(`${href} did not load`);
  });
}

function load(tag, attributes) {
  return new Promise((onload, reject) => {
    const onerror = () => reject(new Error(`${attributes.src} did not load`));
    document.head.append(
      Object.assign(document.createElement(tag), { ...attributes, onload, onerror }),
    );
  });
}

async function loadLanguage(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} did not load`);
  return expandObject(await response.json());
}

function loadDocuments() {
  makeCollections();
  const loaded = [
    "User",
    "Item",
    "Actor",
    "Scene",
    "Combat",
    "ChatMessage",
    "JournalEntry",
  ].flatMap((type) =>
    world.documents[world.schema[type].collection].map((source) => addWorldDocument(type, source)),
  );
  game._documentsReady = true;
  for (const each of loaded) each.prepareData();
  game.user.active = true;
}

Object.assign(standIn, {
  notifications: notified,
  ...{ scriptDice, openHud, setTheme, unmodelled },
  async run(action, json) {
    const args = JSON.parse(json).map((arg) => (arg?.$uuid ? fromUuidSync(arg.$uuid) : arg));
    return (
      JSON.stringify(await action(...args), (_, value) =>
        value instanceof Set ? [...value] : value,
      ) ?? "null"
    );
  },
  async settle() {
    await request({ event: "ping" });
    await ui.chat._queue;
  },
  target: (...tokens) => target(tokens.map((token) => token.object.id)),
  select(...tokens) {
    canvas.tokens.releaseAll();
    for (const token of tokens) token.object.control({ releaseOthers: false });
  },
  async openMenu(key) {
    const { type: Menu, restricted } = game.settings.menus.get(key);
    if (restricted && !game.user.isGM) throw new Error(`Only a GM is shown ${key}`);
    await new Menu().render(true);
  },
});

// Deep enough to see past the stand-in's own frames to whoever called it.
Error.stackTraceLimit = 30;
setTheme(query.get("theme"));
document.body.classList.add(`system-${world.system.id}`);
const styles = Promise.all(urls((manifest) => manifest.styles).map(loadStyle));
const languages = Promise.all(
  urls((manifest) =>
    manifest.languages?.filter(({ lang }) => lang === "en").map(({ path }) => path),
  ).map(loadLanguage),
);
for (const src of urls((manifest) => manifest.scripts)) await load("script", { src });
for (const src of urls((manifest) => manifest.esmodules))
  await load("script", { src, type: "module" });

// Settings can be read during `init`, before any other document exists.
for (const source of world.documents.settings) addWorldDocument("Setting", source);
Hooks.callAll("init");
for (const translations of await languages) mergeObject(game.i18n.translations, translations);
Hooks.callAll("i18nInit");
loadDocuments();
Hooks.callAll("setup");
await styles;
await ui.chat._start();
drawCanvas(game.scenes.active);
listen({
  write: receiveWrite,
  refusal: receiveRefusal,
  presence: receivePresence,
  targets: receiveTargets,
  emit: receiveEmit,
  connection: receiveConnection,
});
await request({ event: "ping" }); // By now the server has said who else is here.
game.ready = true;
Hooks.callAll("ready");
