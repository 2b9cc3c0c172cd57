// Which of a token's neighbours have a wall between them and it. Only Foundry can tell.

import { isWalled, levelOf } from "../foundry/versions.js";
import { MAX_LIST } from "../limits.js";

// A creature reaches at most this many times its own space, with a reach weapon or tentacles.
const REACH = 3;

/**
 * The point of the line from `from` to `to` that is nearest to `point`.
 * @param {XY} point
 * @param {XY} from
 * @param {XY} to
 */
function nearest(point, from, to) {
  const [across, down] = [to.x - from.x, to.y - from.y];
  const along = (point.x - from.x) * across + (point.y - from.y) * down;
  const share = Math.max(0, Math.min(1, along / (across ** 2 + down ** 2 || 1)));
  return { x: from.x + across * share, y: from.y + down * share };
}

/**
 * Only the tokens that could reach this one are tested, so a crowded scene costs nothing.
 * @param {TokenDocument.Implementation | null} token
 * @param {XY} [start]  In squares: where it has just stumbled from.
 * @returns {string[]}
 */
export function walledOff(token, start) {
  const scene = token?.parent;
  // Walls can be tested only on the scene that is drawn.
  if (!token || !scene || !canvas.ready || canvas.scene !== scene) return [];
  const { size } = scene.grid;
  const centre = (
    /** @type {TokenDocument.Implementation} */ one,
    { x, y } = /** @type {XY} */ (one._source),
  ) => ({ x: x + (one.width * size) / 2, y: y + (one.height * size) / 2 });
  const to = centre(token);
  const from = start ? centre(token, { x: start.x * size, y: start.y * size }) : to;
  const isCutOff = (/** @type {TokenDocument.Implementation} */ other) => {
    const there = centre(other);
    const here = nearest(there, from, to);
    const squares = Math.max(Math.abs(there.x - here.x), Math.abs(there.y - here.y)) / size;
    const gap = squares - (token.width + other.width) / 2;
    if (other === token || gap >= REACH * Math.max(1, other.width)) return false;
    return levelOf(other) !== levelOf(token) || Boolean(isWalled(token, here, there));
  };
  return scene.tokens
    .filter(isCutOff)
    .slice(0, MAX_LIST)
    .map(({ uuid }) => uuid);
}
