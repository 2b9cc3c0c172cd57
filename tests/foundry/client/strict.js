// What the stand-in does not model throws. What a generation really lacks reads as undefined.
// So does anything that a real game system reads, because it is written for Foundry and not for this.

import { generation, world } from "./session.js";

/** Names that the language, jQuery or Playwright try on any object. */
const PROBES = new Set(["then", "toJSON", "nodeType", "jquery", "window"]);

/** Reported as well as thrown, so that a `catch` cannot hide it from the test. */
export function fail(message) {
  const error = new Error(`Stand-in: ${message}`);
  reportError(error);
  throw error;
}

/** What real packages have looked for in vain. When one misbehaves, the cause is often here. */
export const unmodelled = new Set();

/** Whether the nearest caller outside the stand-in is a real package, or one of its templates. */
export function readByRealPackage() {
  if (!world.realPaths.length) return false;
  const frames = new Error().stack.split("\n");
  const paths = frames.flatMap((frame) => /\/\/[^/]+(\/[^:]*)/.exec(frame)?.[1] ?? []);
  const caller = paths.find((path) => !path.startsWith("/client/"));
  return [...world.realPaths, "/scripts/"].some((start) => caller?.startsWith(start));
}

/** The end of a prototype chain, which only a read of a missing property reaches. */
function guard(describe, isAbsent) {
  return new Proxy(
    {},
    {
      get(target, key, receiver) {
        if (key in target) return Reflect.get(target, key, receiver);
        if (typeof key === "symbol" || PROBES.has(key) || isAbsent(receiver, key)) return undefined;
        const name = `${describe(receiver)}.${key}`;
        if (!readByRealPackage()) fail(`${name} is not modelled`);
        unmodelled.add(name);
        return undefined;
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
