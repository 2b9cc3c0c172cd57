// The socket to the Heft server. Only a GM's browser ever opens it.

import { HeftError } from "../errors.js";
import { ANSWER_MS } from "../foundry/relay.js";
import { serverAddress } from "../foundry/settings.js";
import { localize } from "../foundry/text.js";
import { clip } from "../limits.js";
import { troubles } from "./troubles.js";

const PROTOCOL = 2;
const REDIAL_MS = 5000;
const LOOK_MS = 1000;
// A browser that forbids the connection outright is noticed only by this.
const CONNECT_MS = 3000;
// The server drops the connection, without a reason, over a longer message.
const MAX_MESSAGE_BYTES = 990_000;
// The GM must act before another try can help.
const FINAL_REFUSALS = ["unpaired", "wrong_code", "too_many_guesses", "system"];

/**
 * Whether sending the same message again would only fail again.
 * @param {unknown} error
 */
export const isFaultOfTheMessage = (error) =>
  !(error instanceof HeftError) || ["invalid", "fault"].includes(error.code);

/**
 * Whether the server answers. Firefox delays a websocket after each one that failed, by up to a
 * minute, but never a fetch. Socket.IO answers this request with “OK” and nothing else.
 */
async function serverIsUp() {
  const url = `${serverAddress()}/socket.io/?EIO=4&transport=websocket`;
  const request = { method: "OPTIONS", signal: AbortSignal.timeout(CONNECT_MS) };
  const response = await fetch(url, request).catch(() => null);
  return Boolean(response?.ok);
}

/** Fires `status` whenever its state changes, and passes on the server's own events. */
class Link extends EventTarget {
  tab = foundry.utils.randomID();
  /** `connecting`, `connected`, `unreachable`, `offline`, or the code of the server's refusal. */
  state = "connecting";
  detail = "";
  /** @type {import("socket.io-client").Socket | null} */
  #socket = null;
  #started = false;
  #timer = 0;
  /** Counts the hang-ups, so that a look for the server that was overtaken opens nothing. */
  #hangUps = 0;

  get connected() {
    return this.state === "connected";
  }

  /** @param {string} [code]  A pairing code, which is used once. */
  dial(code = "") {
    if (this.state === "offline") return;
    this.#started = true;
    this.#hangUp();
    this.#setState("connecting");
    void this.#openOnceUp(code);
  }

  redial() {
    if (this.#started) this.dial();
  }

  /**
   * Leaves Heft until the page is reloaded. Foundry does not replay what a tab misses in an outage,
   * so its next hit would be taken from old hit points, and erase the changes since.
   */
  goOffline() {
    this.#hangUp();
    this.#setState("offline");
  }

  /**
   * Never sent twice and never kept for later: an attack must not arrive long after its roll.
   * @param {string} event
   * @param {object} message
   * @returns {Promise<SystemData>}
   */
  async call(event, message) {
    const away = () => new HeftError("away", localize("Returned.Away"));
    if (!this.#socket?.connected) throw away();
    // A name cut to its limit may end in half an emoji, which no text encoding can hold.
    const json = JSON.stringify(message, (_, one) => one?.toWellFormed?.() ?? one);
    if (new TextEncoder().encode(json).length > MAX_MESSAGE_BYTES) {
      throw new HeftError("invalid", localize("TooLarge"));
    }
    const answer = await this.#socket
      .timeout(ANSWER_MS)
      .emitWithAck(event, JSON.parse(json))
      .catch(() => Promise.reject(away()));
    if (answer.error) throw new HeftError(answer.error.code, answer.error.message);
    return answer;
  }

  /** @param {string} code */
  async #openOnceUp(code) {
    const hangUps = this.#hangUps;
    const isUp = await serverIsUp();
    if (hangUps !== this.#hangUps) return;
    if (isUp) this.#socket = this.#open(code);
    else this.#tryAgain(code, LOOK_MS, "unreachable");
  }

  /**
   * @param {string} code
   * @param {number} delay
   * @param {string} state  Until then.
   */
  #tryAgain(code, delay, state, detail = "") {
    this.#hangUp();
    this.#timer = window.setTimeout(() => this.#openOnceUp(code), delay);
    this.#setState(state, detail);
  }

  /** @param {string} code */
  #open(code) {
    let unusedCode = code;
    const socket = io(`${serverAddress()}/foundry`, {
      transports: ["websocket"],
      forceNew: true,
      timeout: CONNECT_MS,
      reconnection: false,
      auth: (send) => {
        const token = game.settings.get("heft", "token");
        send({ protocol: PROTOCOL, token, code: unusedCode, hello: this.#hello() });
        unusedCode = "";
      },
    });
    socket.on("paired", ({ token }) => game.settings.set("heft", "token", token));
    socket.on("outdated", ({ message }) => troubles.set("outdated", message));
    socket.on("connect", () => this.#setState("connected"));
    socket.on("disconnect", (reason) => {
      // The server hung up itself, as when a pairing is revoked: dialling again says why.
      if (reason === "io server disconnect") this.dial();
      else this.#tryAgain("", LOOK_MS / 2, "unreachable");
    });
    socket.on("connect_error", (/** @type {Error & {data?: {code: string}}} */ error) => {
      const refusal = error.data?.code;
      if (!refusal) this.#tryAgain(unusedCode, LOOK_MS, "unreachable");
      else if (FINAL_REFUSALS.includes(refusal)) this.#setState(refusal, error.message);
      else this.#tryAgain("", REDIAL_MS, refusal, error.message);
    });
    // An event that the server wants an answer to comes with the function to `reply` with.
    socket.onAny((event, fields, reply) =>
      this.dispatchEvent(new CustomEvent(event, { detail: { ...fields, reply } })),
    );
    return socket;
  }

  #hello() {
    return {
      tab: this.tab,
      user: clip(game.user.name),
      world: game.world.id,
      uid: game.settings.get("heft", "uid"),
      title: clip(game.world.title),
      system: game.system.id,
      system_version: game.system.version,
      foundry_version: game.version,
      module_version: game.modules.get("heft")?.version ?? "",
    };
  }

  #hangUp() {
    this.#hangUps += 1;
    clearTimeout(this.#timer);
    this.#socket?.off().disconnect();
    this.#socket = null;
    troubles.set("outdated", null);
  }

  /** @param {string} state */
  #setState(state, detail = "") {
    if (state === this.state && detail === this.detail) return;
    Object.assign(this, { state, detail });
    this.dispatchEvent(new Event("status"));
  }
}

export const link = new Link();
