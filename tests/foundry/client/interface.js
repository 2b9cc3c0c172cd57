// The chat log, notifications, the token HUD and the theme.

import { Hooks } from "./hooks.js";
import { element } from "./html.js";
import { generation } from "./session.js";
import { fail, Strict, strict } from "./strict.js";
import { escapeHTML } from "./utils.js";

/** Foundry 12 hands jQuery to the hooks of its own windows. */
const forHooks = (html) => (generation >= 13 ? html : $(html));

export function setTheme(theme) {
  document.body.classList.remove("theme-light", "theme-dark");
  document.body.classList.add(`theme-${theme}`);
}

export class ChatLog extends Strict {
  _queue = Promise.resolve();
  _root = document.querySelector("#chat");
  _list = this._root.querySelector(".chat-log");

  render() {}
  scrollBottom() {}
  get element() {
    return forHooks(this._root);
  }
  async _start() {
    // Foundry keeps the log light whatever the theme is.
    if (generation >= 13) this._list.classList.add("plain", "themed", "theme-light");
    else this._list.id = "chat-log";
    Hooks.callAll("renderChatLog", this, this.element, {});
    const entries = [];
    if (generation >= 13) Hooks.callAll("getChatMessageContextOptions", this, entries);
    else Hooks.callAll("getChatLogEntryContext", this.element, entries);
    this._list.addEventListener("contextmenu", (event) => showContextMenu(event, entries));
    for (const message of game.messages) this.updateMessage(message);
    await this._queue;
  }

  /** Draws, redraws or removes a message, in its place in the log. */
  updateMessage(message) {
    this._queue = this._queue.then(() => this._redraw(message)).catch(reportError);
    return this._queue;
  }
  async _redraw(message) {
    const drawn = ({ id }) => this._list.querySelector(`:scope > [data-message-id="${id}"]`);
    if (!game.messages.has(message.id) || !message.visible) return drawn(message)?.remove();
    const html = generation >= 13 ? await message.renderHTML() : (await message.getHTML())[0];
    if (drawn(message)) return drawn(message).replaceWith(html);
    // The log is in the order of the timestamps, each from its creator's own clock.
    const all = game.messages.contents.sort((a, b) => a.timestamp - b.timestamp);
    const next = all.slice(all.indexOf(message) + 1).find(drawn);
    this._list.insertBefore(html, next ? drawn(next) : null);
  }
}

function showContextMenu(event, entries) {
  const message = event.target.closest(".chat-message");
  if (!message) return;
  event.preventDefault();
  document.querySelector("#context-menu")?.remove();
  const menu = element(`<nav id="context-menu" style="top: ${event.clientY}px"></nav>`);
  const li = forHooks(message);
  const [name, shown, act] =
    generation >= 14 ? ["label", "visible", "onClick"] : ["name", "condition", "callback"];
  for (const entry of entries) {
    if (!entry[name] || !entry[act])
      fail(`a menu entry needs ${name} and ${act} in Foundry ${generation}`);
    if (!(typeof entry[shown] === "function" ? entry[shown](li) : (entry[shown] ?? true))) continue;
    const item = element(`<li class="context-item">${game.i18n.localize(entry[name])}</li>`);
    item.addEventListener("click", (click) =>
      generation >= 14 ? entry.onClick(click, li) : entry.callback(li),
    );
    menu.append(item);
  }
  document.body.append(menu);
  document.addEventListener("click", () => menu.remove(), { once: true });
}

export const notified = [];
const shownNotices = new Map();

function notify(message, type = "info", { permanent = false, localize = false, format } = {}) {
  let text = localize ? game.i18n.localize(message) : String(message);
  if (format && generation >= 13) {
    const escaped = Object.entries(format).map(([key, value]) => [key, escapeHTML(value)]);
    text = game.i18n.format(message, Object.fromEntries(escaped));
  }
  const html = element(`<li class="notification ${type}"></li>`);
  html.innerHTML = text;
  const id = notified.push({ type, text: html.textContent });
  const remove = () => html.remove();
  shownNotices.set(id, remove);
  html.addEventListener("click", remove);
  document.querySelector("#notifications").append(html);
  if (!permanent) setTimeout(remove, 5000);
  return generation >= 13 ? { id, type, message: text, remove } : id;
}

export const notifications = strict("ui.notifications", {
  notify,
  info: (message, options) => notify(message, "info", options),
  warn: (message, options) => notify(message, "warning", options),
  error: (message, options) => notify(message, "error", options),
  remove: (notice) => shownNotices.get(notice?.id ?? notice)?.(),
});

export function openHud(document) {
  if (!document.object?.isOwner) fail("only a token's owner, on its scene, can open its HUD");
  const html = element(`<form id="token-hud" class="placeable-hud">
    <div class="col left"></div><div class="col middle"></div><div class="col right"></div></form>`);
  window.document.querySelector("#hud").replaceChildren(html);
  const hud = strict("TokenHUD", {
    object: document.object,
    document,
    actor: document.actor,
    element: forHooks(html),
    render: () => openHud(document),
    close: async () => html.remove(),
  });
  Hooks.callAll("renderTokenHUD", hud, hud.element, document.toObject());
}
