// Words for the user: translations, notifications and error messages.

const MAX_MESSAGE = 300;

/**
 * @param {string} key  Under HEFT in the language file.
 * @param {Record<string, string | number>} [values]  Not escaped: the result is text, never HTML.
 */
export function localize(key, values = {}) {
  const text = Object.entries(values).map(([name, value]) => [name, String(value)]);
  return game.i18n.format(`HEFT.${key}`, Object.fromEntries(text));
}

/**
 * Foundry draws a notification as HTML, and only 13 and later can escape one.
 * @param {"info" | "warn" | "error"} level
 * @param {string} text
 */
export function notify(level, text, permanent = false) {
  const { innerHTML } = Object.assign(document.createElement("span"), { textContent: text });
  ui.notifications[level](innerHTML, { permanent });
}

/**
 * An error or any other reason as text, short enough to show and to send to the server.
 * @param {unknown} error
 */
export const messageOf = (error) =>
  String(error instanceof Error ? error.message : error).slice(0, MAX_MESSAGE);
