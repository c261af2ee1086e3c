/** A dim skyline behind a room that is told in words. Its kind goes by the room's environment. */

import { chance, range } from '../scene/variety.js';
import { shape } from './dom.js';

/** @import { RoomView } from '../lib/protocol.js' */

/**
 * The outline of one feature, as a path from its left foot to its right.
 * @typedef {(width: number, height: number) => string} Outline
 * @typedef {{ outline: Outline, width: number, height: number }} Feature
 */

const WIDTH = 1600;
const HEIGHT = 200;
const LAYERS = 3;
const LAYER_RISE = 24;

/** A feature is from this share of its usual size, to a whole one more. */
const SIZE_MIN = 0.5;

/** @type {Feature} */
const WAVE = { outline: (w, h) => `q${w / 2} ${h} ${w} 0`, width: 70, height: 16 };

/** @type {Feature} */
const HILL = {
  outline: (w, h) => `c${w / 4} 0 ${w / 4} ${-h} ${w / 2} ${-h}s${w / 4} ${h} ${w / 2} ${h}`,
  width: 420,
  height: 44,
};

/** @type {Feature} */
const CRAG = {
  outline: (w, h) => `l${w / 4} ${-h / 2}h${w / 8}l${w / 8} ${-h / 2}l${w / 2} ${h}`,
  width: 110,
  height: 64,
};

/** @type {Feature} */
const FIR = {
  outline: (w, h) =>
    `l${w / 3} ${-h / 2}h${-w / 6}l${w / 3} ${-h / 2}` +
    `l${w / 3} ${h / 2}h${-w / 6}l${w / 3} ${h / 2}`,
  width: 44,
  height: 72,
};

/** @type {Feature} */
const HOUSE = {
  outline: (w, h) => `v${-h}h-3l${w / 2 + 3} ${-w / 3}l${w / 2 + 3} ${w / 3}h-3v${h}`,
  width: 68,
  height: 40,
};

/** @type {Feature} */
const FLOORBOARD = { outline: (w) => `h${w}`, width: WIDTH, height: 0 };

/** @type {[RegExp, Feature][]} */
const KINDS = [
  [/\b(cave|cavern|passage|tunnel|cellar|mountains?|dungeon|mine)\b/, CRAG],
  [/\b(inside|indoors)\b/, FLOORBOARD],
  [/\b(harbou?r|sea|water|underwater|ship|beach|river|lake|shore)\b/, WAVE],
  [/\b(forest|woods?|woodland|grove|jungle)\b/, FIR],
  [/\b(town|city|street|square|village)\b/, HOUSE],
];

/**
 * @param {Feature} feature
 * @param {string} seed
 * @param {number} foot
 */
function skyline({ outline, width, height }, seed, foot) {
  let x = -width * chance(seed);
  let path = `M${x} ${HEIGHT}V${foot}`;
  while (x < WIDTH) {
    const across = Math.round(width * (SIZE_MIN + chance(`${seed} ${x} across`)));
    path += outline(across, Math.round(height * (SIZE_MIN + chance(`${seed} ${x} up`))));
    x += across;
  }
  return `${path}V${HEIGHT}z`;
}

/** @param {RoomView} room */
export function drawHorizon({ id, name, environment = '' }) {
  const clues = `${environment} ${name}`.toLowerCase();
  const feature = KINDS.find(([words]) => words.test(clues))?.[1] ?? HILL;
  const layers = range(LAYERS).map((layer) => {
    const foot = HEIGHT - (LAYERS - layer) * LAYER_RISE;
    return shape('path', { d: skyline(feature, `${id} ${layer}`, foot) });
  });
  const frame = { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, preserveAspectRatio: 'xMidYMax slice' };
  return shape('svg', frame, ...layers);
}
