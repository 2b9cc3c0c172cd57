// biome-ignore-all lint/complexity/noThisInStatic: `this` is the subclass, as in Foundry.
// What all documents share.

import { Collection } from "./collection.js";
import { cleanSystem, dataModelOf, documentTypes } from "./data/types.js";
import { createDocuments, deleteDocuments, updateDocuments } from "./database.js";
import { generation, world } from "./session.js";
import { applyChanges, cleanChanges, cleanSource, difference, ForcedDeletion } from "./source.js";
import { Strict } from "./strict.js";
import { deepClone, duplicate, expandObject, getProperty, mergeObject } from "./utils.js";

export const OWNERSHIP = { INHERIT: -1, NONE: 0, LIMITED: 1, OBSERVER: 2, OWNER: 3 };

function checkScope(scope) {
  if (["core", "world", game.system.id].includes(scope) || game.modules.get(scope)?.active) return;
  throw new Error(`Flag scope "${scope}" is not valid or not currently active`);
}

export class Document extends Strict {
  /** `stored` data comes from the server, and is clean already. */
  constructor(data = {}, context = {}) {
    super();
    const { parent = null, pack = null, stored = false, prepare = true } = context;
    // Hidden, so that a document can be spread and walked without coming round to itself.
    for (const [name, value] of Object.entries({ parent, _pack: pack, apps: {} }))
      Object.defineProperty(this, name, { value, writable: true });
    this._source = stored ? data : this._initializeSource(data, context);
    for (const key of Object.values(this._schema.embedded)) this[key] = new Collection();
    this._configure(context);
    this._initialize();
    if (prepare && game._documentsReady) this.prepareData();
  }
  _initializeSource(data) {
    const source = data instanceof Document ? data.toObject() : expandObject(data);
    return cleanSource(this.documentName, duplicate(this.constructor.migrateData(source)));
  }
  _configure() {}

  static get metadata() {
    return { name: this.documentName, ...world.schema[this.documentName] };
  }
  static get TYPES() {
    return documentTypes[this.documentName];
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

  static async _preCreateOperation() {}
  static async _preUpdateOperation() {}
  static async _preDeleteOperation() {}
  static async _onCreateOperation() {}
  static async _onUpdateOperation() {}
  static async _onDeleteOperation() {}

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
    const start = this.parent?.uuid ?? (this.pack && `Compendium.${this.pack}`);
    return [start, this.documentName, this.id].filter(Boolean).join(".");
  }
  get pack() {
    return this.parent?.pack ?? this._pack;
  }
  get compendium() {
    return game.packs.get(this.pack);
  }
  get collection() {
    return (this.parent ?? game)[this._schema.collection];
  }
  get isEmbedded() {
    return this.parent !== null;
  }
  /** No sheet is ever open. */
  get sheet() {
    return null;
  }
  render() {}
  getRelativeUUID(relative) {
    const start = `${relative.uuid}.`;
    return this.uuid.startsWith(start) ? this.uuid.slice(start.length - 1) : this.uuid;
  }

  /** The data model that `system` is, if it is one. */
  get _typeData() {
    return "system" in this && dataModelOf(this.documentName, this.type) ? this.system : null;
  }
  _initialize() {
    const { documentName, _source: source } = this;
    const Model = "system" in source && dataModelOf(documentName, source.type);
    if ("system" in source) source.system = cleanSystem(documentName, source);
    for (const key of Object.keys(this._schema.fields)) {
      // A field with a getter, such as a message's author, is read from the source on demand.
      if (!(key in Object.getPrototypeOf(this))) this[key] = deepClone(source[key]);
    }
    if (Model) this.system = new Model(source.system, { parent: this });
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
    this._typeData?.prepareBaseData();
    this.prepareBaseData();
    this.prepareEmbeddedDocuments();
    this._typeData?.prepareDerivedData();
    this.prepareDerivedData();
  }
  prepareBaseData() {}
  prepareEmbeddedDocuments() {
    for (const key of Object.values(this._schema.embedded)) {
      for (const child of this[key]) child.prepareData();
    }
  }
  prepareDerivedData() {}

  async _preCreate(...args) {
    return this._typeData?._preCreate(...args);
  }
  async _preUpdate(...args) {
    return this._typeData?._preUpdate(...args);
  }
  async _preDelete(...args) {
    return this._typeData?._preDelete(...args);
  }
  _onCreate(...args) {
    this._typeData?._onCreate(...args);
  }
  _onUpdate(...args) {
    this._typeData?._onUpdate(...args);
  }
  _onDelete(...args) {
    this._typeData?._onDelete(...args);
  }
  _onCreateDescendantDocuments() {}
  _onUpdateDescendantDocuments() {}
  _onDeleteDescendantDocuments() {}

  clone(changes = {}, { keepId = false } = {}) {
    const data = mergeObject(this.toObject(), changes, { performDeletions: true });
    if (!keepId) delete data._id;
    return new this.constructor(data, { parent: this.parent, pack: this._pack });
  }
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

  getEmbeddedCollection(type) {
    return this[this._schema.embedded[type] ?? type];
  }
  getEmbeddedDocument(type, id) {
    return this.getEmbeddedCollection(type).get(id);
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
    if (this.isEmbedded && this.documentName !== "Actor") return this.parent.getUserLevel(user);
    if (!("ownership" in this)) return OWNERSHIP.NONE;
    return this.ownership[user.id] ?? this.ownership.default ?? OWNERSHIP.NONE;
  }
  testUserPermission(user, permission, { exact = false } = {}) {
    const wanted = OWNERSHIP[permission] ?? permission;
    const level = user.isGM ? OWNERSHIP.OWNER : this.getUserLevel(user);
    return exact ? level === wanted : level >= wanted;
  }
  canUserModify(user) {
    return this.testUserPermission(user, "OWNER");
  }
  get permission() {
    return game.user.isGM ? OWNERSHIP.OWNER : this.getUserLevel(game.user);
  }
  get limited() {
    return this.permission === OWNERSHIP.LIMITED;
  }
  get isOwner() {
    return this.testUserPermission(game.user, "OWNER");
  }
  get hasPlayerOwner() {
    return game.users.some((user) => !user.isGM && this.testUserPermission(user, "OWNER"));
  }
}
