// The breakage check after a true block. It has no hook, and nothing of it can be wrapped.
import { breakageCard } from "./cards.js";
import { rollDice } from "./dice.js";
import { post } from "./line.js";

/** Rolls, posts two cards and unequips what broke. Says whether each weapon did. */
export async function breakWeapons(attacking, defending) {
  const checks = [
    { side: "Attack", weapon: attacking },
    { side: "Defend", weapon: defending },
  ];
  // A linked actor has no `token`, so one linked fighter cancels the check for both.
  const lost = checks.find(({ weapon }) => !weapon?.parent.token);
  if (lost) {
    console.error(`${lost.side} weapon was not specified`);
    return [false, false];
  }

  for (const check of checks) check.roll = await rollDice(3);
  const quality = (check) => check.weapon.system.weaponQuality;
  const weakestFirst = checks.toSorted((one, other) => quality(one) - quality(other));
  const failed = weakestFirst.find((check) => check.roll.total > quality(check));
  for (const check of checks) {
    const card = breakageCard({ ...check, broken: check === failed });
    await post(card, ChatMessage.getSpeaker(), check.roll);
  }
  // Foundry refuses this if the defending player does not own the attacker.
  await failed?.weapon.update({ "system.isEquipped": false });
  return checks.map((check) => check === failed);
}
