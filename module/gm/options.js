// Publishes what each creature may declare. Every write of that setting goes to every browser.

import { isStale } from "./roster.js";

let latest = "";
let writing = false;

/**
 * Call it with the answer to each `sync`. Nothing is written until the roster has caught up.
 * @param {Answer} answer
 */
export async function publishOptions({ declaration_options: options }) {
  if (options) latest = JSON.stringify(options);
  if (writing) return;
  writing = true;
  try {
    let written = game.settings.get("heft", "offers");
    while (latest && latest !== written && !isStale()) {
      written = latest;
      await game.settings.set("heft", "offers", written);
    }
  } finally {
    writing = false;
  }
}
