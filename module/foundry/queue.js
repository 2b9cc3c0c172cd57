// Keeps this tab's writes to one document from overlapping. Each write of an actor carries all its
// receipts, and in D&D 3.5 the whole actor, so the later one would undo the earlier.

/** @type {Map<string, Promise<unknown>>} */
const latest = new Map();

/**
 * @template T
 * @param {string} uuid
 * @param {() => Promise<T>} write
 */
export async function inTurn(uuid, write) {
  const written = latest.get(uuid)?.then(write, write) ?? write();
  latest.set(uuid, written);
  try {
    return await written;
  } finally {
    if (latest.get(uuid) === written) latest.delete(uuid);
  }
}
