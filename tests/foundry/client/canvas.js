// The viewed scene. Nothing is painted: tokens can be found, selected and targeted, and walls tested.

import { Rectangle } from "./grid.js";
import { Hooks } from "./hooks.js";
import { generation, query, send } from "./session.js";
import { fail, Strict, strict } from "./strict.js";
import { centerOf, snapped } from "./tokens.js";

export const hasCanvas = query.get("canvas") === "True";

export class PlaceableObject extends Strict {
  controlled = false;
  children = [];
  renderFlags = { set() {} };

  constructor(document) {
    super();
    this.document = document;
  }
  get id() {
    return this.document.id;
  }
  refresh() {
    return this;
  }
}

export class MeasuredTemplate extends PlaceableObject {}

export class Token extends PlaceableObject {
  get isVisible() {
    return game.user.isGM || !this.document.hidden;
  }
  async drawEffects() {}
  _onHoverIn() {}
  _onHoverOut() {}
  get name() {
    return this.document.name;
  }
  get actor() {
    return this.document.actor;
  }
  get scene() {
    return this.document.parent;
  }
  get isOwner() {
    return this.document.isOwner;
  }
  get combatant() {
    return this.document.combatant;
  }
  get inCombat() {
    return this.document.inCombat;
  }
  get x() {
    return this.document.x;
  }
  get y() {
    return this.document.y;
  }
  get w() {
    return this.document.width * this.scene.grid.sizeX;
  }
  get h() {
    return this.document.height * this.scene.grid.sizeY;
  }
  get bounds() {
    return new Rectangle(this.x, this.y, this.w, this.h);
  }
  get center() {
    return centerOf(this.document);
  }
  getCenterPoint(position) {
    return centerOf(this.document, position);
  }
  getSnappedPosition(position) {
    return snapped(this.document, position);
  }
  checkCollision(destination, { origin = this.center, type = "move", mode = "any" } = {}) {
    return testCollision(origin, destination, { type, mode });
  }

  control({ releaseOthers = true } = {}) {
    if (releaseOthers) canvas.tokens.releaseAll();
    if (this.isOwner) this._setControlled(true);
    return this.controlled;
  }
  release() {
    this._setControlled(false);
    return true;
  }
  _setControlled(controlled) {
    if (this.controlled === controlled) return;
    this.controlled = controlled;
    Hooks.callAll("controlToken", this, controlled);
  }
  setTarget(targeted = true, { releaseOthers = true } = {}) {
    const others = releaseOthers ? [] : game.user.targets.ids.filter((id) => id !== this.id);
    target(targeted ? [...others, this.id] : others);
  }
}

function placeable(document) {
  if (document) document._object ??= new CONFIG.Token.objectClass(document);
  return document?._object;
}

const tokens = strict("canvas.tokens", {
  get: (id) => placeable(canvas.scene.tokens.get(id)),
  get placeables() {
    return canvas.scene.tokens.map(placeable);
  },
  get controlled() {
    return this.placeables.filter((token) => token.controlled);
  },
  get ownedTokens() {
    return this.placeables.filter((token) => token.isOwner);
  },
  releaseAll() {
    for (const token of this.controlled) token.release();
  },
  setTargets: target,
});

export const canvas = strict("canvas", {
  ready: false,
  scene: null,
  interface: { createScrollingText() {} },
  perception: { update() {} },
  tokens: hasCanvas ? tokens : undefined,
  get grid() {
    return this.scene?.grid ?? null;
  },
  get id() {
    return this.scene?.id ?? null;
  },
  get dimensions() {
    return this.scene?.dimensions ?? null;
  },
});

export function drawCanvas(scene) {
  if (!hasCanvas || !scene) return;
  for (const user of game.users) user.targets.clear();
  for (const token of canvas.scene?.tokens ?? []) token._object = null;
  Object.assign(canvas, { scene, ready: true });
  Hooks.callAll("canvasReady", canvas);
}

export function target(ids) {
  receiveTargets({ user: game.user.id, ids });
  send({ event: "targets", ids });
}

/** A page knows only the targets that are on the scene it views. */
export function receiveTargets({ user: userId, ids }) {
  const user = game.users.get(userId);
  const wanted = canvas.ready ? ids.map(tokens.get).filter(Boolean) : [];
  for (const token of new Set([...user.targets, ...wanted])) {
    const targeted = wanted.includes(token);
    if (targeted === user.targets.has(token)) continue;
    user.targets[targeted ? "add" : "delete"](token);
    Hooks.callAll("targetToken", user, token, targeted);
  }
}

/**
 * Where the line first meets a wall or a shut door of the viewed scene, or null.
 * Since 14 only one level's walls count: the viewed one's, which here is the first, unless named.
 */
export function firstWall(from, to, levelId = canvas.scene.levels.contents[0]?.id) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const shares = canvas.scene.walls
    .filter(({ _source: { levels = [] } }) => !levels.length || levels.includes(levelId))
    .filter(({ move, door, ds }) => move && !(door && ds === 1))
    .map(({ c: [x1, y1, x2, y2] }) => {
      const cross = dx * (y2 - y1) - dy * (x2 - x1);
      const share = ((x1 - from.x) * (y2 - y1) - (y1 - from.y) * (x2 - x1)) / cross;
      const alongWall = ((x1 - from.x) * dy - (y1 - from.y) * dx) / cross;
      return alongWall >= 0 && alongWall <= 1 && share > 0 ? share : Number.POSITIVE_INFINITY;
    });
  const share = Math.min(...shares);
  return share <= 1 ? { x: from.x + share * dx, y: from.y + share * dy } : null;
}

export function testCollision(from, to, { type, mode, level } = {}) {
  if (!canvas.ready) fail("walls cannot be tested without a canvas");
  if (level && generation < 14) fail(`Foundry ${generation} has no levels`);
  if (type !== "move" || !["any", "closest"].includes(mode))
    fail(`a ${type}, ${mode} wall test is not modelled`);
  const point = firstWall(from, to, level?.id);
  return mode === "any" ? point !== null : point;
}
