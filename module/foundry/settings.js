// The module's settings. The rules' own settings are the server's, and are set in its panel.

const DEFAULT_ADDRESS = "http://127.0.0.1:4338";

/**
 * @param {SystemData} ConnectionWindow
 * @param {{onAddress: () => void, onLeaseChange: () => void, onOptions: () => void}} listeners
 */
export function registerSettings(ConnectionWindow, { onAddress, onLeaseChange, onOptions }) {
  const { settings } = game;
  settings.registerMenu("heft", "connection", {
    name: "HEFT.Connection.Title",
    label: "HEFT.Connection.Open",
    hint: "HEFT.Connection.Hint",
    icon: "fa-solid fa-weight-hanging",
    type: ConnectionWindow,
    restricted: true,
  });
  settings.register("heft", "address", {
    name: "HEFT.Address.Name",
    hint: "HEFT.Address.Hint",
    scope: "client",
    config: true,
    type: String,
    default: DEFAULT_ADDRESS,
    onChange: onAddress,
  });
  // Only the client scope keeps a secret from players.
  settings.register("heft", "token", { scope: "client", type: String, default: "" });
  settings.register("heft", "selfTestFailures", { scope: "client", type: String, default: "{}" });
  settings.register("heft", "atTheRoll", { scope: "client", type: String, default: "[]" });
  settings.register("heft", "uid", {
    scope: "world",
    type: String,
    default: "",
    onChange: onAddress,
  });
  settings.register("heft", "counter", { scope: "world", type: Number, default: 0 });
  // Who holds the lease. Worlds already store it, and the declaration options, under these keys.
  settings.register("heft", "desk", {
    scope: "world",
    type: String,
    default: "",
    onChange: onLeaseChange,
  });
  settings.register("heft", "offers", {
    scope: "world",
    type: String,
    default: "{}",
    onChange: onOptions,
  });
}

/**
 * As typed, with or without its scheme. A bare number is a port on this computer, and the address
 * of any of the panel's pages will do.
 */
export function serverAddress() {
  const typed = game.settings
    .get("heft", "address")
    .trim()
    .replace(/^((?:\w+:\/\/)?[^/?#]*).*/, "$1");
  if (/^\d+$/.test(typed)) return `http://127.0.0.1:${typed}`;
  return typed.includes("://") ? typed : typed ? `http://${typed}` : DEFAULT_ADDRESS;
}

/** Who holds the lease, and from which Heft. All three are blank if nobody does. */
export function leaseRecord() {
  const [user = "", server = "", tab = ""] = game.settings.get("heft", "desk").split(".");
  return { user, server, tab };
}

/** Whether a GM's tab is connected to Heft, as far as any browser can tell. */
export const heftIsHere = () => Boolean(game.users.get(leaseRecord().user)?.active);

/**
 * What the server says that a creature may declare; nothing while Heft is away.
 * @param {Actor.Implementation} actor
 * @returns {DeclarationOptions | null}
 */
export function declarationOptions(actor) {
  if (!heftIsHere()) return null;
  const stored = JSON.parse(game.settings.get("heft", "offers"));
  const { options, tokens, creatures } = stored;
  // The first release stored each creature's options under its uuid.
  if (!options) return stored[actor.uuid] ?? {};
  const ofItsKind = actor.isToken ? tokens[`Actor.${actor.id}`] : undefined;
  return options[creatures[actor.uuid] ?? ofItsKind] ?? {};
}

/**
 * Whether Heft takes this caster's spells that have an attack roll. It takes none while it is away.
 * @param {Actor.Implementation} actor
 */
export const resolvesSpells = (actor) => Boolean(declarationOptions(actor)?.spells);

/** Whether some creature has a Mirror Image buff whose images nobody has counted. */
export function isAnyUncounted() {
  /** @type {{options?: DeclarationOptions[]}} */
  const { options = [] } = JSON.parse(game.settings.get("heft", "offers"));
  return options.some(({ uncounted }) => uncounted);
}

/**
 * @param {string} key  One of the game system's own settings.
 * @returns {SystemData}
 */
export const systemSetting = (key) =>
  game.settings.get(/** @type {"core"} */ (game.system.id), /** @type {never} */ (key));
