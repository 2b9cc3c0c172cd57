/** One typed part of an action's damage. `value` is no field of it: callers assign that afterwards. */
export class DamagePartModel {
  constructor({ formula, types, type } = {}) {
    this.formula = formula;
    // `type.values` is the layout of version 10.
    this.types = new Set(types ?? type?.values ?? []);
  }

  toObject() {
    return { formula: this.formula, types: [...this.types] };
  }
}
