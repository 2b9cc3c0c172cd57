// Scenes, their tokens and their walls.

import { drawCanvas, firstWall } from "./canvas.js";
import { Collection } from "./collection.js";
import { Document, OWNERSHIP } from "./document.js";
import { applyChanges } from "./fields.js";
import { Grid } from "./grid.js";
import { Hooks } from "./hooks.js";
import { generation } from "./session.js";
import { fail, since, strict } from "./strict.js";
import { deepClone, randomID } from "./utils.js";

export class Scenes extends Collection {
  get active() {
    return this.find((scene) => scene.active);
  }
  get viewed() {
    return canvas.scene ?? undefined;
  }
  get current() {
    return canvas.ready ? this.viewed : this.active;
  }
}

export class Scene extends Document {
  static documentName = "Scene";

  prepareBaseData() {
    this.grid = new Grid(this._source.grid);
    const { width, height, grid } = this;
    const contains = (x, y) => x >= 0 && y >= 0 && x < width && y < height;
    const rect = strict("Rectangle", { x: 0, y: 0, width, height, contains });
    const scene = { sceneX: 0, sceneY: 0, sceneWidth: width, sceneHeight: height, sceneRect: rect };
    const scale = {
      size: grid.size,
      distance: grid.distance,
      distancePixels: grid.size / grid.distance,
    };
    this.dimensions = strict("dimensions", { width, height, rect, ...scene, ...scale });
  }
  get isView() {
    return canvas.scene === this;
  }
  async view() {
    drawCanvas(this);
    return this;
  }
  _onUpdate(changed) {
    if (changed.active) drawCanvas(this);
  }
  _onCreate() {
    if (this.active) drawCanvas(this);
  }
}

export class WallDocument extends Document {
  static documentName = "Wall";
}

function withDelta(base, { items = [], effects = [], ...delta }) {
  const source = applyChanges(deepClone(base), deepClone(delta));
  for (const [key, own] of Object.entries({ items, effects })) {
    const merged = new Map([...source[key], ...deepClone(own)].map((each) => [each._id, each]));
    source[key] = [...merged.values()].filter((each) => !each._tombstone);
  }
  return source;
}

export class TokenDocument extends Document {
  static documentName = "Token";
  static absent = ["_synthetic", "_object"];

  get baseActor() {
    return game.actors.get(this.actorId);
  }
  get actor() {
    if (this.actorLink || !this.baseActor) return this.baseActor ?? null;
    if (!this._synthetic) {
      const source = withDelta(this.baseActor._source, this._source.delta);
      this._synthetic = new CONFIG.Actor.documentClass(source, {
        parent: this,
        stored: true,
        prepare: false,
      });
      this._synthetic.prepareData();
    }
    return this._synthetic;
  }
  get isLinked() {
    return this.actorLink;
  }
  get object() {
    return (this.parent?.isView && canvas.tokens.get(this.id)) || null;
  }
  get combatant() {
    return game.combat?.combatants.find((each) => each.tokenId === this.id) ?? null;
  }
  get inCombat() {
    return this.combatant !== null;
  }
  get movementHistory() {
    return this._movementHistory;
  }

  prepareEmbeddedDocuments() {
    if (this.baseActor)
      this._synthetic?._adopt(withDelta(this.baseActor._source, this._source.delta));
  }
  getUserLevel(user) {
    return this.actor?.getUserLevel(user) ?? OWNERSHIP.NONE;
  }
  hasStatusEffect(id) {
    return this.actor?.statuses.has(id) ?? false;
  }

  getSize({ width = this.width, height = this.height } = {}) {
    return { width: width * this.parent.grid.sizeX, height: height * this.parent.grid.sizeY };
  }
  getCenterPoint(position) {
    return centerOf(this, position);
  }
  getSnappedPosition(position = {}) {
    return { ...snapped(this, position), elevation: position.elevation ?? this.elevation };
  }
  getOccupiedGridSpaceOffsets({
    x = this.x,
    y = this.y,
    width = this.width,
    height = this.height,
  } = {}) {
    const { grid } = this.parent;
    if (grid.isGridless) return [];
    if (grid.isHexagonal && width > 1) fail("a large token's hexes are not modelled");
    const first = grid.getOffset({
      x: x + (Math.min(width, 1) * grid.sizeX) / 2,
      y: y + (Math.min(height, 1) * grid.sizeY) / 2,
    });
    const span = (length) => [...Array(Math.ceil(length)).keys()];
    return span(height).flatMap((i) =>
      span(width).map((j) => ({ i: first.i + i, j: first.j + j })),
    );
  }
  measureMovementPath(waypoints) {
    return this.parent.grid.measurePath(waypoints.map((each) => centerOf(this, each)));
  }

  async move(waypoints, options = {}) {
    const { x, y } = this;
    for (const { x, y, elevation, action } of [waypoints].flat()) {
      await this.update({ x, y, elevation }, { ...options, _movementAction: action });
    }
    return x !== this.x || y !== this.y;
  }
  async clearMovementHistory() {
    await this.update({ _movementHistory: [] });
  }

  /** Since 13, any change of place is a movement: walls stop it, and a combat records it. */
  async _preUpdate(changed, options) {
    for (const axis of ["x", "y"])
      if (changed[axis] !== undefined) changed[axis] = Math.round(changed[axis]);
    const origin = { x: this.x, y: this.y, elevation: this.elevation };
    const { x = this.x, y = this.y, elevation = this.elevation } = changed;
    const destination = { x, y, elevation };
    if (generation < 13 || (x === this.x && y === this.y)) return true;
    const action = options._movementAction ?? "walk";
    const walled = this.object && action !== "displace" && !options.constrainOptions?.ignoreWalls;
    if (walled && firstWall(centerOf(this), centerOf(this, destination))) return false;
    options._movement = { id: randomID(), origin, destination, method: options.method ?? "api" };
    if (!Hooks.call("preMoveToken", this, options._movement, options)) return false;
    if (!this.combatant?.parent.started) return true;
    const { width, height } = this;
    const shared = {
      width,
      height,
      action,
      movementId: options._movement.id,
      userId: game.user.id,
    };
    const past = this.movementHistory.length
      ? this.movementHistory
      : [{ ...origin, ...shared, cost: 0 }];
    const { cost } = this.measureMovementPath([origin, destination]);
    changed._movementHistory = [...past, { ...destination, ...shared, cost }];
    return true;
  }
  _onUpdate(_changed, options, userId) {
    if (options._movement)
      Hooks.callAll("moveToken", this, options._movement, options, game.users.get(userId));
  }
  _onDelete() {
    for (const user of game.users) user.targets.delete(this._object);
  }
}
since(
  13,
  TokenDocument.prototype,
  ...["move", "movementHistory", "clearMovementHistory", "measureMovementPath", "getSize"],
  ...["getCenterPoint", "getSnappedPosition", "getOccupiedGridSpaceOffsets"],
);

export function centerOf(token, { x = token.x, y = token.y } = {}) {
  const { sizeX, sizeY } = token.parent.grid;
  return { x: x + (token.width * sizeX) / 2, y: y + (token.height * sizeY) / 2 };
}

export function snapped(token, { x = token.x, y = token.y } = {}) {
  const { grid } = token.parent;
  if (grid.isGridless) return { x, y };
  return grid.getTopLeftPoint({ x: x + grid.sizeX / 2, y: y + grid.sizeY / 2 });
}
