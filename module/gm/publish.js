// What the GM shows the players from the panel: a message in chat, and the handout in the journal.

import { cardId } from "../claims.js";
import { localize, messageOf } from "../foundry/text.js";
import { link } from "./link.js";

/** The same in every world, so that a new handout finds the old one. */
const HANDOUT = { entry: "heftHouseRules00", page: "heftHouseRules01" };

/** @param {{keys: string[]}} request */
function privateRolls({ keys }) {
  const isPrivate = (/** @type {string} */ key) => {
    // Heft's card is as private as its roll, and may outlive it.
    const message = game.messages.get(key) ?? game.messages.get(cardId({ id: key }));
    return message && (message.whisper.length > 0 || message.blind);
  };
  return { private: keys.filter(isPrivate) };
}

/** @param {{html: string}} request */
async function chat({ html }) {
  const message = await ChatMessage.create({ content: html, speaker: { alias: "Heft" } });
  if (!message) throw new Error(localize("Effect.Vetoed"));
  return {};
}

/**
 * Only Heft's own page is replaced. The entry's name, other pages and permissions stay the GM's.
 * @param {{html: string}} request
 */
async function journal({ html }) {
  const name = localize("Handout");
  const text = { content: html, format: CONST.JOURNAL_ENTRY_PAGE_FORMATS.HTML };
  const page = { _id: HANDOUT.page, name, type: /** @type {const} */ ("text"), text };
  const entry = game.journal.get(HANDOUT.entry);
  const old = entry?.pages.get(HANDOUT.page);
  if (old) await old.update({ text });
  else if (entry) await entry.createEmbeddedDocuments("JournalEntryPage", [page], { keepId: true });
  else {
    const ownership = { default: CONST.DOCUMENT_OWNERSHIP_LEVELS.OBSERVER };
    const data = { _id: HANDOUT.entry, name, ownership, pages: [page] };
    if (!(await JournalEntry.create(data, { keepId: true }))) {
      throw new Error(localize("Effect.Vetoed"));
    }
  }
  return { replaced: Boolean(old) };
}

export function publishForThePanel() {
  /** @type {Record<string, (request: SystemData) => object | Promise<object>>} */
  const handlers = { private_rolls: privateRolls, chat, journal };
  for (const [event, handle] of Object.entries(handlers)) {
    link.addEventListener(event, async (asked) => {
      const { reply, ...request } = /** @type {CustomEvent} */ (asked).detail;
      try {
        reply(await handle(request));
      } catch (error) {
        reply({ error: messageOf(error) });
      }
    });
  }
}
