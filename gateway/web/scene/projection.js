// The isometric projection. North is up and to the right, and east is down and to the right.
/** @import { Bounds, Point, Tile, Turn, Vector } from './types.js' */

/** The side of a tile in room coordinates. On the screen it is twice as wide, and as high. */
export const TILE = 32;
/** A unit of height, and the step in which the protocol counts heights. */
export const UNIT = 24;
export const STEP = UNIT / 4;

export const HEADINGS = 8;
export const NORTH = 0;
export const EAST = 2;
export const SOUTH = 4;

/** @type {(place: Vector) => Point} */
export const project = ([x, y, z]) => [x - y, (x + y) / 2 - z];

/** @type {(point: Point, z: number) => Tile} The tile under a point, were the floor that high. */
export const tileAt = ([across, down], z) => ({
  x: Math.floor((down + z + across / 2) / TILE),
  y: Math.floor((down + z - across / 2) / TILE),
});

/** @type {(x: number, y: number, z: number) => Vector} */
export const tileCentre = (x, y, z) => [(x + 0.5) * TILE, (y + 0.5) * TILE, z];

/**
 * Models are made facing south.
 * @param {number} heading
 * @returns {Turn}
 */
export function turnTo(heading) {
  const angle = ((heading - SOUTH) / HEADINGS) * 2 * Math.PI;
  const cos = Math.cos(angle);
  const sin = Math.sin(angle);
  return ([x, y, z]) => [x * cos - y * sin, x * sin + y * cos, z];
}

/**
 * @param {Point[]} points
 * @param {number} margin
 * @returns {Bounds}
 */
export function boundsOf(points, margin = 0) {
  const [x, y] = points[0] ?? [0, 0];
  const bounds = { left: x, top: y, right: x, bottom: y };
  for (const [across, down] of points) {
    bounds.left = Math.min(bounds.left, across - margin);
    bounds.top = Math.min(bounds.top, down - margin);
    bounds.right = Math.max(bounds.right, across + margin);
    bounds.bottom = Math.max(bounds.bottom, down + margin);
  }
  return bounds;
}

/** @type {(bounds: Bounds, by: Point) => Bounds} */
export const shiftBounds = ({ left, top, right, bottom }, [x, y]) => ({
  left: left + x,
  top: top + y,
  right: right + x,
  bottom: bottom + y,
});

/** @type {(a: Bounds, b: Bounds) => boolean} */
export const overlap = (a, b) =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
