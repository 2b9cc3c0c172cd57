// Players cannot reach the GM's computer, so their requests go through Foundry's own socket.

const CHANNEL = "module.heft";

/**
 * @typedef {{action: string, key: string, index?: number, target?: string | null,
 *   edit?: Record<string, unknown>, note?: string, marks?: Marks, error?: string} & import("../gm/marks.js").MarkChange} Request
 */

/** @param {Request} request */
export function tellGM(request) {
  game.socket.emit(CHANNEL, request);
}

/**
 * Foundry's server passes it to that user's browsers alone.
 * @param {string} user
 * @param {Request} answer
 */
export function tellUser(user, answer) {
  game.socket.emit(CHANNEL, answer, { recipients: [user] });
}

/**
 * `sender` comes from Foundry's server, so it can be trusted; nothing in `request` can.
 * @param {Record<string, (request: Request, sender: string) => unknown>} handlers  By action.
 */
export function listenToPlayers(handlers) {
  game.socket.on(CHANNEL, (/** @type {Request} */ request, /** @type {string} */ sender) => {
    if (typeof request?.key !== "string" || !Object.hasOwn(handlers, request.action)) return;
    void handlers[request.action]?.(request, sender);
  });
}
