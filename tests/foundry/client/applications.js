// biome-ignore-all lint/complexity/noThisInStatic: `this` is the subclass, as in Foundry.
// Windows: the old jQuery kind and ApplicationV2, each with its dialog.

import { Hooks } from "./hooks.js";
import { element } from "./html.js";
import { generation } from "./session.js";
import { classChain } from "./strict.js";
import { renderTemplate } from "./templates.js";
import { deepClone, escapeHTML, mergeObject } from "./utils.js";

let lastId = 0;

function callForEachClass(verb, app, ...args) {
  for (const { name } of classChain(app)) Hooks.callAll(`${verb}${name}`, app, ...args);
}

function openFrame(app, { tag = "div", id, classes, title, width }) {
  const frame = element(`<${tag} id="${id}" class="${classes.join(" ")}">
    <header class="window-header"><h1 class="window-title">${escapeHTML(game.i18n.localize(title))}</h1>
      <button type="button" class="header-control close" data-action="close" aria-label="Close">×</button></header>
    <section class="window-content"></section></${tag}>`);
  if (typeof width === "number") frame.style.width = `${width}px`;
  frame.querySelector(".close").addEventListener("click", () => app.close());
  document.body.append(frame);
  return frame;
}

export class Application {
  appId = ++lastId;
  _element = null;

  constructor(options = {}) {
    this.options = mergeObject(this.constructor.defaultOptions, options);
    this.position = { width: this.options.width, height: this.options.height };
  }
  static get defaultOptions() {
    return { title: "", classes: [], width: 400 };
  }
  get title() {
    return this.options.title;
  }
  get element() {
    return this._element ?? $();
  }
  get template() {
    return this.options.template;
  }
  get rendered() {
    return this.element.length > 0;
  }
  getData() {
    return {};
  }
  async _renderInner(data) {
    return $(await renderTemplate(this.template, data));
  }
  activateListeners() {}
  bringToTop() {}
  setPosition() {}
  render(force = false) {
    if (force || this.rendered) this._render();
    return this;
  }
  /** The hook gets the whole window the first time, and only its inside after that. */
  async _render() {
    const data = await this.getData();
    const inner = await this._renderInner(data);
    const first = !this.rendered;
    if (first) {
      const { width, id = `app-${this.appId}` } = this.options;
      const classes = ["app", "window-app", ...this.options.classes];
      this._element = $(openFrame(this, { id, classes, width, title: this.title }));
    }
    this.element.find(".window-content").empty().append(inner);
    this.activateListeners(inner);
    callForEachClass("render", this, first ? this.element : inner, data);
  }
  async close() {
    if (!this.rendered) return;
    callForEachClass("close", this, this.element);
    this.element.remove();
    this._element = null;
  }
}

export class Dialog extends Application {
  constructor(data, options) {
    super(options);
    this.data = data;
  }
  static get defaultOptions() {
    return { ...Application.defaultOptions, classes: ["dialog"], jQuery: true };
  }
  static wait(data, options) {
    return new Promise((resolve, reject) => {
      const buttons = Object.entries(data.buttons).map(([id, button]) => {
        const callback = (...args) => resolve(button.callback ? button.callback(...args) : id);
        return [id, { ...button, callback }];
      });
      const close = () =>
        data.close
          ? resolve(data.close())
          : reject(new Error("The Dialog was closed without a choice being made."));
      new Dialog({ ...data, buttons: Object.fromEntries(buttons), close }, options).render(true);
    });
  }
  static prompt({ label, callback, rejectClose = true, options, ...data }) {
    const close = rejectClose ? undefined : () => null;
    return Dialog.wait(
      { ...data, close, default: "ok", buttons: { ok: { label, callback } } },
      options,
    );
  }
  static confirm({ yes = () => true, no = () => false, rejectClose = false, options, ...data }) {
    const buttons = { yes: { label: "Yes", callback: yes }, no: { label: "No", callback: no } };
    return Dialog.wait({ ...data, buttons, close: rejectClose ? undefined : () => null }, options);
  }
  get title() {
    return this.data.title ?? "";
  }
  get _html() {
    return this.options.jQuery ? this.element : this.element[0];
  }
  async _renderInner() {
    const buttons = Object.entries(this.data.buttons).map(
      ([id, { label }]) =>
        `<button class="dialog-button ${id}" data-button="${id}">${label}</button>`,
    );
    return $(
      `<div class="dialog-content">${this.data.content}</div><div class="dialog-buttons">${buttons.join("")}</div>`,
    );
  }
  activateListeners(html) {
    html.find(".dialog-button").on("click", (event) => {
      this.data.buttons[event.currentTarget.dataset.button].callback?.call(this, this._html, event);
      this.close();
    });
    html.find("form").on("submit", (event) => event.preventDefault());
    this.data.render?.(html);
  }
  async close() {
    if (this.rendered) this.data.close?.(this._html);
    return super.close();
  }
}

export class ApplicationV2 extends EventTarget {
  static DEFAULT_OPTIONS = {
    id: "app-{id}",
    classes: [],
    tag: "div",
    window: { title: "" },
    position: {},
    actions: {},
  };
  element = null;

  constructor(options = {}) {
    super();
    const classes = classChain(this).filter((each) => Object.hasOwn(each, "DEFAULT_OPTIONS"));
    const layers = [...classes.reverse().map((each) => each.DEFAULT_OPTIONS), options];
    this.options = layers.reduce((merged, layer) => mergeObject(merged, deepClone(layer)), {});
    this.options.classes = layers.flatMap((layer) => layer.classes ?? []);
    this.id = this.options.id.replace("{id}", ++lastId);
  }
  get title() {
    return game.i18n.localize(this.options.window.title);
  }
  get rendered() {
    return this.element !== null;
  }
  async _prepareContext() {
    return {};
  }
  _onRender() {}
  _onClose() {}
  setPosition() {}
  bringToFront() {}

  async render(given = {}) {
    const options = typeof given === "boolean" ? { force: given } : given;
    if (!this.rendered && !options.force) return this;
    const context = await this._prepareContext(options);
    const result = await this._renderHTML(context, options);
    this.element ??= this._openFrame();
    this._replaceHTML(result, this.element.querySelector(".window-content"), options);
    await this._onRender(context, options);
    callForEachClass("render", this, this.element, context, options);
    this.dispatchEvent(new Event("render"));
    return this;
  }
  _openFrame() {
    const { tag, classes, position, actions } = this.options;
    const frame = openFrame(this, {
      tag,
      id: this.id,
      classes: ["application", ...classes],
      title: this.title,
      width: position.width,
    });
    if (tag === "dialog") frame.show();
    frame.addEventListener("click", (event) => {
      const target = event.target.closest("[data-action]");
      actions[target?.dataset.action]?.call(this, event, target);
    });
    return frame;
  }
  async close(options = {}) {
    if (!this.rendered) return this;
    this.element.remove();
    this.element = null;
    this._onClose(options);
    callForEachClass("close", this);
    this.dispatchEvent(new Event("close"));
    return this;
  }
}

export class DialogV2 extends ApplicationV2 {
  static DEFAULT_OPTIONS = { id: "dialog-{id}", classes: ["dialog"], tag: "dialog" };

  static wait({ rejectClose = generation < 13, close, render, ...options }) {
    return new Promise((resolve, reject) => {
      const submit = async (result) => {
        await options.submit?.(result);
        resolve(result);
      };
      const dialog = new this({ ...options, submit });
      dialog.addEventListener("render", (event) => render?.(event, dialog._forCallbacks));
      dialog.addEventListener("close", (event) => {
        const result = close?.(event, dialog) ?? null;
        if (rejectClose) reject(new Error("Dialog was dismissed without pressing a button."));
        else resolve(result);
      });
      dialog.render({ force: true });
    });
  }
  static prompt({ ok, buttons = [], ...options }) {
    return this.wait({
      ...options,
      buttons: [{ action: "ok", label: "Confirm", default: true, ...ok }, ...buttons],
    });
  }
  static confirm({ yes, no, buttons = [], ...options }) {
    const answers = [
      { action: "yes", label: "Yes", callback: () => true, ...yes },
      { action: "no", label: "No", default: true, callback: () => false, ...no },
    ];
    return this.wait({ ...options, buttons: [...answers, ...buttons] });
  }

  /** Foundry 12 hands callbacks the element, and later ones the application. */
  get _forCallbacks() {
    return generation >= 13 ? this : this.element;
  }
  async _renderHTML() {
    const { content = "", buttons } = this.options;
    if (!buttons?.length) throw new Error("You must define at least one entry in config.buttons");
    const footer = buttons.map(
      (
        button,
      ) => `<button type="submit" data-action="${button.action}" ${button.default ? "autofocus" : ""}>
        ${escapeHTML(game.i18n.localize(button.label))}</button>`,
    );
    const form = element(`<form class="dialog-form standard-form">
      <div class="dialog-content standard-form">${typeof content === "string" ? content : content.innerHTML}</div>
      <footer class="form-footer">${footer.join("")}</footer></form>`);
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      const { action, callback } = buttons.find(
        (each) => each.action === event.submitter.dataset.action,
      );
      const result = (await callback?.(event, event.submitter, this._forCallbacks)) ?? action;
      await this.options.submit?.(result);
      await this.close();
    });
    return form;
  }
  _replaceHTML(form, content) {
    content.replaceChildren(form);
    form.querySelector("[autofocus]")?.focus();
  }
}
