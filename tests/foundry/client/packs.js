// Compendiums, which can only be read. Each one's index is in memory from the start, as in Foundry.

import { Collection } from "./collection.js";
import { world } from "./session.js";
import { getProperty, mergeObject } from "./utils.js";

export class CompendiumCollection extends Collection {
  locked = true;
  visible = true;
  config = {};
  index = new Collection();

  constructor({ index, ...metadata }) {
    super();
    const { id: collection, type: documentName, label: title } = metadata;
    Object.assign(this, { metadata, collection, documentName, title });
    this._addToIndex(index);
  }
  getUuid(id) {
    return `Compendium.${this.collection}.${this.documentName}.${id}`;
  }
  async getIndex({ fields = [] } = {}) {
    const all = [...CONFIG[this.documentName].compendiumIndexFields, ...fields];
    if (all.length) this._addToIndex(await this._fetch(`index/${all.join()}`));
    return this.index;
  }
  async getDocument(id) {
    if (this.index.has(id) && !this.has(id)) this._load(await this._fetch(`document/${id}`));
    return this.get(id) ?? null;
  }
  async getDocuments(query = {}) {
    if (this.size < this.index.size) for (const each of await this._fetch("all/")) this._load(each);
    const matches = (document, [key, wanted]) =>
      key.endsWith("__in")
        ? wanted.includes(getProperty(document, key.slice(0, -4)))
        : getProperty(document, key) === wanted;
    return this.filter((document) => Object.entries(query).every((one) => matches(document, one)));
  }

  async _fetch(path) {
    return (await fetch(`/packs/${this.collection}/${path}`)).json();
  }
  _addToIndex(entries) {
    for (const entry of entries) {
      const known = this.index.get(entry._id) ?? { uuid: this.getUuid(entry._id) };
      this.index.set(entry._id, mergeObject(known, entry));
    }
  }
  _load(source) {
    const { documentClass } = CONFIG[this.documentName];
    if (!this.has(source._id))
      this.set(source._id, new documentClass(source, { pack: this.collection }));
  }
}

export const makePacks = () =>
  new Collection(world.packs.map((pack) => [pack.id, new CompendiumCollection(pack)]));
