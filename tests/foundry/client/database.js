// A write's way: `pre` hooks here, then the server, then the other hooks on every page.

import { cleanChanges, difference } from "./fields.js";
import { Hooks } from "./hooks.js";
import { request, world } from "./session.js";
import { fail } from "./strict.js";
import { deepClone, expandObject, isEmpty } from "./utils.js";

const classOf = (type) => CONFIG[type].documentClass;

function collectionOf(type, parent) {
  const { collection } = world.schema[type];
  if (parent) return parent[collection];
  return type === "Setting" ? game.settings.storage.get("world") : game[collection];
}

function lookUp(type, id, parent) {
  if (parent?.documentName !== "Token") return collectionOf(type, parent).get(id);
  return parent.actor;
}

function existing(type, id, parent) {
  const document = lookUp(type, id, parent);
  if (!document) throw new Error(`${type} "${id}" does not exist!`);
  return document;
}

export function fromUuidSync(uuid) {
  const [type, id, ...rest] = uuid?.split(".") ?? [];
  if (!["User", "Setting", "Actor", "Scene", "Combat", "ChatMessage"].includes(type)) return null;
  let document = lookUp(type, id, null);
  while (document && rest.length) document = lookUp(rest.shift(), rest.shift(), document);
  return document ?? null;
}

async function allowed(document, step, args, options) {
  if ((await document[`_pre${step}`](...args, options, game.user)) === false) return false;
  const hook = `pre${step}${document.documentName}`;
  return options.noHook || Hooks.call(hook, document, ...args, options, game.user.id);
}

async function submit(action, type, data, { parent, ...options }) {
  if (!data.length) return [];
  return request({
    event: "write",
    write: { action, type, parent: parent?.uuid ?? null, data, options },
  });
}

export async function createDocuments(type, list, options) {
  const sources = [];
  for (const given of list) {
    const data = expandObject("toObject" in given ? given.toObject() : given);
    if (!options.keepId) delete data._id;
    const document = new (classOf(type))(deepClone(data), { parent: options.parent });
    if (await allowed(document, "Create", [data], options)) sources.push(document._source);
  }
  return submit("create", type, sources, options);
}

export async function updateDocuments(type, list, options) {
  if (options.recursive === false) fail("an update with recursive: false is not modelled");
  const updates = [];
  for (const given of list) {
    const document = existing(type, given._id, options.parent);
    const changed = expandObject(given);
    if (!(await allowed(document, "Update", [changed], options))) continue;
    const known = cleanChanges(type, classOf(type).migrateData(expandObject(changed)));
    const diff = difference(document._source, known);
    if (options.diff === false) updates.push(known);
    else if (!isEmpty(diff)) updates.push({ ...diff, _id: document.id });
  }
  return submit("update", type, updates, options);
}

export async function deleteDocuments(type, ids, options) {
  const doomed = [];
  for (const _id of ids) {
    if (await allowed(existing(type, _id, options.parent), "Delete", [], options))
      doomed.push({ _id });
  }
  return submit("delete", type, doomed, options);
}

export function addWorldDocument(type, source) {
  const document = new (classOf(type))(source, { stored: true });
  collectionOf(type, null).set(document.id, document);
  return document;
}

function refreshTokensOf(actorId) {
  for (const scene of game.scenes) {
    for (const token of scene.tokens) if (token.actorId === actorId) token.reset();
  }
}

/** A stored write, from any page. Returns the documents that it touched. */
export function receiveWrite({ action, type, parent: parentUuid, data, options, user, holders }) {
  const parent = fromUuidSync(parentUuid);
  if (parentUuid && !parent) return []; // Its creation was missed in an outage.
  const before = data.map(({ _id }) => lookUp(type, _id, parent));
  for (const each of parent ? [] : data) {
    if (action === "create") addWorldDocument(type, deepClone(each));
    if (action === "delete") collectionOf(type, null).delete(each._id);
  }
  for (const [uuid, source] of Object.entries(holders)) {
    const holder = fromUuidSync(uuid);
    holder?._adopt(source);
    if (holder?.documentName === "Actor") refreshTokensOf(holder.id);
  }
  const documents = action === "create" ? data.map(({ _id }) => lookUp(type, _id, parent)) : before;
  const handler = { create: "_onCreate", update: "_onUpdate", delete: "_onDelete" }[action];
  for (const [index, document] of documents.entries()) {
    if (!document) continue;
    const context = [{ ...options, parent }, user];
    document[handler](...(action === "delete" ? [] : [data[index]]), ...context);
    Hooks.callAll(
      `${action}${type}`,
      document,
      ...(action === "update" ? [data[index]] : []),
      ...context,
    );
  }
  return documents.filter(Boolean);
}

export function receiveRefusal({ error }) {
  ui.notifications.error(error);
  throw new Error(error);
}
