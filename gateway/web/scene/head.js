// A person's head, around 0,0. It is drawn looking right, and mirrored to look left.
/** @import { Mark } from './types.js' */
/** @import { Dress } from './wardrobe.js' */
import { CORAL, fade, INK, RED, shade, WHITE, YELLOW } from './colour.js';
import { dot, ellipse, form, line, mirror, oval, shift } from './marks.js';

const MANE = '-10,2 ~-13,10 -10,14 ~-2,17 6,14 6,2';

/** @type {Record<string, (hair: string, turn: number) => Mark[]>} What shows behind the head. */
const BACK_HAIR = {
  long: (hair, turn) =>
    shift(
      [form('-11,-3 ~-14,10 -10,14 -6,13 0,2 6,13 10,14 ~14,10 11,-3', shade(hair, -0.12))],
      [-turn * 2, 0],
    ),
  bun: (hair, turn) => [oval(-turn * 6, -12.5, 5, 4.6, hair)],
  curly: (hair) =>
    [[-10, -2], [-8, -8], [-3, -11], [3, -11], [8, -8], [10, -2]].map(([x, y]) =>
      oval(x, y, 4.4, 4.4, hair),
    ),
  spiky: (hair) => [form('-10,-5 -12,-12 -6,-10 -5,-16 0,-11 4,-16 6,-10 12,-12 10,-5', hair)],
};

/** @type {Record<string, (colour: string, turn: number) => Mark[]>} */
const HATS = {
  cap: (colour, turn) => [
    form('-11,-4 ~-12,-14 0,-14 ~12,-14 11,-4 ~0,-7 -11,-4', colour),
    oval(turn * 6, -4.8, 9, 2, shade(colour, -0.3)),
    dot(turn * 5, -9.5, 1.5, YELLOW),
  ],
  helmet: (colour) => [
    form('-2,-12 ~-3,-21 5,-19 ~2,-16 2,-12', RED),
    form('-11.6,2 ~-13,-13 0,-13 ~13,-13 11.6,2 9,-3.5 -9,-3.5', colour),
  ],
  pointed: (colour) => [
    oval(0, -6, 15, 3.6, shade(colour, -0.15)),
    form('-9,-7 -3,-22 6,-27 3,-20 9,-7 ~0,-4 -9,-7', colour),
  ],
  scarf: (colour) => [
    form('-10,-5 -16,-2 -14,2', colour),
    form('-11,-3 -10,-7 ~0,-10 10,-7 11,-3 ~0,-6 -11,-3', colour),
  ],
};

/** @type {(dress: Dress, turn: number, asleep: boolean) => Mark[]} */
function face({ glasses }, turn, asleep) {
  const middle = turn * 5.5;
  const eyes = turn > 0.9 ? [6] : [middle - 3.7 + turn, middle + 3.7 - turn];
  return [
    ...eyes.flatMap((x) => [
      dot(x + Math.sign(x - middle) * 1.6, 5, 1.7, fade(CORAL, 0.35)),
      ...(asleep
        ? [line(`${x - 1.5},2 ~${x},3.4 ${x + 1.5},2`, INK, 0.8)]
        : [{ points: ellipse(x, 1.6, 1.25, 1.85), fill: INK }, dot(x - 0.3, 0.9, 0.45, WHITE)]),
      ...(glasses ? [{ points: ellipse(x, 1.6, 3), stroke: INK, width: 0.7 }] : []),
    ]),
    line(`${middle - 1.5},6 ~${middle},7.4 ${middle + 1.5},6`, '#7a3b35', 0.8),
  ];
}

/** @type {(hair: string, turn: number) => Mark} */
function fringe(hair, turn) {
  const temple = turn * 7 - 8.5;
  const crown = `~-13,-12 0,-12 ~12.5,-12 10.8,${1 - turn * 4}`;
  return form(
    `${turn * 2 - 10.6},${3 + turn * 5} ${crown} ~7,-3 ${turn * 3 + 3},-6 ~${
      temple + 5
    },-2 ${temple},-2 ${temple - 0.5},${3 + turn * 2}`,
    hair,
  );
}

/**
 * @param {Dress} dress
 * @param {{ across: number, away: boolean, asleep: boolean }} gaze `across` is from -1, to the
 *     left, to 1.
 * @returns {Mark[]}
 */
export function head(dress, { across, away, asleep }) {
  const { skin, hair, cut, hat, hatColour = RED, ears } = dress;
  const turn = Math.abs(across);
  const covered = hat !== undefined && hat !== 'scarf' && cut !== 'long';
  const backHair = covered ? [] : BACK_HAIR[cut]?.(hair, turn) ?? [];
  const ear = [form('-9,-2 -18,-6 -10,5', skin)];
  const nape = form(
    `-10,5 ~-14,-12 0,-12 ~13,-12 ${10.6 - turn},${3 - turn * 4} ~${7 - turn * 4},3 ${
      7 - turn * 4
    },8 ~-4,11 -10,5`,
    hair,
  );
  const marks = [
    ...(ears ? [...ear, ...mirror(ear)] : []),
    ...backHair,
    oval(0, 0, 10.4, 9.8, skin),
    ...(away
      ? [...(cut === 'long' ? [form(MANE, hair)] : []), nape]
      : [...face(dress, turn, asleep), fringe(hair, turn)]),
    line('-6.5,-7.5 ~-4,-10 -0.5,-10', fade(WHITE, 0.28), 1.4),
    ...(hat ? HATS[hat](hatColour, away ? 0 : turn) : []),
  ];
  return across < 0 ? mirror(marks) : marks;
}
