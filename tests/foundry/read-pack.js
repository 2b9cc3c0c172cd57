// Writes a compendium's LevelDB folder out as JSON: one file a document, and index.json.
// Usage: node read-pack.js PACK OUT. Opening a database writes to it, so PACK should be a copy.

import { writeFileSync } from "node:fs";
import { ClassicLevel } from "classic-level";

const [pack, out] = process.argv.slice(2);
const database = new ClassicLevel(pack, { valueEncoding: "json", createIfMissing: false });
const entries = new Map(await database.iterator().all());

/** A key is "!actors!id", or "!actors.items!id.id" for an embedded document. */
function whole(kind, id) {
  const document = entries.get(`!${kind}!${id}`);
  for (const key of ["items", "effects"]) {
    if (!document?.[key]) continue;
    document[key] = document[key].flatMap((own) => whole(`${kind}.${key}`, `${id}.${own}`) ?? []);
  }
  return document;
}

const index = [];
for (const key of entries.keys()) {
  const [, kind, id] = key.split("!");
  if (!["actors", "items"].includes(kind)) continue;
  const document = whole(kind, id);
  writeFileSync(`${out}/${id}.json`, JSON.stringify(document));
  index.push({ _id: id, name: document.name, type: document.type, img: document.img });
}
writeFileSync(`${out}/index.json`, JSON.stringify(index));
