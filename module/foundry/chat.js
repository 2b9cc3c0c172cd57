// Events on chat messages. Each message listens for itself, since Foundry 14 can move the log to a
// window of its own, and before the game system does, so that a click can be stopped.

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
