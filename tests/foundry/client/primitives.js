// What Foundry adds to the language's own types.

function extend(target, members) {
  for (const [name, value] of Object.entries(members)) {
    if (!(name in target))
      Object.defineProperty(target, name, { value, writable: true, configurable: true });
  }
}

extend(Array, { fromRange: (length, min = 0) => Array.from({ length }, (_, n) => n + min) });
extend(Array.prototype, {
  deepFlatten() {
    return this.flat(Number.POSITIVE_INFINITY);
  },
  equals(other) {
    return JSON.stringify(this) === JSON.stringify(other);
  },
  filterJoin(separator) {
    return this.filter(Boolean).join(separator);
  },
  findSplice(test, ...replacement) {
    const index = this.findIndex(test);
    return index < 0 ? null : this.splice(index, 1, ...replacement)[0];
  },
  partition(test) {
    return [this.filter((each) => !test(each)), this.filter(test)];
  },
});

for (const name of ["every", "find", "reduce", "some", "filter", "map"]) {
  extend(Set.prototype, {
    [name](...args) {
      const result = [...this][name](...args);
      return ["filter", "map"].includes(name) ? new Set(result) : result;
    },
  });
}
extend(Set.prototype, {
  equals(other) {
    return this.size === other.size && this.isSubsetOf(other);
  },
  first() {
    return this.values().next().value;
  },
  intersects(other) {
    return !this.isDisjointFrom(other);
  },
  isSubset(other) {
    return this.isSubsetOf(other);
  },
  toObject() {
    return [...this];
  },
});

extend(Math, {
  clamp: (number, min, max) => Math.min(max, Math.max(number, min)),
  normalizeDegrees: (degrees) => ((degrees % 360) + 360) % 360,
  toDegrees: (radians) => (radians * 180) / Math.PI,
  toRadians: (degrees) => (degrees * Math.PI) / 180,
});

extend(Number, {
  isNumeric: (value) =>
    !Array.isArray(value) && ![null, ""].includes(value) && !Number.isNaN(Number(value)),
  fromString: (text) => (text === "" ? Number.NaN : Number(String(text).replace(/\s+/g, ""))),
});
extend(Number.prototype, {
  almostEqual(other, margin = 1e-8) {
    return Math.abs(this - other) < margin;
  },
  between(a, b, inclusive = true) {
    const [low, high] = [Math.min(a, b), Math.max(a, b)];
    return inclusive ? this >= low && this <= high : this > low && this < high;
  },
  paddedString(digits) {
    return String(this).padStart(digits, "0");
  },
  signedString() {
    return `${this < 0 ? "" : "+"}${this}`;
  },
  toNearest(interval = 1, method = "round") {
    return Number((Math[method](this / interval) * interval).toPrecision(12));
  },
});

extend(String.prototype, {
  capitalize() {
    return this.charAt(0).toUpperCase() + this.slice(1);
  },
  compare(other) {
    return String(this) === other ? 0 : this < other ? -1 : 1;
  },
  slugify({ replacement = "-", strict = false } = {}) {
    const plain = this.normalize("NFD").replace(/\p{M}/gu, "").trim().toLowerCase();
    const words = plain.split(/[\s-]+/);
    return words.map((word) => (strict ? word.replace(/[^a-z\d]/g, "") : word)).join(replacement);
  },
  titleCase() {
    return this.toLowerCase().replace(/(?<=^| )\S/g, (letter) => letter.toUpperCase());
  },
});
