/** A Map that iterates over its values, as Foundry's does. */
export class Collection extends Map {
  [Symbol.iterator]() {
    return this.values();
  }
  get contents() {
    return [...this.values()];
  }
  get(id, { strict = false } = {}) {
    if (strict && !this.has(id)) throw new Error(`The id [${id}] does not exist in the collection`);
    return super.get(id);
  }
  getName(name) {
    return this.find((each) => each.name === name);
  }
  find(test) {
    return this.contents.find(test);
  }
  filter(test) {
    return this.contents.filter(test);
  }
  map(change) {
    return this.contents.map(change);
  }
  some(test) {
    return this.contents.some(test);
  }
  every(test) {
    return this.contents.every(test);
  }
  reduce(add, initial) {
    return this.contents.reduce(add, initial);
  }
  forEach(visit) {
    for (const each of this.contents) visit(each);
  }
  toJSON() {
    return this.contents;
  }
}
