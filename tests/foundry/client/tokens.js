// Tokens, their own actors and their movement.

import { firstWall } from "./canvas.js";
import { Collection } from "./collection.js";
import { Document, OWNERSHIP } from "./document.js";
import { Hooks } from "./hooks.js";
import { generation } from "./session.js";
import { applyChanges } from "./source.js";
import { fail, since } from "./strict.js";
import { deepClone, randomID } from "./utils.js";

// How long a token is animated on its way to a region's edge.
const LEG_MS = 300;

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
  movement = { state: "completed" };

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
  /** The collection that an unlinked token's own actor is in. */
  get actors() {
    return new Collection(this.actorLink || !this.actor ? [] : [[this.actorId, this.actor]]);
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

  /** In 13 this resolves where the token enters a region, and the rest of the way follows later. */
  async move(waypoints, options = {}) {
    const { x, y } = this;
    const path = [waypoints].flat();
    const edge = generation < 14 && path[0].action !== "displace" && this._regionEdge(path[0]);
    const movement = { state: edge ? "pending" : "completed" };
    this.movement = movement;
    const walk = async (steps) => {
      for (const { x, y, elevation, action } of steps)
        await this.update({ x, y, elevation }, { ...options, _movementAction: action });
    };
    await walk(edge ? [edge] : path);
    if (edge) {
      setTimeout(async () => {
        if (movement.state !== "pending") return;
        await walk(path);
        movement.state = "completed";
      }, LEG_MS);
    }
    return x !== this.x || y !== this.y;
  }
  _regionEdge({ x = this.x, y = this.y }) {
    const steps = Math.max(Math.abs(x - this.x), Math.abs(y - this.y)) / this.parent.grid.size;
    const isInside = (at) => this.parent.regions.some((one) => one.testPoint(centerOf(this, at)));
    for (let step = 1; step < steps && !isInside(this); step++) {
      const share = step / steps;
      const at = { x: this.x + (x - this.x) * share, y: this.y + (y - this.y) * share };
      if (isInside(at)) return at;
    }
    return null;
  }
  pauseMovement() {
    this.movement.state = "paused";
  }
  stopMovement() {
    if (this.movement.state !== "completed") this.movement.state = "stopped";
    return this.movement.state === "stopped";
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
    if (
      walled &&
      firstWall(centerOf(this), centerOf(this, destination), this._source.level ?? undefined)
    )
      return false;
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
  _onRelatedUpdate() {}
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
  ...["pauseMovement", "stopMovement"],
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
