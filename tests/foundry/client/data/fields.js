// biome-ignore-all lint/complexity/noThisInStatic: a subclass adds to the defaults of its parent.
// foundry.data.fields: defaults and casting. A value is never validated.

import { deepClone, getType } from "../utils.js";

export class DataField {
  constructor(options = {}) {
    this.options = options;
    Object.assign(this, this.constructor._defaults, options);
  }
  static get _defaults() {
    return { required: false, nullable: false, readonly: false, initial: undefined };
  }
  getInitialValue(data) {
    if (typeof this.initial === "function") return this.initial(data);
    if (this.initial !== undefined || !this.required) return deepClone(this.initial);
    return this._empty();
  }
  /** What a required field holds when it has no initial value. */
  _empty() {
    return this.nullable ? null : undefined;
  }
  /** The value as it is stored. */
  clean(value, options = {}) {
    if (value === null && this.nullable) return null;
    if (value === null || value === undefined) return this.getInitialValue(options.source);
    return this._cast(value, options);
  }
  _cast(value) {
    return value;
  }
  /** The stored value as a model's property holds it. */
  initialize(value) {
    return value;
  }
  toObject(value) {
    return value;
  }
  migrate() {}
}

export class BooleanField extends DataField {
  static get _defaults() {
    return { ...super._defaults, required: true, initial: false };
  }
  _cast(value) {
    return typeof value === "string" ? value === "true" : Boolean(value);
  }
}

export class NumberField extends DataField {
  static get _defaults() {
    return { ...super._defaults, nullable: true };
  }
  _cast(value) {
    if (value === "" && this.nullable) return null;
    const number = this.integer ? Math.round(Number(value)) : Number(value);
    return Math.min(Math.max(number, this.min ?? number), this.max ?? number);
  }
}

export class StringField extends DataField {
  static get _defaults() {
    return { ...super._defaults, blank: true, trim: true };
  }
  clean(value, options) {
    return super.clean(value === "" && !this.blank ? undefined : value, options);
  }
  _empty() {
    return this.blank ? "" : super._empty();
  }
  _cast(value) {
    return this.trim ? String(value).trim() : String(value);
  }
}

export class HTMLField extends StringField {
  static get _defaults() {
    return { ...super._defaults, required: true };
  }
}

export class ColorField extends StringField {
  static get _defaults() {
    return { ...super._defaults, nullable: true, blank: false, initial: null };
  }
}

export class FilePathField extends ColorField {}

export class ObjectField extends DataField {
  static get _defaults() {
    return { ...super._defaults, required: true };
  }
  _empty() {
    return {};
  }
  _cast(value) {
    if (typeof value.toObject === "function") return value.toObject();
    return getType(value) === "Object" ? value : {};
  }
  initialize(value) {
    return deepClone(value);
  }
  toObject(value) {
    return deepClone(value);
  }
}

export class ArrayField extends DataField {
  constructor(element, options) {
    super(options);
    this.element = element;
  }
  static get _defaults() {
    return { ...super._defaults, required: true };
  }
  _empty() {
    return [];
  }
  _cast(value) {
    const isList = Array.isArray(value) || value instanceof Set;
    const list = isList ? [...value] : getType(value) === "Object" ? Object.values(value) : [value];
    return list.map((each) => this.element.clean(each));
  }
  initialize(value, model) {
    return value?.map((each) => this.element.initialize(each, model));
  }
  toObject(value) {
    return value && [...value].map((each) => this.element.toObject(each));
  }
  migrate(value) {
    if (Array.isArray(value)) for (const each of value) this.element.migrate(each);
  }
}

export class SetField extends ArrayField {
  initialize(value, model) {
    return value && new Set(super.initialize(value, model));
  }
}

export class SchemaField extends DataField {
  constructor(fields, options) {
    super(options);
    this.fields = fields;
    for (const [name, field] of this.entries()) Object.assign(field, { name, parent: this });
  }
  static get _defaults() {
    return { ...super._defaults, required: true };
  }
  keys() {
    return Object.keys(this.fields);
  }
  entries() {
    return Object.entries(this.fields);
  }
  has(name) {
    return name in this.fields;
  }
  get(name) {
    return this.fields[name];
  }
  getField(path) {
    return path.split(".").reduce((field, name) => field?.fields?.[name], this);
  }
  _empty() {
    return this._cast({});
  }
  /** Unknown keys are dropped. With `partial`, missing ones are not filled in. */
  _cast(value, { partial = false } = {}) {
    const source = typeof value.toObject === "function" ? value.toObject() : value;
    const present = this.entries().filter(([name]) => !partial || name in source);
    return Object.fromEntries(
      present.map(([name, field]) => [name, field.clean(source[name], { partial, source })]),
    );
  }
  #each(value, convert) {
    if (!value) return value;
    return Object.fromEntries(
      this.entries().map(([name, field]) => [name, convert(field, value[name])]),
    );
  }
  initialize(value, model) {
    return this.#each(value, (field, inner) => field.initialize(inner, model));
  }
  toObject(value) {
    return this.#each(value, (field, inner) => field.toObject(inner));
  }
  migrate(value) {
    if (value) for (const [name, field] of this.entries()) field.migrate(value[name]);
  }
}

export class EmbeddedDataField extends SchemaField {
  constructor(model, options) {
    super(model.defineSchema(), options);
    this.model = model;
  }
  initialize(value, parent) {
    return value && new this.model(value, { parent });
  }
  toObject(value) {
    return value?.toObject(false);
  }
  migrate(value) {
    if (value) this.model.migrateData(value);
  }
}
