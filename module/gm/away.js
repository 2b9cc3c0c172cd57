// The creatures of each attack that was rolled while Heft was away, as they were at the roll. They
// are kept in the GM's browser: a player could read or forge what is kept on a message.

// A browser gives a site a few megabytes, for Foundry and all of its modules.
const MAX_CHARACTERS = 400_000;

/** @typedef {{key: string, attacker: SystemData, targets: SystemData[]}} AtTheRoll */

/** @returns {AtTheRoll[]} */
const read = () => JSON.parse(game.settings.get("heft", "atTheRoll"));

/** @param {string} key  The message's id. */
export const recall = (key) => read().find((one) => one.key === key);

/**
 * The oldest make room for it.
 * @param {AtTheRoll} roll
 */
export function remember(roll) {
  const kept = [...read(), roll];
  while (JSON.stringify(kept).length > MAX_CHARACTERS) kept.shift();
  return game.settings.set("heft", "atTheRoll", JSON.stringify(kept));
}
