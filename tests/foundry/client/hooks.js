// Hooks are synchronous: a promise is ignored, and a throw does not stop the other listeners.

const events = {};
let lastId = 0;

function run(listener, args) {
  if (listener.once) Hooks.off(listener.hook, listener.id);
  try {
    return listener.fn(...args);
  } catch (error) {
    reportError(error);
  }
}

const of = (hook) => [...(events[hook] ?? [])];

export const Hooks = {
  events,
  on(hook, fn, { once = false } = {}) {
    events[hook] = [...of(hook), { hook, fn, once, id: ++lastId }];
    return lastId;
  },
  once: (hook, fn) => Hooks.on(hook, fn, { once: true }),
  off(hook, fnOrId) {
    events[hook] = of(hook).filter((each) => ![each.fn, each.id].includes(fnOrId));
  },
  call: (hook, ...args) => of(hook).every((listener) => run(listener, args) !== false),
  callAll(hook, ...args) {
    for (const listener of of(hook)) run(listener, args);
    return true;
  },
  onError: (_where, error) => reportError(error),
};
