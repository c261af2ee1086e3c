// Flat drawing. Every curve becomes a polygon, so that pictures can be moved, measured and
// clicked without a canvas.
/** @import { Mark, Picture, Point } from './types.js' */
import { outline } from './colour.js';
import { boundsOf } from './projection.js';
import { range } from './variety.js';

const ELLIPSE_SIDES = 32;
const CURVE_STEPS = 8;
/** Room for the widest stroke. */
const PICTURE_MARGIN = 5;

/** @type {(x: number, y: number, across: number, down?: number) => Point[]} */
export const ellipse = (x, y, across, down = across) =>
  range(ELLIPSE_SIDES).map((side) => {
    const angle = (side / ELLIPSE_SIDES) * 2 * Math.PI;
    return [x + Math.cos(angle) * across, y + Math.sin(angle) * down];
  });

/** @type {(from: Point, pull: Point, to: Point) => Point[]} */
const curve = (from, pull, to) =>
  range(CURVE_STEPS).map((step) => {
    const t = (step + 1) / CURVE_STEPS;
    const [x, y] = [0, 1].map(
      (axis) => (1 - t) ** 2 * from[axis] + 2 * t * (1 - t) * pull[axis] + t ** 2 * to[axis],
    );
    return [x, y];
  });

/**
 * Reads a path such as "0,0 ~5,-5 10,0". A point after ~ is not passed, but pulls a curve.
 * @param {string} path
 * @returns {Point[]}
 */
export function trace(path) {
  /** @type {Point[]} */
  const points = [];
  /** @type {Point | undefined} */
  let pull;
  for (const word of path.split(' ')) {
    const [x, y] = word.replace('~', '').split(',').map(Number);
    if (word.startsWith('~')) {
      pull = [x, y];
    } else if (pull) {
      points.push(...curve(points[points.length - 1], pull, [x, y]));
      pull = undefined;
    } else {
      points.push([x, y]);
    }
  }
  return points;
}

/** @type {(points: Point[], fill: string) => Mark} */
export const solid = (points, fill) => ({ points, fill, stroke: outline(fill), round: true });

/** @type {(path: string, fill: string) => Mark} An outlined, shaded form. */
export const form = (path, fill) => solid(trace(path), fill);

/** @type {(x: number, y: number, across: number, down: number, fill: string) => Mark} */
export const oval = (x, y, across, down, fill) => solid(ellipse(x, y, across, down), fill);

/** @type {(path: string, fill: string) => Mark} Plain colour. */
export const patch = (path, fill) => ({ points: trace(path), fill });

/** @type {(x: number, y: number, radius: number, fill: string) => Mark} */
export const dot = (x, y, radius, fill) => ({ points: ellipse(x, y, radius), fill });

/** @type {(path: string | Point[], stroke: string, width?: number) => Mark} */
export const line = (path, stroke, width = 1) => ({
  points: typeof path === 'string' ? trace(path) : path,
  stroke,
  width,
  open: true,
});

/** @type {(path: string | Point[], colour: string, width: number) => Mark[]} An outlined line. */
export const cord = (path, colour, width) => [
  line(path, outline(colour), width + 1.6),
  line(path, colour, width),
];

/** @type {(marks: Mark[], move: (point: Point) => Point) => Mark[]} */
export const warp = (marks, move) =>
  marks.map((mark) => ({ ...mark, points: mark.points.map(move) }));

/** @type {(marks: Mark[], by: Point) => Mark[]} */
export const shift = (marks, [across, down]) => warp(marks, ([x, y]) => [x + across, y + down]);

/** @type {(marks: Mark[], factor: number) => Mark[]} */
export const resize = (marks, factor) =>
  warp(marks, ([x, y]) => [x * factor, y * factor]).map((mark) =>
    mark.width ? { ...mark, width: mark.width * factor } : mark,
  );

/** @type {(marks: Mark[]) => Mark[]} */
export const mirror = (marks) => warp(marks, ([x, y]) => [-x, y]);

/** @type {(marks: Mark[]) => Picture} */
export function pictureOf(marks) {
  const points = marks.flatMap((mark) => mark.points);
  const widest = Math.max(0, ...marks.map((mark) => mark.width ?? 0));
  return { marks, bounds: boundsOf(points, Math.max(PICTURE_MARGIN, widest)) };
}

/** @type {(points: Point[]) => Point[]} One side of the convex hull of points that are in order. */
function halfHull(points) {
  /** @type {Point[]} */
  const kept = [];
  for (const [x, y] of points) {
    while (kept.length >= 2) {
      const [[ax, ay], [bx, by]] = kept.slice(-2);
      if ((bx - ax) * (y - ay) > (by - ay) * (x - ax)) {
        break;
      }
      kept.pop();
    }
    kept.push([x, y]);
  }
  return kept.slice(0, -1);
}

/** @type {(points: Point[]) => Point[]} */
export function hull(points) {
  const sorted = [...points].sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  return [...halfHull(sorted), ...halfHull(sorted.reverse())];
}
