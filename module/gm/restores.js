// The world's count of receipts, by which the server notices that either of them has been restored.

import { localize, notify } from "../foundry/text.js";
import { lease } from "./lease.js";

const CATCH_UP_MS = 2000;

let storing = false;
let restoredSince = 0;
let toldOfRestore = false;

export const counterIsBehind = () =>
  !storing && lease.counter !== null && lease.counter !== game.settings.get("heft", "counter");

export async function storeCounter() {
  storing = true;
  try {
    await game.settings.set("heft", "counter", Number(lease.counter));
  } finally {
    storing = false;
  }
}

/**
 * A tab that has just taken over may lag behind its world, so the GM hears of a restore only if the
 * server still sees one a moment later.
 * @param {boolean} restored
 * @param {() => void} askAgain
 */
export function noteRestore(restored, askAgain) {
  if (!restored) {
    restoredSince = 0;
    toldOfRestore = false;
  } else if (!restoredSince) {
    restoredSince = Date.now();
    setTimeout(askAgain, CATCH_UP_MS + 100);
  } else if (!toldOfRestore && Date.now() - restoredSince >= CATCH_UP_MS) {
    toldOfRestore = true;
    notify("warn", localize("Restored"), true);
  }
}
