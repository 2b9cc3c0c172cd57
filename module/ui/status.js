// Whether Heft is at work: a small indicator for the GM, and one notice when it is away.

import { startedCombats } from "../foundry/clock.js";
import { heftIsHere, serverAddress } from "../foundry/settings.js";
import { localize, notify } from "../foundry/text.js";
import { link } from "../gm/link.js";
import { troubles } from "../gm/troubles.js";
import { button } from "./element.js";

// A restart or a busy moment is over in less than this, and is not worth a notice.
const GRACE_MS = 2000;
const KNOWN = ["connecting", "connected", "unreachable", "offline", "unpaired"];
const UNPAIRED = ["unpaired", "wrong_code", "too_many_guesses"];
const LOOPBACK = /^(127\.[\d.]+|\[::1\]|(.+\.)?localhost)$/;
// Private and link-local ranges, that of VPNs such as Tailscale, and names that only a LAN knows.
const LAN =
  /^((10|192\.168|169\.254|172\.(1[6-9]|2\d|3[01])|100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7]))\.[\d.]+|\[f[c-e][\da-f]{2}:.*|[^.:]+|.+\.(local|lan|internal|home\.arpa))$/;

/** @type {Set<string | null>} */
const combatsSeen = new Set();

/**
 * The sentence for a server that does not answer. A browser gives no reason, so this goes by what
 * it is known to forbid a page at this address.
 * @param {{hostname: string, protocol: string}} page
 * @param {string} userAgent
 */
export function unreachableKey({ hostname, protocol }, userAgent) {
  if (LOOPBACK.test(hostname) || (protocol === "http:" && LAN.test(hostname))) return "unreachable";
  const neverAllowed = protocol === "http:" && userAgent.includes("Chrome/");
  return neverAllowed ? "unreachableInsecure" : "unreachableRemote";
}

/** The connection's state in a sentence, with what to check. */
export function statusInWords() {
  if (!KNOWN.includes(link.state)) return link.detail;
  const address = serverAddress();
  if (link.state !== "unreachable") return localize(`Status.${link.state}`, { address });
  const cause = localize(`Status.${unreachableKey(location, navigator.userAgent)}`, { address });
  // A GM who has never paired may have installed the module alone.
  return game.settings.get("heft", "token") ? cause : `${localize("Status.noProgram")} ${cause}`;
}

/** The indicator's colour and label. It is green only with a connection and no known trouble. */
function indication() {
  const [trouble] = troubles.all;
  if (UNPAIRED.includes(link.state)) return { state: "away", label: "pair" };
  if (link.state === "offline") return { state: "away", label: "reload" };
  if (link.state === "connecting") return { state: "connecting", label: "away" };
  if (!link.connected) return { state: "away", label: "away" };
  return trouble ? { state: "trouble", label: trouble.kind } : { state: "connected", label: "on" };
}

/** @param {() => void} onClick */
export function showStatus(onClick) {
  const indicator = button("Heft", onClick, { id: "heft-status" });
  document.body.append(indicator);
  for (const combat of startedCombats()) combatsSeen.add(combat.id);
  let told = "";
  const tell = () => {
    // A second GM needs no Heft of their own while the first one's is connected.
    if (link.connected || link.state === told || heftIsHere()) return;
    // A tab that has lost Foundry is told when it is back, since a reload is no use before.
    if (link.state === "connecting" || link.state === "offline") return;
    told = link.state;
    notify(link.state === "unpaired" ? "info" : "warn", statusInWords());
  };
  const draw = () => {
    const { state, label } = indication();
    indicator.dataset.state = state;
    indicator.textContent = localize(`Indicator.${label}`);
    indicator.title = [statusInWords(), ...troubles.all.map(({ words }) => words)].join("\n");
    if (link.connected) told = "";
    else setTimeout(tell, GRACE_MS);
  };
  link.addEventListener("status", draw);
  troubles.addEventListener("change", draw);
  draw();
}

export function warnOfCombatWithoutHeft() {
  for (const { id } of startedCombats()) {
    if (!combatsSeen.has(id) && !heftIsHere()) notify("warn", localize("Status.combat"), true);
    combatsSeen.add(id);
  }
}
