// A feat, feature or buff, by everything that could tell the server which one it is.

/**
 * `source` is the id of the compendium entry that it came from. `original` is its English name,
 * which the Babele module keeps in a translated world. Blanks are left out: a sheet has many items.
 * @param {SystemData} item
 */
export function describeItem(item) {
  const source = item._stats.compendiumSource?.split(".").at(-1).slice(0, 200);
  const original = item.flags.babele?.originalName;
  return {
    name: item.name.slice(0, 200),
    ...(source && { source }),
    ...(original && original !== item.name && { original: String(original).slice(0, 200) }),
  };
}
