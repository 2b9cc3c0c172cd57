// Chat messages: who may see one, and its HTML.

import { Roll } from "./dice/roll.js";
import { Document, OWNERSHIP } from "./document.js";
import { Hooks } from "./hooks.js";
import { element } from "./html.js";
import { generation, world } from "./session.js";
import { fail, since } from "./strict.js";
import { TextEditor } from "./text-editor.js";
import { escapeHTML } from "./utils.js";

export const ROLL_MODES = {
  PUBLIC: "publicroll",
  PRIVATE: "gmroll",
  BLIND: "blindroll",
  SELF: "selfroll",
};
const MODES =
  generation >= 14 ? ["public", "gm", "blind", "self", "ic"] : Object.values(ROLL_MODES);
const [MODE, OTHER_MODE] =
  generation >= 14 ? ["messageMode", "rollMode"] : ["rollMode", "messageMode"];

function applyMode(data, mode = "roll") {
  const wanted = mode === "roll" ? game.settings.get("core", MODE) : mode;
  if (!MODES.includes(wanted)) fail(`Foundry ${generation} has no mode "${wanted}"`);
  const gms = ChatMessage.getWhisperRecipients("GM").map((user) => user.id);
  data.whisper = { gm: gms, blind: gms, self: [game.user.id] }[wanted.replace("roll", "")] ?? [];
  data.blind = wanted.startsWith("blind");
  return data;
}

const idOf = (value) => (typeof value === "string" ? value : (value?.id ?? null));

export class ChatMessage extends Document {
  static documentName = "ChatMessage";

  constructor(data = {}, context = {}) {
    super(
      context.stored ? data : { author: game.user.id, timestamp: Date.now(), ...data },
      context,
    );
  }
  static migrateData(data) {
    if (data.user && generation < 14) data.author = data.user;
    // Foundry 12 still takes the old numeric type, as the style.
    if (typeof data.type === "number" && generation < 13)
      Object.assign(data, { style: data.type, type: "base" });
    if (data.author) data.author = idOf(data.author);
    if (data.whisper) data.whisper = [data.whisper].flat().map(idOf);
    if (data.rolls)
      data.rolls = data.rolls.map((roll) =>
        typeof roll === "string" ? roll : JSON.stringify(roll),
      );
    return data;
  }
  static [generation >= 14 ? "applyMode" : "applyRollMode"](data, mode) {
    return applyMode(data, mode);
  }
  [generation >= 14 ? "applyMode" : "applyRollMode"](mode) {
    this.updateSource(applyMode({}, mode));
  }
  static getWhisperRecipients(name) {
    if (["GM", "DM"].includes(name.toUpperCase())) return game.users.filter((user) => user.isGM);
    if (name.toLowerCase() === "players") return game.users.players;
    return game.users.filter((user) => user.name.toLowerCase() === name.toLowerCase());
  }
  /** With neither actor nor token, the selected token speaks. */
  static getSpeaker({ scene, actor, token, alias } = {}) {
    let speaking =
      token ?? (actor ? (actor.token ?? actor.getActiveTokens()[0]) : canvas.tokens?.controlled[0]);
    if (speaking && "document" in speaking) speaking = speaking.document;
    const who = speaking?.actor ?? actor ?? game.user.character;
    return {
      scene: idOf(speaking?.parent ?? scene ?? canvas.scene),
      token: idOf(speaking),
      actor: idOf(who),
      alias: alias ?? speaking?.name ?? who?.name ?? game.user.name,
    };
  }
  static getSpeakerActor(speaker) {
    const token = game.scenes.get(speaker?.scene)?.tokens.get(speaker.token);
    return token?.actor ?? game.actors.get(speaker?.actor) ?? null;
  }

  prepareDerivedData() {
    this.rolls = this._source.rolls.map((json) => Roll.fromJSON(json));
  }
  get author() {
    return game.users.get(this._source.author) ?? null;
  }
  get alias() {
    return this.speaker.alias ?? this.author?.name ?? "";
  }
  get speakerActor() {
    return ChatMessage.getSpeakerActor(this.speaker);
  }
  get isAuthor() {
    return this.author === game.user;
  }
  get isRoll() {
    return this.rolls.length > 0;
  }
  get visible() {
    return (
      !this.whisper.length || this.isRoll || this.isAuthor || this.whisper.includes(game.user.id)
    );
  }
  get isContentVisible() {
    if (!this.isRoll || !this.whisper.length) return this.visible;
    return this.whisper.includes(game.user.id) || (this.isAuthor && !this.blind);
  }
  getUserLevel(user) {
    return user === this.author ? OWNERSHIP.OWNER : OWNERSHIP.NONE;
  }

  async _preCreate(data, options, user) {
    await super._preCreate(data, options, user);
    // Foundry 14 deprecates the old option, and real systems still pass it.
    if (generation >= 14 && options.rollMode && world.realPaths.length)
      this.updateSource(applyMode({}, options.rollMode.replace(/(?<=.)roll$/, "")));
    else if (options[OTHER_MODE]) fail(`Foundry ${generation} has no option ${OTHER_MODE}`);
    if (options[MODE]) this.updateSource(applyMode({}, options[MODE]));
  }
  _onCreate() {
    ui.chat.updateMessage(this);
  }
  _onUpdate() {
    ui.chat.updateMessage(this);
  }
  _onDelete() {
    ui.chat.updateMessage(this);
  }

  async _draw() {
    const isPrivate = !this.isContentVisible;
    const whisperTo = isPrivate
      ? ""
      : this.whisper.map((id) => game.users.get(id)?.name).join(", ");
    const flavor = isPrivate
      ? `${escapeHTML(this.author?.name)} privately rolled some dice`
      : this.flavor;
    const classes = [this.whisper.length ? "whisper" : "", this.blind ? "blind" : ""].join(" ");
    const html =
      element(`<li class="chat-message message flexcol ${classes}" data-message-id="${this.id}">
      <header class="message-header flexrow">
        <h4 class="message-sender">${escapeHTML(isPrivate ? this.author?.name : this.alias)}</h4>
        <span class="message-metadata"><time class="message-timestamp">now</time></span>
        ${whisperTo && `<span class="whisper-to">To: ${escapeHTML(whisperTo)}</span>`}
        ${flavor && `<span class="flavor-text">${flavor}</span>`}
      </header>
      <div class="message-content"></div>
    </li>`);
    const content = html.querySelector(".message-content");
    content.innerHTML = this.content;
    if (this.isRoll && (isPrivate || !content.childElementCount)) {
      content.innerHTML = (
        await Promise.all(this.rolls.map((roll) => roll.render({ isPrivate })))
      ).join("");
    }
    await TextEditor._enrich(content);
    const context = {
      message: this.toObject(),
      user: game.user,
      author: this.author,
      alias: this.alias,
      whisperTo,
    };
    if (generation >= 13) Hooks.callAll("renderChatMessageHTML", this, html, context);
    // Deprecated since 13 but still fired, so a module that listens to both runs twice.
    Hooks.call("renderChatMessage", this, $(html), context);
    return html;
  }
  renderHTML() {
    return this._draw();
  }
  async getHTML() {
    return $(await this._draw());
  }
}
since(13, ChatMessage.prototype, "speakerActor", "renderHTML");
