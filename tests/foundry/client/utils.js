// foundry.utils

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

const holds = (object, key) => Object(object) === object && key in object;

export function getProperty(object, path) {
  if (!path) return undefined;
  if (holds(object, path)) return object[path];
  return path.split(".").reduce((at, key) => (holds(at, key) ? at[key] : undefined), object);
}

export function hasProperty(object, path) {
  if (!path) return false;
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
    target[key] ??= {};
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
  const { inplace = true, overwrite = true, recursive = true, performDeletions } = options;
  const { insertKeys = true, insertValues = true } = options;
  const target = inplace ? original : deepClone(original);
  if (Object.keys(target).some((key) => key.includes("."))) {
    const expanded = expandObject(target);
    for (const key of Object.keys(target)) delete target[key];
    Object.assign(target, expanded);
  }
  const deeper = { overwrite, performDeletions, insertKeys: insertValues, insertValues };
  const isDotted = Object.keys(other).some((key) => key.includes("."));
  for (const [key, value] of Object.entries(isDotted ? expandObject(other) : other)) {
    if (performDeletions && key.startsWith("-=")) delete target[key.slice(2)];
    else if (!Object.hasOwn(target, key)) {
      if (insertKeys)
        target[key] = isPlain(value) ? mergeObject({}, value, { performDeletions }) : value;
    } else if (recursive && isPlain(value) && isPlain(target[key])) {
      mergeObject(target[key], value, deeper);
    } else if (overwrite) target[key] = value;
  }
  return target;
}

/** What in `other` differs from `original`. With `inner`, only among the keys that both have. */
export function diffObject(original, other, { inner = false } = {}) {
  const diff = {};
  for (const [key, value] of Object.entries(other)) {
    if (inner && !(key in original)) continue;
    if (isPlain(value) && isPlain(original[key])) {
      const nested = diffObject(original[key], value, { inner });
      if (!isEmpty(nested)) diff[key] = nested;
    } else if (JSON.stringify(value) !== JSON.stringify(original[key])) diff[key] = value;
  }
  return diff;
}

export const objectsEqual = (a, b) => isEmpty(diffObject(a, b)) && isEmpty(diffObject(b, a));

export function getType(value) {
  if (value === null) return "null";
  if (typeof value !== "object") return typeof value;
  const known = [Array, Set, Map, Promise, Error, HTMLElement].find((one) => value instanceof one);
  return known?.name ?? (isPlain(value) || !value.constructor ? "Object" : "Unknown");
}

export function logCompatibilityWarning(message) {
  console.warn(message);
}

export const debouncedReload = debounce(() => location.reload(), 250);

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
