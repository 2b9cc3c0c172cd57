// What the stand-in does not model throws. What a generation really lacks reads as undefined.

import { generation } from "./session.js";

/** Names that the language, jQuery or Playwright try on any object. */
const PROBES = new Set(["then", "toJSON", "nodeType", "jquery", "window"]);

/** Reported as well as thrown, so that a `catch` cannot hide it from the test. */
export function fail(message) {
  const error = new Error(`Stand-in: ${message}`);
  reportError(error);
  throw error;
}

/** The end of a prototype chain, which only a read of a missing property reaches. */
function guard(describe, isAbsent) {
  return new Proxy(
    {},
    {
      get(target, key, receiver) {
        if (key in target) return Reflect.get(target, key, receiver);
        if (typeof key === "symbol" || PROBES.has(key) || isAbsent(receiver, key)) return undefined;
        return fail(`${describe(receiver)}.${key} is not modelled`);
      },
    },
  );
}

const removed = new WeakMap();

export function strict(name, object, absent = []) {
  const isAbsent = (_, key) => absent.includes(key) || removed.get(object)?.includes(key);
  return Object.setPrototypeOf(
    object,
    guard(() => name, isAbsent),
  );
}

/** Instances throw on unknown names, except those in any `static absent` of their classes. */
export class Strict {}
Object.setPrototypeOf(
  Strict.prototype,
  guard(
    (instance) => instance.constructor.name,
    (instance, key) =>
      classChain(instance).some(
        (each) => each.absent?.includes(key) || removed.get(each.prototype)?.includes(key),
      ),
  ),
);

export function classChain(instance) {
  const chain = [];
  for (let each = instance.constructor; each.prototype; each = Object.getPrototypeOf(each)) {
    chain.push(each);
  }
  return chain;
}

/** Takes away members that came with a later generation than this one. */
export function since(first, object, ...names) {
  if (generation >= first) return;
  for (const name of names) delete object[name];
  removed.set(object, [...(removed.get(object) ?? []), ...names]);
}
