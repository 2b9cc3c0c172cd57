// The server's limits on what it is sent. A test compares each with the server's own constant.

/** The characters of a name, a label or a formula. */
export const MAX_NAME = 200;
/** The characters of a spell's description. */
export const MAX_SPELL_TEXT = 6000;
/** The attacks of one chat message. */
export const MAX_ATTACKS = 40;
/** The targets of one roll, and the foes that a creature smites. */
export const MAX_TARGETS = 50;
/** The creatures that one call describes. */
export const MAX_CREATURES = 50;
/** The entries of a list of ids or places. */
export const MAX_LIST = 500;
/** The attacks that one `sync` lists as applied by hand. */
export const MAX_APPLIED = 200;
/** The attacks that one `cards` call asks for. */
export const MAX_CARDS = 100;
/** The characters of a proposal's note. */
export const MAX_NOTE = 60;
/** What one ruling adds to, or takes off, an attack, its damage or an AC. */
export const MAX_INCREMENT = 50;

/**
 * Any value as text that is short enough for the server. Null and undefined are blank.
 * @param {unknown} text
 */
export const clip = (text) => String(text ?? "").slice(0, MAX_NAME);
