// Takes an attack for Heft before any of it lands, or gives it back.

import { localize } from "../foundry/text.js";

/**
 * `taken_back` counts the GM's clicks to apply an attack that had been handed back.
 * @param {OrderOf<"claim">} order
 * @returns {Promise<Receipt>}
 */
export async function claim({ key, owned, taken_back: takenBack, why = "" }) {
  const message = game.messages.get(key);
  if (!message) {
    if (owned && !takenBack) return { status: "refused", reason: localize("Returned.Deleted") };
    return { status: "skipped" };
  }
  if (!owned) {
    await message.update({ flags: { heft: { owned: false, returned: { why, away: false } } } });
    return { status: "done" };
  }
  if (message.flags.heft?.owned) return { status: "done" };

  const objection = () => {
    const { used, returned } = message.flags.heft ?? {};
    if (used) return localize("Returned.Used");
    return returned && !takenBack ? String(returned.why).slice(0, 300) : null;
  };
  if (objection() === null) {
    await message.setFlag("heft", "owned", true);
    // The roller may have given up at the same moment, and the buttons may have shown.
    if (objection() === null) return { status: "done" };
    await message.setFlag("heft", "owned", false);
  }
  return { status: "refused", reason: objection() ?? "" };
}
