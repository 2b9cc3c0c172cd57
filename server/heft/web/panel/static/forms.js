// What the GM has typed and not yet saved, and what Heft said to it.

const NO_ANSWER = "Heft did not answer. Start it again, then check whether this was done.";

const STALE = 409;
const CONFIRMATION_MS = 3500;

let fading = 0;

/** A word of confirmation, which goes by itself. */
export function showConfirmation(/** @type {string} */ words) {
  const slot = document.getElementById("confirmation");
  slot?.replaceChildren(words);
  clearTimeout(fading);
  fading = setTimeout(() => slot?.replaceChildren(), CONFIRMATION_MS);
}

/** @param {Element} control */
export function noteTyping(control) {
  control.setAttribute("data-typed", "");
  control.closest("form")?.removeAttribute("data-follows");
}

/** Drops what was typed, so that the form shows what is stored. */
export function cancel(/** @type {HTMLFormElement} */ form) {
  form.reset();
  for (const control of form.querySelectorAll("[data-typed]")) {
    control.removeAttribute("data-typed");
  }
}

/** Whether a live update must leave this element exactly as it is. */
export function isInUse(/** @type {Element} */ element) {
  if (element.matches("[data-typed], [data-error]")) return true;
  // A form keeps the revision on which it was typed, until the GM has seen a later one.
  const form = element.matches("[name=revision]") ? element.closest("form") : null;
  return Boolean(form?.querySelector("[data-typed]") && !form.hasAttribute("data-follows"));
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
 * @param {string} why
 */
function refuse(sender, why) {
  // An earlier "Saved" would seem to speak of this change.
  showConfirmation("");
  const slot = errorSlot(sender);
  slot?.replaceChildren(why);
  slot?.scrollIntoView({ block: "nearest" });
}

/**
 * @param {Element} sender
 * @param {XMLHttpRequest} answer
 */
export function onAnswer(sender, { status, responseText }) {
  const done = status >= 200 && status < 300;
  for (const slot of document.querySelectorAll("[data-error]")) {
    // Another form's refusal stays for as long as the text that it refused.
    const form = slot.closest("form");
    if (form === sender || !form?.querySelector("[data-typed]")) slot.textContent = "";
  }
  // Such a form has no Save button, so whatever it shows seems to be in force.
  if (!status && sender instanceof HTMLFormElement && sender.matches("[hx-trigger*=change]")) {
    cancel(sender);
  }
  // The GM has now seen, or made, the revision that this attack's other forms would miss.
  for (const form of sender.closest("article")?.querySelectorAll("form") ?? []) {
    if (done || status === STALE) form.setAttribute("data-follows", "");
  }
  if (!done) return refuse(sender, responseText || NO_ANSWER);
  if (responseText) showConfirmation(responseText);
  for (const control of sender.querySelectorAll("[data-typed]")) {
    control.removeAttribute("data-typed");
  }
}
