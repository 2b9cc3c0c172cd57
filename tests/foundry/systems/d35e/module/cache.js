/** Empty until some time after `ready`: the system reads its damage types from a compendium. */
export const DAMAGE_TYPES = new Map();

export async function buildCache() {
  const { entries } = await import("./damage-types.js");
  for (const [id, type] of Object.entries(entries)) DAMAGE_TYPES.set(id, type);
}

/** The id that a sheet's type text stands for, if any. */
export function damageTypeSpelled(text) {
  const matches = (spelling) => spelling.toLowerCase() === text?.toLowerCase();
  return [...DAMAGE_TYPES].find(([, type]) => type.spellings.some(matches))?.[0];
}
