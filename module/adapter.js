// The adapter for this world's game system.

import { localize, notify } from "./foundry/text.js";

/** @type {Adapter} */
export let adapter;

/** False, with one notice to the GM, if there is no file for this system. */
export async function loadAdapter() {
  try {
    ({ default: adapter } = await import(`./systems/${game.system.id.toLowerCase()}.js`));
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

/** Starts stamping this browser's rolls, unless this version of the system cannot be used. */
export async function watchRolls() {
  const incompatible = adapter.incompatible();
  if (!incompatible) await adapter.watchRolls();
  else if (game.user.isGM) notify("error", incompatible, true);
}

/** For the effects that only a system with hit points is ever sent. */
export function wounds() {
  if (!adapter.wounds) throw new Error(localize("Effect.Unknown"));
  return adapter.wounds;
}
