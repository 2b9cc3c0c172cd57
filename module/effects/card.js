// Heft's chat card: one for each attack message, edited in place, and as private as its roll.

import { cardId } from "../claims.js";
import { audienceOf } from "../foundry/chat.js";

/**
 * A message's author can always read it, so the author is chosen among the roll's own readers.
 * @param {Audience} roll
 */
function readers({ author, whisper, blind }) {
  const all = whisper.length && !blind && author ? [...new Set([...whisper, author])] : whisper;
  const gmReads = !all.length || all.includes(game.user.id);
  return { author: gmReads ? game.user.id : all[0], whisper: all, blind };
}

/**
 * @param {OrderOf<"card">} order
 * @returns {Promise<Receipt>}
 */
export async function card({ key, html, held, revised, audience }) {
  const source = game.messages.get(key);
  const existing = game.messages.get(cardId({ id: key }));
  const gms = game.users.filter((user) => user.isGM).map((user) => user.id);
  // A roll may have been hidden before it was deleted, and then only its card remembers that.
  const shown = source ?? (existing?.flags.heft?.held ? undefined : existing);
  const roll = shown ? audienceOf(shown) : audience;
  const data = {
    content: html,
    flags: { heft: { card: key, held } },
    ...readers(held ? { author: null, whisper: gms, blind: false } : roll),
  };
  // Once the chat log has been cleared, an old attack's card does not come back.
  if (!existing && !source && revised) return { status: "skipped" };
  if (existing) await existing.update(data);
  else {
    // The log is in the order of timestamps, and the roll's is from its roller's own clock.
    const timestamp = Math.max(Date.now(), (source?.timestamp ?? 0) + 1);
    const created = { ...data, timestamp, _id: cardId({ id: key }), speaker: { alias: "Heft" } };
    await ChatMessage.create(created, { keepId: true });
  }
  return { status: "done" };
}

/**
 * When the GM reveals or hides a roll, its card follows.
 * @param {ChatMessage.Implementation} source
 */
export async function followAudience(source) {
  const existing = game.messages.get(cardId(source));
  if (existing && !existing.flags.heft?.held) await existing.update(readers(audienceOf(source)));
}
