// Cleaning, comparing and merging a document's stored data.

import { generation, world } from "./session.js";
import { fail } from "./strict.js";
import { deepClone, duplicate, isEmpty, randomID } from "./utils.js";

const isPlain = (value) => value?.constructor === Object;
const OPERATOR = "__$OPERATOR$__";

/** Foundry 14's `_del`. */
export class ForcedDeletion {
  toJSON() {
    return { [OPERATOR]: "ForcedDeletion" };
  }
}

/** A default that is an object with keys is a closed schema; `{}` takes anything. */
const isClosed = (fallback) => isPlain(fallback) && !isEmpty(fallback);

function fill(defaults, data) {
  const entries = Object.entries(defaults).map(([key, fallback]) => {
    if (isClosed(fallback)) return [key, fill(fallback, data[key] ?? {})];
    return [key, data[key] === undefined ? deepClone(fallback) : data[key]];
  });
  return Object.fromEntries(entries);
}

function keepKnown(defaults, changes) {
  const entries = Object.entries(changes)
    .filter(([key]) => key in defaults)
    .map(([key, value]) => [
      key,
      isClosed(defaults[key]) ? keepKnown(defaults[key], value ?? {}) : value,
    ]);
  return Object.fromEntries(entries);
}

export function cleanSource(type, data) {
  const { fields, embedded } = world.schema[type];
  const source = fill(fields, data);
  for (const [child, key] of Object.entries(embedded)) {
    source[key] = (data[key] ?? []).map((each) =>
      cleanSource(child, { ...each, _id: each._id ?? randomID() }),
    );
  }
  return source;
}

export function cleanChanges(type, changes) {
  const { fields, embedded } = world.schema[type];
  for (const key of Object.values(embedded)) {
    if (key in changes) fail(`updating ${key} through their ${type} is not modelled`);
  }
  return keepKnown(fields, duplicate(changes));
}

function deletedKey(key, value) {
  if (!key.startsWith("-=")) return value?.[OPERATOR] ? key : null;
  if (generation >= 14) fail(`"${key}" is the way to delete a key before Foundry 14`);
  return key.slice(2);
}

/** The part of `changes` that would alter `source`. */
export function difference(source, changes) {
  const diff = {};
  for (const [key, value] of Object.entries(changes)) {
    const deleted = deletedKey(key, value);
    if (deleted) {
      if (deleted in source) diff[key] = value;
    } else if (isPlain(value) && isPlain(source[key])) {
      const inner = difference(source[key], value);
      if (!isEmpty(inner)) diff[key] = inner;
    } else if (JSON.stringify(value) !== JSON.stringify(source[key])) diff[key] = value;
  }
  return diff;
}

export function applyChanges(source, changes) {
  for (const [key, value] of Object.entries(changes)) {
    const deleted = deletedKey(key, value);
    if (deleted) delete source[deleted];
    else if (isPlain(value))
      source[key] = applyChanges(isPlain(source[key]) ? source[key] : {}, value);
    else source[key] = value;
  }
  return source;
}
