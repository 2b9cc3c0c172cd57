// foundry.utils

import { fail } from "./strict.js";

const isPlain = (value) => value?.constructor === Object;

export function randomID(length = 16) {
  const letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
  const bytes = crypto.getRandomValues(new Uint8Array(length));
  return Array.from(bytes, (byte) => letters[byte % letters.length]).join("");
}

/** Copies arrays and plain objects; anything else is kept as it is. */
export function deepClone(value) {
  if (Array.isArray(value)) return value.map(deepClone);
  if (!isPlain(value)) return value;
  const copy = {};
  for (const key of Object.keys(value)) copy[key] = deepClone(value[key]);
  return copy;
}

export function duplicate(value) {
  return JSON.parse(JSON.stringify(value));
}

export function isEmpty(value) {
  if (value === undefined || value === null) return true;
  if (isPlain(value) || Array.isArray(value)) return Object.keys(value).length === 0;
  return (value instanceof Set || value instanceof Map) && value.size === 0;
}

const holds = (object, key) => Boolean(object) && typeof object === "object" && key in object;

export function getProperty(object, path) {
  if (holds(object, path)) return object[path];
  return path.split(".").reduce((at, key) => (holds(at, key) ? at[key] : undefined), object);
}

export function hasProperty(object, path) {
  const keys = path.split(".");
  const last = keys.pop();
  return (
    holds(object, path) || holds(keys.length ? getProperty(object, keys.join(".")) : object, last)
  );
}

export function setProperty(object, path, value) {
  const keys = path.split(".");
  const last = keys.pop();
  let target = object;
  for (const key of keys) {
    if (!(key in target)) target[key] = {};
    target = target[key];
  }
  const changed = !(last in target) || target[last] !== value;
  target[last] = value;
  return changed;
}

export function expandObject(value) {
  if (Array.isArray(value)) return value.map(expandObject);
  if (!isPlain(value)) return value;
  const expanded = {};
  for (const [path, inner] of Object.entries(value))
    setProperty(expanded, path, expandObject(inner));
  return expanded;
}

export function flattenObject(object) {
  const entries = Object.entries(object).flatMap(([key, value]) =>
    isPlain(value) && !isEmpty(value)
      ? Object.entries(flattenObject(value)).map(([path, leaf]) => [`${key}.${path}`, leaf])
      : [[key, value]],
  );
  return Object.fromEntries(entries);
}

export function mergeObject(original, other = {}, options = {}) {
  const {
    inplace = true,
    overwrite = true,
    insertKeys = true,
    performDeletions,
    ...rest
  } = options;
  for (const name of Object.keys(rest)) fail(`mergeObject's option ${name} is not modelled`);
  const target = inplace ? original : deepClone(original);
  for (const [key, value] of Object.entries(expandObject(other))) {
    if (performDeletions && key.startsWith("-=")) delete target[key.slice(2)];
    else if (!(key in target)) {
      if (insertKeys)
        target[key] = isPlain(value) ? mergeObject({}, value, { performDeletions }) : value;
    } else if (isPlain(value) && isPlain(target[key])) {
      mergeObject(target[key], value, { overwrite, performDeletions });
    } else if (overwrite) target[key] = value;
  }
  return target;
}

export function debounce(callback, delay) {
  let timer;
  return (...args) => {
    clearTimeout(timer);
    timer = setTimeout(() => callback(...args), delay);
  };
}

export function isNewerVersion(version, than) {
  return String(version).localeCompare(String(than), "en", { numeric: true }) > 0;
}

export function escapeHTML(text) {
  const entities = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#x27;" };
  return String(text).replace(/[&<>"']/g, (character) => entities[character]);
}

export function getRoute(path) {
  return `/${path.replace(/^\/|\/$/g, "")}`;
}
