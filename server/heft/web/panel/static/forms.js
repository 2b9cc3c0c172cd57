// What the GM has typed and not yet saved, and what Heft said to it.

const NO_ANSWER = "Heft did not answer. Start it again, then check whether this was done.";

const SAID_MS = 3500;

let fading = 0;

/** A word of confirmation, which goes by itself. */
export function say(/** @type {string} */ words) {
  const said = document.getElementById("said");
  said?.replaceChildren(words);
  clearTimeout(fading);
  fading = setTimeout(() => said?.replaceChildren(), SAID_MS);
}

/** @param {Element} control */
export function noteTyping(control) {
  control.setAttribute("data-typed", "");
  control.closest("form")?.removeAttribute("data-stale");
}

/** Whether a live update must leave this element exactly as it is. */
export function isInUse(/** @type {Element} */ element) {
  if (element.matches("[data-typed], [data-error]")) return true;
  // A form speaks of the revision on which it was begun, until Heft has refused that.
  const form = element.matches("[name=revision]") ? element.closest("form") : null;
  return Boolean(form?.querySelector("[data-typed]") && !form.hasAttribute("data-stale"));
}

/** @param {Element} sender */
function errorSlot(sender) {
  for (let at = /** @type {Element | null} */ (sender); at; at = at.parentElement) {
    const slot = at.querySelector(":scope > [data-error]");
    if (slot) return slot;
  }
  return document.getElementById("error-page");
}

/**
 * @param {Element} sender
 * @param {XMLHttpRequest} answer
 */
export function onAnswer(sender, { status, responseText }) {
  const done = status >= 200 && status < 300;
  for (const slot of document.querySelectorAll("[data-error]")) slot.textContent = "";
  sender.toggleAttribute("data-stale", status === 409);
  if (!done) return errorSlot(sender)?.replaceChildren(responseText || NO_ANSWER);
  if (responseText) say(responseText);
  for (const control of sender.querySelectorAll("[data-typed]")) {
    control.removeAttribute("data-typed");
  }
}
