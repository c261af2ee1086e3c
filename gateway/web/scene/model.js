// Turns a model's parts into pictures.
/** @import { Mark, Part, Picture, Turn } from './types.js' */
import { backToFront } from './depth.js';
import { pictureOf } from './marks.js';
import { boundsOf, overlap, turnTo } from './projection.js';

const AXES = [0, 1, 2];
/** Parts that touch count as apart, whatever rounding does to them. */
const TOUCHING = 0.01;
const OVERHEAD = 50;

/** @typedef {ReturnType<typeof pose>} Posed */

/**
 * @param {Part} part
 * @param {Turn} turn
 */
function pose(part, turn) {
  const corners = part.corners.map(turn);
  const marks = part.marks(turn);
  const low = AXES.map((axis) => Math.min(...corners.map((corner) => corner[axis])));
  const high = AXES.map((axis) => Math.max(...corners.map((corner) => corner[axis])));
  const near = (low[0] > 0 && high[1] > 0) || (low[1] > 0 && high[0] > 0) || low[2] > OVERHEAD;
  const bounds = boundsOf(
    marks.flatMap((mark) => mark.points),
    1,
  );
  return { marks, low, high, bounds, screens: Boolean(part.screens) && near };
}

/** @type {(a: Posed, b: Posed) => boolean} */
const isBehind = (a, b) => AXES.some((axis) => a.high[axis] <= b.low[axis] + TOUCHING);

/** @type {(parts: Posed[]) => Mark[]} Parts that run into each other keep the order given. */
function flatten(parts) {
  const behind = parts.map((part, index) =>
    parts
      .flatMap((other, otherIndex) => {
        const covers = isBehind(other, part);
        const decided = covers !== isBehind(part, other);
        const first = decided ? covers : otherIndex < index;
        const crossed = covers && !decided && !isFlush(part, other);
        return first && !crossed && overlap(part.bounds, other.bounds) ? [otherIndex] : [];
      })
      .reverse(),
  );
  return backToFront(parts, behind).flatMap((part) => part.marks);
}

/** @type {(a: Posed, b: Posed) => boolean} Both are flat, and in one plane. */
const isFlush = (a, b) =>
  AXES.some((axis) => Math.max(a.high[axis] - b.low[axis], b.high[axis] - a.low[axis]) <= TOUCHING);

/**
 * @param {Part[]} parts
 * @param {number} heading
 * @returns {{ back: Picture, front?: Picture }}
 */
export function renderModel(parts, heading) {
  const turn = turnTo(heading);
  const posed = parts.map((part) => pose(part, turn));
  const front = posed.filter((part) => part.screens);
  return {
    back: pictureOf(flatten(posed.filter((part) => !part.screens))),
    front: front.length > 0 ? pictureOf(flatten(front)) : undefined,
  };
}
