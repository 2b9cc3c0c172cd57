// biome-ignore-all lint/complexity/noThisInStatic: `this` is the subclass, as in Foundry.
// Data models, which a game system uses for a document's `system`, for settings and for its own parts.

import { applyChanges, difference } from "../source.js";
import { deepClone, expandObject, mergeObject } from "../utils.js";
import { SchemaField } from "./fields.js";

const schemas = new Map();

export class DataModel {
  static LOCALIZATION_PREFIXES = [];

  constructor(data = {}, { parent = null, ...options } = {}) {
    Object.defineProperty(this, "parent", { value: parent });
    Object.defineProperty(this, "_source", {
      value: this._initializeSource(data, options),
      writable: true,
    });
    this._configure(options);
    this._initialize(options);
  }
  static get schema() {
    if (!schemas.has(this)) schemas.set(this, new SchemaField(this.defineSchema()));
    return schemas.get(this);
  }
  static migrateData(source) {
    this.schema.migrate(source);
    return source;
  }
  static cleanData(source = {}, options = {}) {
    return this.schema.clean(source, options);
  }
  static fromSource(source, context) {
    return new this(source, context);
  }
  get schema() {
    return this.constructor.schema;
  }

  _initializeSource(data) {
    const source = data instanceof DataModel ? data.toObject() : expandObject(data ?? {});
    this.constructor.migrateData(source);
    return this.constructor.cleanData(source);
  }
  _configure() {}
  _initialize() {
    for (const [name, field] of this.schema.entries()) {
      if (field.readonly && this[name] !== undefined) continue;
      this[name] = field.initialize(this._source[name], this);
    }
  }
  reset() {
    this._initialize();
  }
  validate() {
    return true;
  }
  clone(changes = {}, context = {}) {
    const data = mergeObject(this.toObject(), changes, { performDeletions: true });
    return new this.constructor(data, { parent: this.parent, ...context });
  }
  updateSource(changes = {}, { dryRun = false } = {}) {
    const changed = applyChanges(deepClone(this._source), expandObject(changes));
    const source = this.constructor.cleanData(changed);
    const diff = difference(this._source, source);
    if (dryRun) return diff;
    this._source = source;
    this._initialize();
    return diff;
  }
  toObject(source = true) {
    return source ? deepClone(this._source) : this.schema.toObject(this);
  }
  toJSON() {
    return this.toObject();
  }
}

export class TypeDataModel extends DataModel {
  prepareBaseData() {}
  prepareDerivedData() {}
  async _preCreate() {}
  async _preUpdate() {}
  async _preDelete() {}
  _onCreate() {}
  _onUpdate() {}
  _onDelete() {}
}
