// Looks up a cell of the combat tables, and words it for the card's `.result-desc`.
import { HM3 } from "./tables.js";

const MELEE = {
  atkFumble: "Attacker fumbles.",
  defFumble: "Defender fumbles.",
  atkStumble: "Attacker stumbles.",
  defStumble: "Defender stumbles.",
  block: "Attack blocked.",
  dta: "Defender gains Tactical Advantage.",
};
const MISSILE = { wild: "Missile goes wild.", block: "Defender blocks missile!" };
const COUNTERED = {
  atkFumble: MELEE.atkFumble,
  atkStumble: MELEE.atkStumble,
  block: "Attacker blocked.",
};
const COUNTERING = {
  defFumble: "Counterstriker fumbles.",
  defStumble: "Counterstriker stumbles.",
  block: "Counterstriker blocked.",
  dta: "Counterstriker achieves Tactical Advantage!",
};
const VOICES = {
  melee: { striker: "Attacker", wording: MELEE, miss: "Attack misses." },
  missile: { striker: "Missile", wording: MISSILE, miss: "Missile missed." },
  countered: { striker: "Attacker", wording: COUNTERED, miss: "Attack misses." },
  countering: { striker: "Counterstriker", wording: COUNTERING, miss: "Counterstrike misses." },
};

export function lookUp(type, defence, ...tests) {
  const table = type === "melee" ? HM3.meleeCombatTable : HM3.missileCombatTable;
  return table[defence][tests.map((test) => test.level).join(":")];
}

export function describe(voice, cell, dice, impact) {
  const { striker, wording, miss } = VOICES[voice];
  // A button's impact is text, so "0" is written out, while a counterstriker's 0 is not.
  if (dice) return `${striker} strikes for ${dice}d6${impact ? `+${impact}` : ""} impact.`;
  return wording[Object.keys(wording).find((flag) => cell[flag])] ?? miss;
}
