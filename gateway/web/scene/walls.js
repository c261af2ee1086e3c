// The two far walls, and the places on them. A wall is made of bays, one to a tile.
/** @import { Floor } from './floor.js' */
/** @import { Mark, Picture, Vector } from './types.js' */
import { CREAM, DARK_WOOD, fade, FLAME, INK, shade, WHITE } from './colour.js';
import { dot, form, line, patch, pictureOf } from './marks.js';
import { edged, onFront, onTop, panel } from './parts.js';
import { EAST, project, SOUTH, TILE, turnTo } from './projection.js';
import { chance, range } from './variety.js';

export const WALL_HEIGHT = 92;
export const WALL_THICKNESS = 6;
export const SLAB = 10;

const DADO = 26;
const COURSE = 13;
const WINDOW_EVERY = 3;
const WEST_WALL_LIGHT = -0.17;

/**
 * @typedef {object} Bay
 * @property {Vector} at The middle of its foot.
 * @property {number} heading The way that it faces.
 * @property {number} index Counted from the corner.
 * @property {boolean} last
 * @property {'door' | 'window' | 'plain'} kind
 * @property {boolean} floored Whether there is a tile before it.
 * @property {number} sill The height of the tile before it, over the bay's foot.
 */

/** @type {(floor: Floor, windows: boolean) => Bay[]} */
export function baysOf(floor, windows) {
  const { left, top, right, bottom } = floor.extent;
  const { entry } = floor;
  return [SOUTH, EAST].flatMap((heading) => {
    const north = heading === SOUTH;
    const length = north ? right - left : bottom - top;
    return range(length).map((index) => {
      const [x, y] = north ? [left + index, top] : [left, top + index];
      const door = x === entry.x && y === entry.y && (north || y !== top);
      const window = windows && index % WINDOW_EVERY === 1 && index < length - 1;
      return {
        at: [(x + (north ? 0.5 : 0)) * TILE, (y + (north ? 0 : 0.5)) * TILE, floor.lowest],
        heading,
        index,
        last: index === length - 1,
        kind: door ? 'door' : window ? 'window' : 'plain',
        floored: floor.heightAt(x, y) !== undefined,
        sill: (floor.heightAt(x, y) ?? floor.lowest) - floor.lowest,
      };
    });
  });
}

/** @type {(low: number, high: number, fill: string) => Mark} It laps its neighbours a little. */
const band = (low, high, fill) => panel(0, -(low + high) / 2, TILE + 0.6, high - low, fill);

/** @type {(colour: string, height: number) => Mark[]} */
const panelling = (colour, height) => [
  ...[-12, -4, 4, 12].map((x) => panel(x, -height / 2, 3, height, shade(colour, 0.07))),
  band(0, DADO, shade(colour, -0.24)),
  { ...panel(0, -15, 23, 13, shade(colour, -0.17)), stroke: shade(colour, -0.36), width: 0.7 },
  band(DADO, DADO + 2.5, shade(colour, 0.45)),
  band(0, 5, shade(colour, -0.48)),
  band(height - 5, height, shade(colour, 0.4)),
  band(height - 6, height - 5, shade(colour, -0.2)),
];

/** @type {(colour: string, height: number, seed: string) => Mark[]} */
const blockwork = (colour, height, seed) =>
  range(Math.floor(height / COURSE)).flatMap((row) => {
    const y = -row * COURSE;
    const joints = row % 2 ? [-8, 8] : [0];
    const tone = shade(colour, (chance(`${row}${seed}`) - 0.5) * 0.2);
    const mortar = shade(colour, -0.28);
    return [
      panel(row % 2 ? 0 : 8, y - COURSE / 2, 16, COURSE, tone),
      line(`-16,${y} 16,${y}`, mortar, 0.8),
      ...[...joints, ...(row % 2 ? [] : [-16, 16])].map((x) =>
        line(`${x},${y} ${x},${y - COURSE}`, mortar, 0.8),
      ),
    ];
  });

const WINDOW = [
  edged(patch('-12,-36 -12,-68 ~-12,-80 0,-80 ~12,-80 12,-68 12,-36', CREAM)),
  patch('-9.5,-38 -9.5,-68 ~-9.5,-77.5 0,-77.5 ~9.5,-77.5 9.5,-68 9.5,-38', '#46639e'),
  panel(0, -56, 19, 10, '#8d83b5'),
  panel(0, -49, 19, 6, '#f0a884'),
  panel(0, -42, 19, 8, '#2f6486'),
  dot(-4.5, -70, 0.7, WHITE),
  dot(5, -66, 0.6, WHITE),
  line('0,-38 0,-77', CREAM, 1.4),
  line('-9.5,-59 9.5,-59', CREAM, 1.4),
  edged(panel(0, -35, 28, 3, WHITE)),
];

const DOOR = [
  form('-15,0 -15,-56 ~-15,-70 0,-70 ~15,-70 15,-56 15,0', DARK_WOOD),
  patch('-11.5,0 -11.5,-55 ~-11.5,-66 0,-66 ~11.5,-66 11.5,-55 11.5,0', '#1b1826'),
  ...[8, 18, 30].map((height) => panel(0, -height / 2, 23, height, fade(FLAME, 0.09))),
];

/**
 * @param {Bay} bay
 * @param {{ colour: string, blocks: boolean, height: number }} wall
 * @returns {Picture}
 */
export function bayPicture({ heading, index, last, kind, sill }, { colour, blocks, height }) {
  const north = heading === SOUTH;
  const lit = north ? colour : shade(colour, WEST_WALL_LIGHT);
  const face = [
    band(-SLAB, height, lit),
    band(-SLAB, 0, shade(lit, -0.6)),
    ...(blocks ? blockwork(lit, height, `${index}`) : panelling(lit, height)),
  ];
  const corner = index === 0 ? WALL_THICKNESS : 0;
  const towardsEnd = north ? 1 : -1;
  const coping = panel(
    (-corner / 2) * towardsEnd,
    -WALL_THICKNESS / 2,
    TILE + corner + 0.6,
    WALL_THICKNESS,
    shade(colour, 0.55),
  );
  const parts = [onFront([0, 0, 0], face), onTop(height, [coping])];
  if (kind !== 'plain') {
    parts.push(onFront([0, 0, sill], kind === 'door' ? DOOR : WINDOW));
  }
  const turn = turnTo(heading);
  const marks = parts.flatMap((part) => part.marks(turn));
  if (last) {
    const x = (TILE / 2) * towardsEnd;
    /** @type {Vector[]} */
    const end = [
      [x, 0, -SLAB],
      [x, -WALL_THICKNESS, -SLAB],
      [x, -WALL_THICKNESS, height],
      [x, 0, height],
    ];
    const fill = shade(colour, north ? -0.4 : -0.08);
    marks.push({ points: end.map(turn).map(project), fill, stroke: fade(INK, 0.3), width: 0.5 });
  }
  return pictureOf(marks);
}
