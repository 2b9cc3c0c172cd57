// Everything that differs between Foundry 12, 13 and 14, and the few calls that its types lack.

export const generation = () => game.release.generation;

/**
 * For hooks whose names are worked out at run time, or belong to a game system.
 * @param {string} hook
 * @param {(...args: SystemData[]) => unknown} listener
 */
export function onHook(hook, listener) {
  Hooks.on(/** @type {never} */ (hook), /** @type {never} */ (listener));
}

/** @type {typeof onHook} */
export function offHook(hook, listener) {
  Hooks.off(/** @type {never} */ (hook), /** @type {never} */ (listener));
}

/**
 * For hooks of Heft's own.
 * @param {string} hook
 * @param {unknown} value
 */
export function callHook(hook, value) {
  /** @type {SystemData} */ (Hooks).callAll(hook, value);
}

/** @param {string} hook */
export const isListenedTo = (hook) => Boolean(Hooks.events[hook]?.length);

/** @param {(message: ChatMessage.Implementation, html: HTMLElement) => void} listener */
export function onRenderMessage(listener) {
  if (generation() >= 13) Hooks.on("renderChatMessageHTML", listener);
  else onHook("renderChatMessage", (message, html) => listener(message, html[0]));
}

/** @param {(dialog: SystemData, html: HTMLElement) => void} listener */
export function onRenderDialog(listener) {
  onHook("renderDialog", (dialog, html) => listener(dialog, html[0]));
  onHook("renderDialogV2", listener);
}

export const isActiveGM = () => game.users.activeGM?.id === game.user.id;

/**
 * Where a token has been this turn, without the steps between its waypoints.
 * @param {TokenDocument.Implementation} token
 */
export function waypointsOf(token) {
  return generation() >= 13 ? token.movementHistory.filter((step) => !step.intermediate) : [];
}

/**
 * The id of the floor that a token stands on. Scenes have levels since Foundry 14.
 * @param {SystemData} token
 * @returns {string | undefined}
 */
export const levelOf = (token) => (generation() >= 14 ? token._source.level : undefined);

/**
 * Whether a wall on the token's own level stands between two points of the drawn scene.
 * @param {SystemData} token
 * @param {XY} from
 * @param {XY} to
 */
export function isWalled(token, from, to) {
  const id = levelOf(token);
  // Without a level, Foundry tests the one that this GM happens to be viewing.
  const level = id ? { level: token.parent.levels.get(id) } : {};
  const walls = CONFIG.Canvas.polygonBackends.move;
  return walls.testCollision(from, to, { type: "move", mode: "any", ...level });
}
