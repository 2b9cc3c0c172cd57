// Takes an attack for Heft before any of it lands, or gives it back.

import { appliedRows } from "../claims.js";
import { localize, messageOf } from "../foundry/text.js";
import { link } from "../gm/link.js";
import { confirmReservation } from "../gm/reservations.js";

/**
 * Why Heft may not have this attack, if it may not.
 * @param {ChatMessage.Implementation} message
 * @param {OrderOf<"claim">} order  `taken_back` counts the GM's clicks to apply it all the same.
 */
function objection(message, { taken_back: takenBack, applied }) {
  const { used, returned, reserved } = message.flags.heft ?? {};
  const isApplied = used || appliedRows(message).some((row) => !applied.includes(row));
  if (isApplied) return localize("Returned.Used");
  return returned && !takenBack && !reserved ? messageOf(returned.why) : null;
}

/**
 * @param {OrderOf<"claim">} order
 * @returns {Promise<Receipt>}
 */
export async function claim(order) {
  const { key, owned, taken_back: takenBack, why } = order;
  const wasReservedHere = await confirmReservation(key);
  const message = game.messages.get(key);
  if (!message) {
    if (owned && !takenBack) return { status: "refused", reason: localize("Returned.Deleted") };
    return { status: "skipped" };
  }
  const release = (/** @type {string} */ words) => {
    const returned = owned ? message.flags.heft?.returned : null;
    const heft = {
      owned: false,
      reserved: false,
      returned: returned ?? { why: words, away: false },
    };
    return message.update({ flags: { heft } });
  };
  if (!owned) {
    await release(why);
    return { status: "done" };
  }
  const flags = () => message.flags.heft ?? {};
  if (flags().owned) return { status: "done" };

  if (objection(message, order) === null && !(wasReservedHere && flags().reserved)) {
    await message.setFlag("heft", "owned", true);
  }
  // Read again: the roller may have given up at the same moment, and the buttons may have shown.
  const reason = objection(message, order);
  if (reason === null) return { status: "done" };
  // A tab that lost Foundry during that write is out, and another may have taken its claim over.
  const mayRelease = link.state !== "offline";
  if (mayRelease && (flags().owned || flags().reserved)) await release(reason);
  return { status: "refused", reason };
}
