// Everything that differs between Foundry 12, 13 and 14, and the few calls that its types lack.

export const generation = () => game.release.generation;

/**
 * For hooks whose names are worked out at run time, or belong to a game system.
 * @param {string} hook
 * @param {(...args: SystemData[]) => unknown} listener
 */
export function onHook(hook, listener) {
  Hooks.on(/** @type {never} */ (hook), /** @type {never} */ (listener));
}

/** @param {(message: ChatMessage.Implementation, html: HTMLElement) => void} listener */
export function onRenderMessage(listener) {
  if (generation() >= 13) Hooks.on("renderChatMessageHTML", listener);
  else onHook("renderChatMessage", (message, html) => listener(message, html[0]));
}

/** @param {(dialog: SystemData, html: HTMLElement) => void} listener */
export function onRenderDialog(listener) {
  onHook("renderDialog", (dialog, html) => listener(dialog, html[0]));
  onHook("renderDialogV2", listener);
}

/**
 * @param {string} key  One of the game system's own settings.
 * @returns {SystemData}
 */
export const systemSetting = (key) =>
  game.settings.get(/** @type {"core"} */ (game.system.id), /** @type {never} */ (key));

export const isActiveGM = () => game.users.activeGM?.id === game.user.id;

/**
 * Where a token has been this turn, without the steps between its waypoints.
 * @param {TokenDocument.Implementation} token
 */
export function waypointsOf(token) {
  return generation() >= 13 ? token.movementHistory.filter((step) => !step.intermediate) : [];
}

/**
 * @param {string} key  Under HEFT in the language file.
 * @param {Record<string, string | number>} [values]  Not escaped: the result is text, never HTML.
 */
export function say(key, values = {}) {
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
 * The creature that a token's or an actor's uuid names now.
 * @param {string} uuid
 * @returns {Figure | null}
 */
export function findFigure(uuid) {
  /** @type {SystemData} */
  const found = uuid.startsWith("Compendium.") ? null : fromUuidSync(/** @type {never} */ (uuid));
  if (found?.documentName === "Token") return found.actor && { actor: found.actor, token: found };
  return found?.documentName === "Actor" ? { actor: found, token: found.token ?? null } : null;
}

/** @param {number} milliseconds */
export const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

/** @param {unknown} error */
export const messageOf = (error) =>
  String(error instanceof Error ? error.message : error).slice(0, 300);
