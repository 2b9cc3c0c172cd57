// The panel's entry: everything that it listens to.

import { cancel, noteTyping, onAnswer, showConfirmation } from "./forms.js";
import { refresh } from "./live.js";
import { watchPointer } from "./pointer.js";

// A counter's buttons carry their step in `hx-vals`.
const RULINGS = "#feed button:not([hx-vals]), button[aria-pressed]";

let token = document.querySelector("meta[name=csrf-token]")?.getAttribute("content");

/** @param {boolean} lost */
const showLost = (lost) => document.getElementById("lost")?.toggleAttribute("hidden", !lost);

const socket = io("/panel", { transports: ["websocket"], reconnectionDelayMax: 2000 });
socket.on("token", (/** @type {string} */ current) => {
  token = current;
  showLost(false);
  refresh();
});
socket.on("changed", refresh);
socket.on("disconnect", () => showLost(true));
socket.on("connect_error", () => showLost(true));

htmx.on("htmx:configRequest", (event) => {
  if (event instanceof CustomEvent) event.detail.headers["X-CSRF-Token"] = token;
});
htmx.on("htmx:afterRequest", (event) => {
  if (!(event instanceof CustomEvent)) return;
  onAnswer(event.detail.requestConfig.elt, event.detail.xhr);
  refresh();
});

/** A filter changes the page's address, so that a reload or a bookmark keeps it. */
function filterBy(/** @type {HTMLFormElement} */ form) {
  const filled = [...new FormData(form)].filter(([, value]) => value);
  const query = new URLSearchParams(filled.map(([name, value]) => [name, String(value)]));
  history.replaceState(null, "", `?${query}`);
  refresh();
}

function switchTheme() {
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  dataset.theme = (dataset.theme || system) === "dark" ? "light" : "dark";
  // biome-ignore lint/suspicious/noDocumentCookie: Safari has no Cookie Store over plain http.
  document.cookie = `heft-theme=${dataset.theme}; path=/; max-age=31536000; samesite=strict`;
}

/** Copies the element that the button names. Where the browser forbids that, it is selected. */
async function copy(/** @type {HTMLElement} */ button) {
  const source = document.getElementById(button.dataset.copy ?? "");
  if (!source) return;
  getSelection()?.selectAllChildren(source);
  await navigator.clipboard.writeText(source.textContent ?? "");
  showConfirmation("Copied.");
}

/** @param {Element | null} except */
function closeMenus(except) {
  for (const menu of document.querySelectorAll("[data-menu][open]")) {
    if (!menu.contains(except)) menu.removeAttribute("open");
  }
}

/** Opening an editor fetches its forms, and closing it cancels them. */
function onToggle(/** @type {Event} */ { target }) {
  if (!(target instanceof HTMLDetailsElement) || !target.closest("[data-asks]")) return;
  if (!target.open) target.querySelectorAll("form").forEach(cancel);
  refresh();
}

/** The second click of a double click would meet the redrawn button, and rule again. */
function ignoreSecondClick(/** @type {MouseEvent} */ event) {
  const { target, detail } = event;
  const rules = target instanceof Element && target.closest(RULINGS);
  if (!rules || detail < 2) return;
  event.preventDefault();
  event.stopPropagation();
}

document.addEventListener("input", ({ target }) => {
  if (!(target instanceof Element)) return;
  const filter = target.closest("form[data-filter]");
  if (filter instanceof HTMLFormElement) filterBy(filter);
  else noteTyping(target);
});
document.addEventListener("submit", (event) => {
  if (event.target instanceof Element && event.target.matches("[data-filter]")) {
    event.preventDefault();
  }
});
document.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLElement)) return;
  closeMenus(target);
  if (target.id === "theme") switchTheme();
  if (target.dataset.copy) copy(target);
});
document.addEventListener("keydown", ({ key }) => key === "Escape" && closeMenus(null));
document.addEventListener("click", ignoreSecondClick, { capture: true });
document.addEventListener("toggle", onToggle, { capture: true });
// What was typed while this script was loading would be wiped by the first update.
for (const input of document.querySelectorAll("input")) {
  if (input.type === "text" && input.value !== input.defaultValue) noteTyping(input);
}
watchPointer(refresh);
