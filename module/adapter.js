// The adapter for this world's game system.

import { localize, messageOf, notify } from "./foundry/text.js";
import { troubles } from "./gm/troubles.js";

/** @type {Adapter} */
export let adapter;
/** @type {import("./self-test/run.js").SystemChecks} */
export let systemChecks;

/** False, with one notice to the GM, if there is no file for this system. */
export async function loadAdapter() {
  try {
    const path = `./systems/${game.system.id.toLowerCase()}`;
    ({ default: adapter } = await import(`${path}.js`));
    ({ default: systemChecks } = await import(`${path}/self-test.js`));
    return true;
  } catch (error) {
    console.warn("Heft |", error);
    const tell = () => {
      if (game.user.isGM)
        notify("warn", localize("Unsupported", { system: game.system.title }), true);
    };
    if (game.ready) tell();
    else Hooks.once("ready", tell);
    return false;
  }
}

/** Starts stamping this browser's rolls. False, with a notice to the GM, if it cannot. */
export async function watchRolls() {
  let why = adapter.incompatible();
  try {
    if (!why) await adapter.watchRolls();
  } catch (error) {
    console.error("Heft |", error);
    why = localize("Status.notWatching", { why: messageOf(error) });
  }
  troubles.set("off", why);
  if (why && game.user.isGM) notify("error", why, true);
  return !why;
}

/** For the effects that only a system with hit points is ever sent. */
export function wounds() {
  if (!adapter.wounds) throw new Error(localize("Effect.Unknown"));
  return adapter.wounds;
}
