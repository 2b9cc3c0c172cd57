// biome-ignore-all lint/complexity/noThisInStatic: `this` is the subclass, as in Foundry.
// What all documents share.

import { Collection } from "./collection.js";
import { createDocuments, deleteDocuments, updateDocuments } from "./database.js";
import { applyChanges, cleanChanges, cleanSource, difference, ForcedDeletion } from "./fields.js";
import { generation, world } from "./session.js";
import { Strict } from "./strict.js";
import { deepClone, duplicate, expandObject, getProperty } from "./utils.js";

export const OWNERSHIP = { INHERIT: -1, NONE: 0, LIMITED: 1, OBSERVER: 2, OWNER: 3 };

function checkScope(scope) {
  if (["core", "world", game.system.id].includes(scope) || game.modules.get(scope)?.active) return;
  throw new Error(`Flag scope "${scope}" is not valid or not currently active`);
}

export class Document extends Strict {
  /** `stored` data comes from the server, and is clean already. */
  constructor(data = {}, { parent = null, stored = false, prepare = true } = {}) {
    super();
    this.parent = parent;
    this._source = stored
      ? data
      : cleanSource(this.documentName, duplicate(this.constructor.migrateData(expandObject(data))));
    for (const key of Object.values(this._schema.embedded)) this[key] = new Collection();
    this._initialize();
    if (prepare && game._documentsReady) this.prepareData();
  }

  static migrateData(data) {
    return data;
  }
  static get implementation() {
    return CONFIG[this.documentName].documentClass;
  }
  static async create(data, options = {}) {
    const created = await this.createDocuments([data].flat(), options);
    return Array.isArray(data) ? created : created[0];
  }
  static createDocuments(list, options = {}) {
    return createDocuments(this.documentName, list, { ...options });
  }
  static updateDocuments(list, options = {}) {
    return updateDocuments(this.documentName, list, { ...options });
  }
  static deleteDocuments(ids, options = {}) {
    return deleteDocuments(this.documentName, ids, { ...options });
  }

  get _schema() {
    return world.schema[this.documentName];
  }
  get documentName() {
    return this.constructor.documentName;
  }
  get id() {
    return this._source._id;
  }
  get uuid() {
    return [this.parent?.uuid, this.documentName, this.id].filter(Boolean).join(".");
  }
  get pack() {
    return null;
  }

  _initialize() {
    for (const key of Object.keys(this._schema.fields)) {
      // A field with a getter, such as a message's author, is read from the source on demand.
      if (!(key in Object.getPrototypeOf(this))) this[key] = deepClone(this._source[key]);
    }
    for (const [type, key] of Object.entries(this._schema.embedded)) {
      const known = new Map(this[key].entries());
      this[key].clear();
      for (const source of this._source[key]) {
        let child = known.get(source._id);
        if (child) {
          child._source = source;
          child._initialize();
        } else {
          child = new CONFIG[type].documentClass(source, {
            parent: this,
            stored: true,
            prepare: false,
          });
        }
        this[key].set(source._id, child);
      }
    }
  }
  _adopt(source) {
    for (const key of Object.keys(source)) this._source[key] = source[key];
    this.reset();
  }
  reset() {
    this._initialize();
    this.prepareData();
  }
  prepareData() {
    this.prepareBaseData();
    this.prepareEmbeddedDocuments();
    this.prepareDerivedData();
  }
  prepareBaseData() {}
  prepareEmbeddedDocuments() {
    for (const key of Object.values(this._schema.embedded)) {
      for (const child of this[key]) child.prepareData();
    }
  }
  prepareDerivedData() {}

  async _preCreate() {}
  async _preUpdate() {}
  async _preDelete() {}
  _onCreate() {}
  _onUpdate() {}
  _onDelete() {}

  toObject(source = true) {
    if (source) return deepClone(this._source);
    const prepared = Object.keys(this._source).map((key) => [key, this[key]]);
    return duplicate(Object.fromEntries(prepared));
  }
  toJSON() {
    return this.toObject();
  }
  updateSource(changes) {
    const known = cleanChanges(
      this.documentName,
      this.constructor.migrateData(expandObject(changes)),
    );
    const diff = difference(this._source, known);
    applyChanges(this._source, diff);
    this.reset();
    return diff;
  }
  async update(changes, options = {}) {
    const list = [{ ...changes, _id: this.id }];
    return (await this.constructor.updateDocuments(list, { ...options, parent: this.parent }))[0];
  }
  async delete(options = {}) {
    return (
      await this.constructor.deleteDocuments([this.id], { ...options, parent: this.parent })
    )[0];
  }

  getEmbeddedDocument(type, id) {
    return this[this._schema.embedded[type]].get(id);
  }
  createEmbeddedDocuments(type, list, options = {}) {
    return CONFIG[type].documentClass.createDocuments(list, { ...options, parent: this });
  }
  updateEmbeddedDocuments(type, list, options = {}) {
    return CONFIG[type].documentClass.updateDocuments(list, { ...options, parent: this });
  }
  deleteEmbeddedDocuments(type, ids, options = {}) {
    return CONFIG[type].documentClass.deleteDocuments(ids, { ...options, parent: this });
  }

  getFlag(scope, key) {
    checkScope(scope);
    return getProperty(this.flags[scope], key);
  }
  async setFlag(scope, key, value) {
    checkScope(scope);
    return this.update({ flags: { [scope]: { [key]: value } } });
  }
  async unsetFlag(scope, key) {
    checkScope(scope);
    const path = `flags.${scope}.${key}`;
    if (generation >= 14) return this.update({ [path]: new ForcedDeletion() });
    return this.update({ [path.replace(/[^.]+$/, "-=$&")]: null });
  }

  getUserLevel(user) {
    if (!("ownership" in this)) return this.parent?.getUserLevel(user) ?? OWNERSHIP.NONE;
    return this.ownership[user.id] ?? this.ownership.default ?? OWNERSHIP.NONE;
  }
  testUserPermission(user, permission, { exact = false } = {}) {
    const wanted = OWNERSHIP[permission] ?? permission;
    const level = user.isGM ? OWNERSHIP.OWNER : this.getUserLevel(user);
    return exact ? level === wanted : level >= wanted;
  }
  get isOwner() {
    return this.testUserPermission(game.user, "OWNER");
  }
  get hasPlayerOwner() {
    return game.users.some((user) => !user.isGM && this.testUserPermission(user, "OWNER"));
  }
}
