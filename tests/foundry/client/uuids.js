// Finding a document by its uuid.

import { world } from "./session.js";

const WORLD_TYPES = [
  "User",
  "Setting",
  "Actor",
  "Item",
  "Scene",
  "Combat",
  "ChatMessage",
  "JournalEntry",
];

export function collectionOf(type, parent) {
  const { collection } = world.schema[type];
  if (parent) return parent[collection];
  return type === "Setting" ? game.settings.storage.get("world") : game[collection];
}

export function lookUp(type, id, parent) {
  if (parent?.documentName !== "Token") return collectionOf(type, parent)?.get(id);
  return parent.actor;
}

export function parseUuid(text, { relative } = {}) {
  let uuid = text ?? "";
  if (uuid.startsWith(".") && relative) {
    const isSibling = uuid.split(".").length === 2;
    uuid = (isSibling ? relative.uuid.replace(/\.[^.]+$/, "") : relative.uuid) + uuid;
  }
  const parts = uuid.split(".");
  let collection = WORLD_TYPES.includes(parts[0]) ? collectionOf(parts[0], null) : undefined;
  if (parts[0] === "Compendium") {
    collection = game.packs.get(parts.splice(0, 3).slice(1).join("."));
    // An old uuid leaves out the document's type.
    if (parts.length % 2) parts.unshift(collection?.documentName);
  }
  const [primaryType, primaryId, ...embedded] = parts;
  const [type, id] = parts.slice(-2);
  return { uuid, collection, embedded, type, id, primaryType, primaryId, documentId: primaryId };
}

function descend(primary, embedded) {
  let document = primary;
  for (let at = 0; document && at < embedded.length; at += 2)
    document = embedded[at] in world.schema && lookUp(embedded[at], embedded[at + 1], document);
  return document || null;
}

/** For a compendium's document that is not loaded, its entry in the index. */
export function fromUuidSync(uuid, { strict = true, ...options } = {}) {
  const { collection, primaryId, embedded } = parseUuid(uuid, options);
  const loaded = collection?.get(primaryId);
  if (loaded || !collection?.index) return descend(loaded, embedded);
  if (embedded.length && strict) throw new Error(`${uuid} cannot be found synchronously`);
  const entry = !embedded.length && collection.index.get(primaryId);
  return entry ? { ...entry, pack: collection.collection } : null;
}

export async function fromUuid(uuid, options) {
  const { collection, primaryId, embedded } = parseUuid(uuid, options);
  const primary = collection?.index
    ? collection.getDocument(primaryId)
    : collection?.get(primaryId);
  return descend(await primary, embedded);
}
