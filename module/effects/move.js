// The stumble on the map: straight on, short of any wall, and ending on a free square.

import { findFigure } from "../foundry/documents.js";
import { isWalled, levelOf } from "../foundry/versions.js";
import { comesTrue } from "../foundry/wait.js";
import { squareOf } from "../gm/facts.js";
import { walledOff } from "../gm/walls.js";
import { keep, keptFor } from "./receipts.js";

/** @typedef {TokenDocument.Implementation} Token */
/** @typedef {OrderOf<"move">} MoveOrder */

const MAX_SQUARES = 200;
// Every later attack waits for the stumble.
const MOVE_MS = 2500;

/**
 * @param {Token} token
 * @param {XY | undefined} square
 */
function standsAt(token, square) {
  const { x, y } = squareOf(token);
  return square !== undefined && Math.hypot(x - square.x, y - square.y) < 0.01;
}

/**
 * @param {Token} token
 * @param {XY} at  In pixels.
 * @param {Token} other
 */
function overlaps(token, at, other) {
  const there = { x: other._source.x, y: other._source.y };
  if (!token.parent?.grid.isGridless) {
    const taken = other.getOccupiedGridSpaceOffsets(there);
    return token
      .getOccupiedGridSpaceOffsets(at)
      .some((own) => taken.some(({ i, j }) => i === own.i && j === own.j));
  }
  const [a, b] = [squareOf(token, at), squareOf(other)];
  const across = a.x < b.x + other.width && b.x < a.x + token.width;
  return across && a.y < b.y + other.height && b.y < a.y + token.height;
}

/**
 * @param {Scene.Implementation} scene
 * @param {XY} point
 */
function isOnMap({ dimensions }, { x, y }) {
  const [across, down] = [x - dimensions.sceneX, y - dimensions.sceneY];
  return (
    across >= 0 && down >= 0 && across < dimensions.sceneWidth && down < dimensions.sceneHeight
  );
}

/**
 * The farthest free position, in pixels, that the stumble reaches.
 * @param {Token} token
 * @param {Scene.Implementation} scene
 * @param {MoveOrder} order
 */
function landingPlace(token, scene, { heading, distance }) {
  const { grid } = scene;
  const start = { x: token._source.x, y: token._source.y };
  const from = token.getCenterPoint(start);
  const length = grid.isSquare
    ? Math.max(Math.abs(heading.x), Math.abs(heading.y))
    : Math.hypot(heading.x, heading.y);
  const others = scene.tokens.filter(
    (other) => other !== token && other.actor !== null && levelOf(other) === levelOf(token),
  );
  let farthest = null;
  for (let squares = 1; squares <= MAX_SQUARES; squares += 1) {
    const along = (squares * grid.size) / length;
    const { x, y } = token.getSnappedPosition({
      x: Math.round(start.x + heading.x * along),
      y: Math.round(start.y + heading.y * along),
    });
    const to = token.getCenterPoint({ x, y });
    const tooFar = grid.measurePath([from, to], {}).distance > distance * 1.01;
    if (tooFar || !isOnMap(scene, to) || isWalled(token, from, to)) break;
    if (!others.some((other) => overlaps(token, { x, y }, other))) farthest = { x, y };
  }
  return farthest;
}

/**
 * Resolves once the token has come to rest. In Foundry 13, `move` itself resolves at the edge of
 * the first region on the way. A token that a region holds up stays there, so that its receipt is true.
 * @param {Token} token
 * @param {XY} place  In pixels.
 */
async function moveTo(token, place) {
  await token.move(place);
  const isAtRest = () => !["pending", "paused"].includes(token.movement.state);
  if (!(await comesTrue(isAtRest, MOVE_MS))) token.stopMovement();
}

/**
 * @param {MoveOrder} order
 * @returns {Promise<Receipt>}
 */
export async function move(order) {
  const { token, actor } = findFigure(order.token) ?? {};
  const scene = token?.parent;
  if (!token || !actor || !scene) return { status: "skipped" };
  const { start, reverses } = order;
  if (reverses) {
    // A move made since survives.
    if (!standsAt(token, reverses.end)) return { status: "skipped" };
    const { size } = scene.grid;
    await token.move({ x: start.x * size, y: start.y * size, action: "displace" });
    return { status: "done" };
  }

  const kept = keptFor(actor, order);
  if (kept && !kept.unfinished) return kept.receipt;
  if (kept && standsAt(token, kept.receipt.end)) return keep(actor, order, kept.receipt);
  // Walls can be tested only on the scene that is drawn.
  const testable = canvas.ready && canvas.scene === scene;
  if (order.confirm_only || !testable || !standsAt(token, start)) return { status: "skipped" };
  const place = landingPlace(token, scene, order);
  if (!place) return { status: "done", start, end: start };
  await keep(actor, order, { status: "done", start, end: squareOf(token, place) }, true);
  await moveTo(token, place);
  const walled = { walled_off: walledOff(token, start) };
  return keep(actor, order, { status: "done", start, end: squareOf(token), ...walled });
}
