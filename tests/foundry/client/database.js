// A write's way: `pre` hooks here, then the server, then the other hooks on every page.

import { Hooks } from "./hooks.js";
import { request, world } from "./session.js";
import { cleanChanges, difference } from "./source.js";
import { fail } from "./strict.js";
import { deepClone, expandObject, isEmpty } from "./utils.js";
import { collectionOf, fromUuidSync, lookUp } from "./uuids.js";

const classOf = (type) => CONFIG[type].documentClass;

function existing(type, id, parent) {
  const document = lookUp(type, id, parent);
  if (!document) throw new Error(`${type} "${id}" does not exist!`);
  return document;
}

async function allowed(document, step, args, options) {
  if ((await document[`_pre${step}`](...args, options, game.user)) === false) return false;
  const hook = `pre${step}${document.documentName}`;
  return options.noHook || Hooks.call(hook, document, ...args, options, game.user.id);
}

/** `prepared` pairs each document with what is sent for it. */
async function submit(step, type, prepared, operation) {
  const documents = prepared.map(([document]) => document);
  const data = prepared.map(([, sent]) => sent);
  if (!data.length) return [];
  if (operation.pack || operation.parent?.pack) fail("writing to a compendium is not modelled");
  const own = { Create: { data }, Update: { updates: data }, Delete: {} }[step];
  const whole = { ...operation, ...own };
  if ((await classOf(type)[`_pre${step}Operation`](documents, whole, game.user)) === false)
    return [];
  const { parent, data: _, updates: __, ...options } = whole;
  const write = { action: step.toLowerCase(), type, parent: parent?.uuid ?? null, data, options };
  return request({ event: "write", write });
}

export async function createDocuments(type, list, options) {
  const prepared = [];
  for (const given of list) {
    const data = expandObject("toObject" in given ? given.toObject() : given);
    if (!options.keepId) delete data._id;
    const document = new (classOf(type))(deepClone(data), { parent: options.parent });
    if (await allowed(document, "Create", [data], options))
      prepared.push([document, document._source]);
  }
  return submit("Create", type, prepared, options);
}

export async function updateDocuments(type, list, given) {
  if (given.recursive === false) fail("an update with recursive: false is not modelled");
  const options = { diff: true, recursive: true, ...given };
  const prepared = [];
  for (const changes of list) {
    const document = existing(type, changes._id, options.parent);
    const changed = expandObject(changes);
    if (!(await allowed(document, "Update", [changed], options))) continue;
    const known = cleanChanges(type, classOf(type).migrateData(expandObject(changed)));
    const diff = options.diff ? difference(document._source, known) : known;
    if (!isEmpty(diff)) prepared.push([document, { ...diff, _id: document.id }]);
  }
  return submit("Update", type, prepared, options);
}

export async function deleteDocuments(type, ids, options) {
  const prepared = [];
  for (const _id of ids) {
    const document = existing(type, _id, options.parent);
    if (await allowed(document, "Delete", [], options)) prepared.push([document, { _id }]);
  }
  return submit("Delete", type, prepared, options);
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
export async function receiveWrite(write) {
  const { action, type, parent: parentUuid, data, options, user, holders } = write;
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
  const step = { create: "Create", update: "Update", delete: "Delete" }[action];
  const operation = { ...options, parent };
  for (const [index, document] of documents.entries()) {
    if (!document) continue;
    const changed = action === "delete" ? [] : [data[index]];
    document[`_on${step}`](...changed, operation, user);
    Hooks.callAll(
      action + type,
      document,
      ...(action === "update" ? changed : []),
      operation,
      user,
    );
  }
  const touched = documents.filter(Boolean);
  const details = action === "delete" ? data.map(({ _id }) => _id) : data;
  const { collection } = world.schema[type];
  for (let ancestor = parent; ancestor; ancestor = ancestor.parent)
    ancestor[`_on${step}DescendantDocuments`](
      parent,
      collection,
      touched,
      details,
      operation,
      user,
    );
  const own = { create: { data }, update: { updates: data }, delete: { ids: details } }[action];
  await classOf(type)[`_on${step}Operation`](
    touched,
    { ...operation, ...own },
    game.users.get(user),
  );
  return touched;
}

export function receiveRefusal({ error }) {
  ui.notifications.error(error);
  throw new Error(error);
}
