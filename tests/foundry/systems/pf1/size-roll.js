// Weapon dice at another size, by the system's ladder.
import { config } from "./config.js";

const MEDIUM = 4;
const LADDER = config.sizeDie;
const asIndex = (size) =>
  typeof size === "string" ? Object.values(config.sizeChart).indexOf(size.toUpperCase()) : size;

/** Dice that the ladder lacks, as their nearest equivalent on it. */
function onLadder(count, faces) {
  if (faces === 12) return onLadder(count * 2, 6);
  if (faces === 4 && count > 1) return onLadder(Math.ceil(count / 2), count % 2 ? 6 : 8);
  const text = count === 1 && faces === 1 ? "1" : `${count}d${faces}`;
  if (LADDER.includes(text) || ![6, 8].includes(faces)) return text;
  const counts = LADDER.filter((dice) => dice.endsWith(`d${faces}`)).map((dice) =>
    Number.parseInt(dice, 10),
  );
  const nearest = faces === 6 ? counts.findLast((n) => n < count) : counts.find((n) => n > count);
  return nearest ? `${nearest}d${faces === 6 ? 8 : 6}` : text;
}

function resize(count, faces, from, to) {
  if (from === to) return count === 1 && faces === 1 ? "1" : `${count}d${faces}`;
  const step = Math.sign(to - from);
  const manyD10 = faces === 10 && count > 1;
  const start = manyD10 ? onLadder(step > 0 ? count * 2 : count, 8) : onLadder(count, faces);
  let rung = LADDER.indexOf(start);
  if (rung < 0) return start;
  for (let size = manyD10 ? from + step : from; size !== to; size += step) {
    const single =
      step > 0
        ? size < MEDIUM || rung <= LADDER.indexOf("1d6")
        : size <= MEDIUM || rung <= LADDER.indexOf("1d8");
    rung += single ? step : step * 2;
  }
  return LADDER[Math.max(0, Math.min(LADDER.length - 1, rung))];
}

export function sizeRoll(count, faces, size = "M", initialSize = "M") {
  const { Die, NumericTerm } = foundry.dice.terms;
  const [number, sides] = resize(count, faces, asIndex(initialSize), asIndex(size))
    .split("d")
    .map(Number);
  return [sides ? new Die({ number, faces: sides }) : new NumericTerm({ number })];
}
