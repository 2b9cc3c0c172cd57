// A feat, feature or buff, by everything that could tell the server which one it is.

import { clip } from "../../limits.js";

/**
 * `source` is the id of the compendium entry that it came from. `original` is its English name,
 * which the Babele module keeps in a translated world. Blanks are left out: a sheet has many items.
 * @param {SystemData} item
 */
export function describeItem(item) {
  const source = clip(item._stats.compendiumSource?.split(".").at(-1));
  const original = item.flags.babele?.originalName;
  return {
    name: clip(item.name),
    ...(source && { source }),
    ...(original && original !== item.name && { original: clip(original) }),
  };
}
