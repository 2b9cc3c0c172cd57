// Chat messages: whom one is for, and the events on it.

/** @typedef {(message: ChatMessage.Implementation, control: HTMLElement, event: Event) => void} Listener */

/** @type {{type: string, selector: string, listener: Listener}[]} */
const listeners = [];

/**
 * @param {"click" | "keydown"} type
 * @param {string} selector
 * @param {Listener} listener
 */
export function onChatEvent(type, selector, listener) {
  listeners.push({ type, selector, listener });
}

/**
 * Each message listens for itself, since Foundry 14 can move the log to a window of its own, and
 * before the game system does, so that a click can be stopped.
 * @param {ChatMessage.Implementation} message
 * @param {HTMLElement} html
 */
export function listenOn(message, html) {
  /** @param {Event} event */
  const hear = (event) => {
    for (const { type, selector, listener } of listeners) {
      const control = /** @type {HTMLElement} */ (event.target).closest(selector);
      if (event.type !== type || !control || event.cancelBubble) continue;
      listener(message, /** @type {HTMLElement} */ (control), event);
    }
  };
  for (const type of ["click", "keydown"]) html.addEventListener(type, hear, { capture: true });
}

/**
 * @param {ChatMessage.Implementation} message
 * @returns {Audience}
 */
export const audienceOf = (message) => ({
  author: message.author?.id ?? null,
  whisper: message.whisper.map(String),
  blind: message.blind,
});
