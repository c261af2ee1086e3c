// What is seen at a point of the picture.
/** @import { Floor } from './floor.js' */
/** @import { Bounds, Mark, Point, Sprite, Thing, Tile } from './types.js' */
import { LAYER, spriteBounds } from './depth.js';
import { boundsOf, clamp, overlap, project, STEP, TILE, tileAt, tileCentre } from './projection.js';
import { range } from './variety.js';

/** How far beside a small or thin thing still counts as on it. */
const SLACK = 2;
/** A thing is tried at this many points across, and down, to find where it shows. */
const SAMPLES = 11;
/** It must show a little way around the point too, as clicks fall on whole pixels. */
const AROUND = [[0, 0], [-1.5, -1.5], [1.5, -1.5], [-1.5, 1.5], [1.5, 1.5]];

/** @type {(point: Point, from: Point, to: Point) => number} */
function distanceToEdge([x, y], [ax, ay], [bx, by]) {
  const lengthSquared = (bx - ax) ** 2 + (by - ay) ** 2 || 1;
  const along = clamp(((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / lengthSquared, 0, 1);
  return Math.hypot(x - ax - along * (bx - ax), y - ay - along * (by - ay));
}

/** @type {(points: Point[], point: Point) => boolean} */
export function encloses(points, [x, y]) {
  const crossings = points.filter(([ax, ay], i) => {
    const [bx, by] = points[(i + 1) % points.length];
    return ay > y !== by > y && x < ax + ((y - ay) / (by - ay)) * (bx - ax);
  });
  return crossings.length % 2 === 1;
}

/** @type {(mark: Mark, point: Point, slack: number) => boolean} */
function touches({ points, faint, open, width = 0 }, point, slack) {
  if (faint) {
    return false;
  }
  const reach = slack + (open ? width / 2 : 0);
  return (
    (!open && encloses(points, point)) ||
    points.slice(1).some((to, i) => distanceToEdge(point, points[i], to) < reach)
  );
}

/** @type {(sprite: Sprite, point: Point) => boolean} */
export function covers(sprite, point) {
  if (!overlap(spriteBounds(sprite), boundsOf([point], 1))) {
    return false;
  }
  const slack = sprite.layer > LAYER.flat ? SLACK : 0;
  /** @type {Point} */
  const within = [point[0] - sprite.origin[0], point[1] - sprite.origin[1]];
  return sprite.picture.marks.some((mark) => touches(mark, within, slack));
}

/**
 * @param {Sprite[]} sprites From the back to the front.
 * @param {Floor} floor
 * @param {Point} point
 * @returns {{ thing?: Thing, tile?: Tile }} The thing in front, and the tile that it or the
 *     point is on.
 */
export function pick(sprites, floor, point) {
  for (let i = sprites.length - 1; i >= 0; i--) {
    const sprite = sprites[i];
    if ((sprite.thing || sprite.tile) && covers(sprite, point)) {
      return { thing: sprite.thing, tile: sprite.tile ?? tileOfThing(sprite, point) };
    }
  }
  return { tile: floor.tileUnder(point) };
}

/** @type {(sprite: Sprite, point: Point) => Tile | undefined} */
function tileOfThing({ thing, z }, point) {
  if (!thing?.at) {
    return undefined;
  }
  const { x, y } = thing.at;
  const { width = 1, depth = 1, height = 0 } = thing.object ?? {};
  const under = tileAt(point, z + height * STEP);
  return { x: clamp(under.x, x, x + width - 1), y: clamp(under.y, y, y + depth - 1) };
}

/** Behaviors that work underfoot. */
const TRODDEN = new Set([
  'roller',
  'pressure_plate',
  'stack_helper',
  'teleport_tile',
  'banzai_tile',
  'banzai_pad',
  'freeze_tile',
  'freeze_exit',
]);

/** @type {(thing: Thing) => boolean} Whether a plain click on it means the tile, as on a rug. */
export function isGround({ object, at, capacity }) {
  if (!at || !object?.placed || object.surface !== 'walkable' || capacity !== undefined) {
    return false;
  }
  return object.behavior ? TRODDEN.has(object.behavior) : object.status === undefined;
}

/** @type {(area: Bounds, shows: (point: Point) => boolean) => Point} The nearest to its middle. */
function clearPoint({ left, top, right, bottom }, shows) {
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  /** @type {Point[]} */
  const samples = range(SAMPLES * SAMPLES).map((i) => [
    left + (((i % SAMPLES) + 0.5) / SAMPLES) * (right - left),
    top + ((Math.floor(i / SAMPLES) + 0.5) / SAMPLES) * (bottom - top),
  ]);
  samples.sort((a, b) => Math.hypot(a[0] - x, a[1] - y) - Math.hypot(b[0] - x, b[1] - y));
  const clear = samples.find(([across, down]) =>
    AROUND.every(([dx, dy]) => shows([across + dx, down + dy])),
  );
  return clear ?? [x, y];
}

/** @type {(sprites: Sprite[], floor: Floor, id: string) => Point | undefined} Where it shows. */
export function pointOfThing(sprites, floor, id) {
  const own = sprites.find(({ thing }) => thing?.id === id);
  return (
    own && clearPoint(spriteBounds(own), (point) => pick(sprites, floor, point).thing?.id === id)
  );
}

/** @type {(sprites: Sprite[], floor: Floor, tile: Tile) => Point | undefined} Where it shows. */
export function pointOfTile(sprites, floor, { x, y }) {
  const z = floor.heightAt(x, y);
  if (z === undefined) {
    return undefined;
  }
  return clearPoint(boundsOf([project(tileCentre(x, y, z))], TILE), (point) => {
    const { thing, tile } = pick(sprites, floor, point);
    return tile?.x === x && tile.y === y && (!thing || isGround(thing));
  });
}
