// Square grids, rows of hexes with the odd rows shifted right, and no grid.

import { fail, Strict } from "./strict.js";

export const GRID_TYPES = {
  GRIDLESS: 0,
  SQUARE: 1,
  HEXODDR: 2,
  HEXEVENR: 3,
  HEXODDQ: 4,
  HEXEVENQ: 5,
};
export const GRID_DIAGONALS = {
  EQUIDISTANT: 0,
  EXACT: 1,
  APPROXIMATE: 2,
  RECTILINEAR: 3,
  ALTERNATING_1: 4,
};

/** What a path's diagonal steps add to its length, by the rule in `core.gridDiagonals`. */
const DIAGONAL_EXTRA = [
  () => 0,
  (n) => n * (Math.SQRT2 - 1),
  (n) => n / 2,
  (n) => n,
  (n) => Math.floor(n / 2),
];
const AROUND = [-1, 0, 1].flatMap((i) => [-1, 0, 1].map((j) => ({ i, j })));
const gap = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

export class Grid extends Strict {
  constructor({ type, size, distance, units }) {
    super();
    if (type > GRID_TYPES.HEXODDR) fail(`grid type ${type} is not modelled`);
    Object.assign(this, { type, size, distance, units, sizeX: size });
    this.isGridless = type === GRID_TYPES.GRIDLESS;
    this.isSquare = type === GRID_TYPES.SQUARE;
    this.isHexagonal = type === GRID_TYPES.HEXODDR;
    this.sizeY = this.isHexagonal ? (size * 2) / Math.sqrt(3) : size;
  }

  getOffset(at) {
    if ("i" in at) return { i: at.i, j: at.j };
    if (this.isGridless) return { i: Math.floor(at.y), j: Math.floor(at.x) };
    const j = Math.floor(at.x / this.size);
    if (this.isSquare) return { i: Math.floor(at.y / this.size), j };
    const i = Math.floor(at.y / (0.75 * this.sizeY));
    const near = AROUND.map((step) => ({ i: i + step.i, j: j + step.j }));
    return near.sort(
      (a, b) => gap(this.getCenterPoint(a), at) - gap(this.getCenterPoint(b), at),
    )[0];
  }
  getTopLeftPoint(at) {
    if (this.isGridless) return "i" in at ? { x: at.j, y: at.i } : { x: at.x, y: at.y };
    const { i, j } = this.getOffset(at);
    if (this.isSquare) return { x: j * this.size, y: i * this.size };
    return { x: (j + (i & 1) / 2) * this.size, y: 0.75 * i * this.sizeY };
  }
  getCenterPoint(at) {
    const { x, y } = this.getTopLeftPoint(at);
    return this.isGridless ? { x, y } : { x: x + this.sizeX / 2, y: y + this.sizeY / 2 };
  }
  getAdjacentOffsets(at) {
    if (this.isGridless) return [];
    const from = this.getOffset(at);
    const near = AROUND.map((step) => ({ i: from.i + step.i, j: from.j + step.j }));
    return near.filter((to) => this._steps(from, to).spaces === 1);
  }

  measurePath(points) {
    const extra = DIAGONAL_EXTRA[game.settings.get("core", "gridDiagonals")];
    const total = { distance: 0, cost: 0, spaces: 0, diagonals: 0 };
    const waypoints = [{ ...total }];
    const segments = points.slice(1).map((to, index) => {
      const { spaces, diagonals } = this._steps(points[index], to);
      const squares = this.isGridless
        ? gap(points[index], to) / this.size
        : spaces + extra(total.diagonals + diagonals) - extra(total.diagonals);
      const distance = squares * this.distance;
      const segment = { distance, cost: distance, spaces, diagonals };
      for (const key of Object.keys(total)) total[key] += segment[key];
      waypoints.push({ ...total });
      return segment;
    });
    return { ...total, waypoints, segments };
  }

  /** The call from before `measurePath`, which HârnMaster still makes. */
  measureDistances(segments) {
    return segments.map(({ ray }) => this.measurePath([ray.A, ray.B]).distance);
  }

  _steps(from, to) {
    if (this.isGridless) return { spaces: 0, diagonals: 0 };
    const [a, b] = [this.getOffset(from), this.getOffset(to)];
    const rows = b.i - a.i;
    const columns = b.j - a.j - (this.isHexagonal ? (b.i >> 1) - (a.i >> 1) : 0);
    const lengths = [rows, columns, ...(this.isHexagonal ? [rows + columns] : [])].map(Math.abs);
    return { spaces: Math.max(...lengths), diagonals: this.isSquare ? Math.min(...lengths) : 0 };
  }
}

export class Ray {
  constructor(A, B) {
    Object.assign(this, { A, B, dx: B.x - A.x, dy: B.y - A.y, distance: gap(A, B) });
  }
}

export class Rectangle {
  constructor(x, y, width, height) {
    Object.assign(this, { x, y, width, height });
    Object.assign(this, { left: x, top: y, right: x + width, bottom: y + height });
  }
  intersects({ left, top, right, bottom }) {
    return left < this.right && this.left < right && top < this.bottom && this.top < bottom;
  }
  contains(x, y) {
    return x >= this.x && y >= this.y && x < this.x + this.width && y < this.y + this.height;
  }
}
