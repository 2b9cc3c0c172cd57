// The mark on every document that the self-test makes. Live play ignores what has it.

/** @param {string} run */
export const markFor = (run) => ({ heft: { selfTest: run } });

/**
 * The run that made this actor, token or message, if one did. A player can write any flag on what
 * they own, so there the mark counts for nothing.
 * @param {SystemData} document
 * @returns {string | null}
 */
export function runOf(document) {
  const run = document.flags.heft?.selfTest;
  return typeof run === "string" && !document.hasPlayerOwner ? run : null;
}
