// What floors are made of. A pattern is drawn as from above, on a tile around 0,0.
/** @import { Mark } from './types.js' */
import { fade, shade, WHITE } from './colour.js';
import { dot, line, patch, shift } from './marks.js';
import { panel } from './parts.js';
import { TILE } from './projection.js';
import { chance, range } from './variety.js';

/**
 * @typedef {object} Material
 * @property {string} colour
 * @property {string} accent Of the walls, or out of doors of what surrounds the floor.
 * @property {(colour: string, seed: string, odd: boolean) => Mark[]} pattern
 * @property {'panels' | 'blocks'} [walls] Absent out of doors.
 * @property {boolean} [water] It stands in water.
 * @property {string} [side] The colour of the earth beneath it, if it is not on masonry.
 */

const HALF = TILE / 2;

/** @type {(colour: string, seed: string, spread: number) => string} */
const vary = (colour, seed, spread) => shade(colour, (chance(seed) - 0.5) * spread);

/** @type {(seed: string, count: number, make: (i: number) => Mark[]) => Mark[]} */
const scatter = (seed, count, make) =>
  range(count).flatMap((i) =>
    shift(make(i), [(chance(`x${i}${seed}`) - 0.5) * 25, (chance(`y${i}${seed}`) - 0.5) * 25]),
  );

/** @type {Material['pattern']} */
const planks = (colour, seed) =>
  range(4).flatMap((row) => {
    const y = row * 8 - HALF;
    const joint = Math.round(chance(`joint${row}${seed}`) * 60) - 14;
    const seam = shade(colour, -0.28);
    return [
      panel(0, y + 4, TILE, 8, shade(colour, [0.04, -0.04, 0.08, -0.01][row])),
      line(`-16,${y} 16,${y}`, seam, 0.6),
      line(`${-joint / 4 - 3},${y + 5} ${6 - joint / 4},${y + 5}`, fade(seam, 0.3), 0.5),
      ...(joint < HALF ? [line(`${joint},${y} ${joint},${y + 8}`, seam, 0.6)] : []),
    ];
  });

/** @type {(across: number) => Material['pattern']} */
const paving = (across) => (colour, seed) => {
  const size = TILE / across;
  const stones = range(across * across).map((i) => {
    const x = ((i % across) + 0.5) * size - HALF;
    const y = (Math.floor(i / across) + 0.5) * size - HALF;
    const fill = vary(colour, `${i}${seed}`, 0.24);
    return { ...panel(x, y, size - 3, size - 3, fill), stroke: fill, width: 1.6 };
  });
  return [panel(0, 0, TILE, TILE, shade(colour, -0.24)), ...stones];
};

/** @type {Material['pattern']} */
const chequers = (colour, _seed, odd) => [
  { ...panel(0, 0, TILE, TILE, shade(colour, odd ? 0.5 : 0)), stroke: shade(colour, -0.15) },
  patch('0,-5 5,0 0,5 -5,0', shade(colour, odd ? 0.15 : 0.25)),
];

/** @type {Material['pattern']} */
const speckled = (colour, seed) =>
  scatter(seed, 9, (i) => [dot(0, 0, 0.5 + (i % 3) * 0.3, shade(colour, i % 2 ? 0.25 : -0.16))]);

/** @type {Material['pattern']} */
const grass = (colour, seed, odd) => [
  panel(0, 0, TILE, TILE, shade(colour, odd ? 0.06 : 0)),
  ...scatter(seed, 6, (i) => [line('-3,-1 0,0 -1,-3', shade(colour, i % 2 ? 0.25 : -0.2), 0.7)]),
];

/** @type {Material['pattern']} */
const carpet = (colour) => [
  { points: patch('0,-16 16,0 0,16 -16,0', colour).points, stroke: shade(colour, 0.12) },
  patch('0,-4 4,0 0,4 -4,0', shade(colour, 0.22)),
];

/** @type {Material['pattern']} */
const sheets = (colour, seed) => [
  { ...panel(0, 0, TILE, TILE, vary(colour, seed, 0.1)), stroke: shade(colour, -0.22) },
  line('-8,4 -2,-8', fade(WHITE, 0.25), 1.2),
  line('-3,7 1,-1', fade(WHITE, 0.18), 0.8),
];

/** @type {Record<string, Material>} */
export const MATERIALS = {
  planks: { colour: '#c4935e', accent: '#8fb3ad', pattern: planks, walls: 'panels' },
  tiles: { colour: '#7fb5b0', accent: '#ecdcb8', pattern: chequers, walls: 'panels' },
  carpet: { colour: '#a34a52', accent: '#e3cfa5', pattern: carpet, walls: 'panels' },
  metal: { colour: '#6b7790', accent: '#4a5578', pattern: sheets, walls: 'panels' },
  stone: { colour: '#8d8f99', accent: '#747887', pattern: paving(2), walls: 'blocks' },
  ice: { colour: '#b9dcec', accent: '#8fb4cf', pattern: sheets, walls: 'blocks' },
  cobbles: { colour: '#a59c92', accent: '#2c3a52', pattern: paving(3) },
  grass: { colour: '#6fb057', accent: '#2f4d5e', pattern: grass, side: '#86603f' },
  dirt: { colour: '#94714f', accent: '#2e3b40', pattern: speckled, side: '#86603f' },
  snow: { colour: '#e8f0f6', accent: '#3a4d6e', pattern: speckled, side: '#8d93a6' },
  sand: { colour: '#e3c88e', accent: '#2a6f8c', pattern: speckled, side: '#d2b075', water: true },
  deck: { colour: '#ad8458', accent: '#245a78', pattern: planks, water: true },
  wharf: { colour: '#b0a595', accent: '#245a78', pattern: paving(3), water: true },
};
