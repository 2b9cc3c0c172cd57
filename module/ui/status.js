// Whether Heft is connected: a small indicator for the GM, and one notice when it is not.

import { adapter } from "../adapter.js";
import { startedCombats } from "../foundry/clock.js";
import { heftIsHere, serverAddress } from "../foundry/settings.js";
import { localize, notify } from "../foundry/text.js";
import { link } from "../gm/link.js";
import { button } from "./element.js";

// A restart or a busy moment mends itself in less than this, and is not worth a notice.
const GRACE_MS = 2000;
const KNOWN = ["connecting", "connected", "unreachable", "offline", "unpaired"];

/** @type {Set<string | null>} */
const combatsSeen = new Set();

/** The state in a sentence, with what to check. */
export function statusInWords() {
  const incompatible = adapter.incompatible();
  if (incompatible) return incompatible;
  if (!KNOWN.includes(link.state)) return link.detail;
  const remote = !["localhost", "127.0.0.1"].includes(location.hostname);
  const state = link.state === "unreachable" && remote ? "unreachableRemote" : link.state;
  return localize(`Status.${state}`, { address: serverAddress() });
}

/** @param {() => void} onClick */
export function showStatus(onClick) {
  const indicator = button("Heft", onClick, { id: "heft-status" });
  document.body.append(indicator);
  for (const combat of startedCombats()) combatsSeen.add(combat.id);
  let told = "";
  const tell = () => {
    // A second GM needs no Heft of their own while the first one's is connected.
    if (link.connected || link.state === "connecting" || link.state === told || heftIsHere())
      return;
    told = link.state;
    notify(link.state === "unpaired" ? "info" : "warn", statusInWords());
  };
  const draw = () => {
    const ready = link.connected && !adapter.incompatible();
    indicator.dataset.state = ready
      ? "connected"
      : link.state === "connecting"
        ? "connecting"
        : "away";
    indicator.textContent = localize(
      `Indicator.${ready ? "on" : link.state === "unpaired" ? "pair" : "off"}`,
    );
    indicator.title = statusInWords();
    if (link.connected) told = "";
    else setTimeout(tell, GRACE_MS);
  };
  link.addEventListener("status", draw);
  draw();
}

export function warnOfCombatWithoutHeft() {
  for (const { id } of startedCombats()) {
    if (!combatsSeen.has(id) && !heftIsHere()) notify("warn", localize("Status.combat"), true);
    combatsSeen.add(id);
  }
}
