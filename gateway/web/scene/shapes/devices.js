// Furniture with moving parts, and keepsakes. docs/furniture.md has the meaning of each `mode`.
/** @import { Mark, Part, Shape } from '../types.js' */
import {
  BRASS,
  CORAL,
  CREAM,
  DARK_WOOD,
  fade,
  FLAME,
  GREEN,
  INK,
  IRON,
  PLUM,
  RED,
  shade,
  STEEL,
  TEAL,
  WATER,
  WHITE,
  WOOD,
  YELLOW,
} from '../colour.js';
import { cord, dot, ellipse, form, line, mirror, oval, patch } from '../marks.js';
import {
  atCorners,
  ball,
  box,
  boxShadow,
  cutout,
  drum,
  edged,
  facet,
  glow,
  lathe,
  lettering,
  moved,
  onFront,
  onSide,
  onTop,
  panel,
  rectangle,
  rod,
  screening,
  shadow,
} from '../parts.js';
import { range } from '../variety.js';
import { FURNITURE } from './furniture.js';

const PAD_OPEN = 1;
const PAD_BUSY = 2;
const DIE_ROLLING = -1;
const FIREWORK_SPENT = 2;
const DIE = 15;

/** The places of each face's pips, on a grid of three by three. */
const PIPS = [[], [4], [0, 8], [0, 4, 8], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @type {(face: number, colour: string) => Mark[]} */
const pips = (face, colour) =>
  PIPS[face]?.map((pip) =>
    dot(((pip % 3) - 1) * 4.2, (Math.floor(pip / 3) - 1) * 4.2, 1.6, colour),
  ) ?? [lettering(panel(0, 0, 13, 12, colour), `${face}`)];

/** @type {(y: number, colour: string) => Mark} It points to the front. */
const chevron = (y, colour) =>
  patch(`-7,${y - 3} 0,${y} 7,${y - 3} 7,${y} 0,${y + 3} -7,${y}`, colour);

/** @type {(colour: string) => Part[]} */
const gateposts = (colour) =>
  [-14, 14].flatMap((x) =>
    [drum([x, 0, 0], 2.4, 26, colour), ball([x, 0, 28], 3.4, colour)].map(screening),
  );

/** @type {(glass: string, door: boolean) => Part[]} */
function glazing(glass, door) {
  const [foot, top] = [3, 62].map((z) => rectangle([0, 0, z], 25, 25));
  const front = 2;
  return range(4)
    .filter((side) => door || side !== front)
    .map((side) => {
      const next = (side + 1) % 4;
      return screening(facet([foot[side], foot[next], top[next], top[side]], glass));
    });
}

/** @type {Record<string, Shape>} */
export const DEVICES = {
  roller: ({ colour = '#7d889c', accent = YELLOW, height, phase }) => [
    box([0, 0, 0], [31, 32, height], colour),
    onTop(height, [
      panel(0, 0, 24, 32, '#2d3242'),
      ...range(4).map((i) => panel(0, ((i + phase() * 2) % 4) * 7.6 - 15, 24, 1, '#4a5268')),
      ...range(2).map((i) => {
        const along = (i + phase()) / 2;
        return chevron(along * 28 - 14, fade(accent, Math.min(1, 2 * Math.sin(along * Math.PI))));
      }),
    ]),
    ...[-15.5, 15.5].map((x) =>
      onSide(
        [x, 0, height / 2],
        [-10, 0, 10].map((y) => edged(dot(y, 0, 2.6, STEEL))),
      ),
    ),
  ],
  die: ({ colour = WHITE, accent = INK, mode, phase }) => {
    const rolling = mode === DIE_ROLLING;
    const face = rolling ? 1 + ((Math.floor(phase() * 8) * 5) % 6) : mode;
    const others = [1, 2, 3].filter((side) => side !== face && side !== 7 - face);
    const hop = rolling ? Math.abs(Math.sin(phase() * 2 * Math.PI)) * 9 : 0;
    const cube = [
      box([0, 0, 0], [DIE, DIE, DIE], colour),
      onTop(DIE, pips(face, face === 1 ? RED : accent)),
      ...[-DIE / 2, DIE / 2].flatMap((side) => [
        onFront([0, side, DIE / 2], pips(others[0], fade(accent, 0.3))),
        onSide([side, 0, DIE / 2], pips(others[1], fade(accent, 0.3))),
      ]),
    ];
    return [boxShadow(DIE, DIE), ...moved(cube, [0, 0, hop])];
  },
  gate: ({ colour = BRASS, accent = RED, mode, open }) => [
    onTop(0, [panel(0, 0, 24, 5, fade(mode === 1 || open ? GREEN : RED, 0.55))]),
    ...gateposts(colour),
    ...(mode === 1 || open
      ? [rod([[-13, 1, 23], [-11, 3, 10], [-12, 4, 3]], 2.6, accent)]
      : [0, 9].map((drop) =>
          rod(
            [[-13, 0, 23 - drop], [-6, 0, 19 - drop], [6, 0, 19 - drop], [13, 0, 23 - drop]],
            2.6,
            accent,
          ),
        )),
  ],
  turnstile: ({ colour = STEEL, mode }) => [
    onTop(0, [
      edged(panel(0, 0, 28, 28, IRON)),
      ...[-6, 4].map((y) =>
        patch(`-6,${y + 5} 0,${y - 2} 6,${y + 5}`, mode === 1 ? GREEN : YELLOW),
      ),
    ]),
    screening(box([-12, 0, 0], [6, 16, 24], colour)),
    screening(ball([-12, 0, 26], 2.6, mode === 1 ? GREEN : RED)),
    screening(box([14, 0, 0], [2, 16, 22], colour)),
    ...(mode === 1 ? [[-7, -13, 18], [-7, 13, 18]] : [[11, 0, 19], [0, 7, 8], [0, -7, 8]]).map(
      ([x, y, z]) => rod([[-9, 0, 18], [x, y, z]], 2, BRASS),
    ),
  ],
  plate: ({ colour = BRASS, mode }) => [
    onTop(0, [edged(panel(0, 0, 29, 29, IRON))]),
    box([0, 0, 0], [23, 23, mode === 1 ? 0.5 : 3], mode === 1 ? shade(colour, 0.45) : colour),
    onTop(mode === 1 ? 0.5 : 3, [
      { points: ellipse(0, 0, 6), stroke: shade(colour, -0.35), width: 1.4 },
    ]),
    ...(mode === 1 ? [glow([0, 0, 4], 28, FLAME)] : []),
  ],
  podium: ({ colour = RED, accent = BRASS, width, depth, height }) => [
    boxShadow(width - 2, depth - 2),
    box([0, 0, 0], [width - 3, depth - 3, 2], IRON),
    ...range(Math.max(0, Math.floor((height - 4) / 4))).map((i) =>
      box([0, 0, 2 + i * 4], [width - 9 - (i % 2) * 4, depth - 9 - (i % 2) * 4, 4], STEEL),
    ),
    box([0, 0, Math.max(2, height - 4)], [width - 2, depth - 2, 4], accent),
    onTop(Math.max(6, height), [edged(panel(0, 0, width - 8, depth - 8, colour))]),
  ],
  stack_helper: ({ colour = PLUM, width, depth, height }) => [
    ...atCorners(width - 4, depth - 4, (x, y) =>
      rod([[x, y, 0], [x, y, height]], 0.4, fade(colour, 0.5)),
    ),
    onTop(height, [
      {
        ...panel(0, 0, width - 4, depth - 4, fade(colour, 0.55)),
        stroke: shade(colour, 0.5),
        width: 1.3,
      },
      line('-7,0 7,0', WHITE, 1.3),
      line('0,-7 0,7', WHITE, 1.3),
    ]),
  ],
  booth: ({ colour = BRASS, accent = WATER, mode, phase }) => {
    const pulse = mode === PAD_BUSY ? 0.5 + Math.sin(phase() * 2 * Math.PI) / 2 : 0;
    const glass =
      mode === PAD_BUSY ? fade(shade(accent, 0.2 + pulse * 0.6), 0.85) : fade(accent, 0.3);
    const signal = [TEAL, GREEN, FLAME][mode] ?? TEAL;
    return [
      boxShadow(30, 30),
      onTop(0, [chevron(20, fade(colour, 0.9))]),
      box([0, 0, 0], [29, 29, 3], shade(colour, -0.2)),
      onTop(
        3,
        [9, 5].map((radius) => ({
          points: ellipse(0, 0, radius),
          stroke: shade(accent, 0.4),
          width: 1.4,
        })),
      ),
      ...glazing(glass, mode !== PAD_OPEN),
      ...atCorners(26, 26, (x, y) => screening(box([x, y, 3], [3, 3, 59], colour))),
      screening(box([0, 0, 62], [31, 31, 5], colour)),
      screening(lathe([0, 0, 67], [[0, 16], [5, 13], [9, 6], [11, 3]], colour)),
      screening(ball([0, 0, 81], 3.6, signal)),
      screening(glow([0, 0, mode === PAD_BUSY ? 40 : 81], mode === PAD_BUSY ? 52 : 13, signal)),
    ];
  },
  teleport_tile: ({ colour = '#2f4a78', accent = BRASS, mode }) => [
    onTop(0, [
      { points: ellipse(0, 0, 14), fill: mode ? WATER : colour, stroke: accent, width: 2 },
      patch('0,-11 2.5,-2.5 11,0 2.5,2.5 0,11 -2.5,2.5 -11,0 -2.5,-2.5', CREAM),
      patch('-2.5,2 0,12 2.5,2', RED),
    ]),
    glow([0, 0, 4], mode ? 38 : 22, WATER),
  ],
  firework: ({ colour = RED, accent = YELLOW, mode }) => [
    boxShadow(18, 18),
    box([0, 0, 0], [18, 18, 6], DARK_WOOD),
    drum([0, 0, 6], 3.5, 7, IRON, INK),
    ...(mode === FIREWORK_SPENT
      ? []
      : [
          lathe([0, 0, 13], [[0, 8], [6, 5], [10, 5]], colour),
          drum([0, 0, 23], 5, 5, WHITE),
          drum([0, 0, 28], 5, 6, colour),
          lathe([0, 0, 34], [[0, 7], [12, 0.4]], accent),
        ]),
  ],
  locker: (look) => [
    ...FURNITURE.cabinet(look),
    onFront(
      [0, 10.1, 13],
      [edged(panel(0, 0, 10, 6, look.text.startsWith('rented') ? RED : GREEN))],
    ),
  ],
  love_lock: ({ colour = BRASS, text }) => {
    const sealed = text.startsWith('sealed');
    const heart = sealed ? RED : text.startsWith('started') ? CORAL : shade(colour, -0.4);
    return [
      shadow(11),
      cutout(
        [0, 0, 0],
        [
          ...cord(`-6,-14 -6,-21 ~-6,-28 0,-28 ~6,-28 6,-21 6,${sealed ? -14 : -20}`, STEEL, 2.6),
          form('-10,-16 10,-16 10,-2 ~10,1 7,1 -7,1 ~-10,1 -10,-2', colour),
          patch('0,-2 ~-9,-9 -4,-13 ~-1,-14 0,-10 ~1,-14 4,-13 ~9,-9 0,-2', heart),
        ],
      ),
    ];
  },
  gift: ({ colour = PLUM, accent = YELLOW }) => [
    boxShadow(20, 20),
    box([0, 0, 0], [19, 19, 15], colour),
    onFront([0, 9.5, 7], [lettering(panel(0, 0, 12, 12, accent), '?')]),
    ...[-9.5, 9.5].map((x) => onSide([x, 0, 7], [lettering(panel(0, 0, 12, 12, accent), '?')])),
    box([0, 0, 15], [22, 22, 4], shade(colour, 0.12)),
    onTop(19, [panel(0, 0, 4, 22, accent), panel(0, 0, 22, 4, accent)]),
    cutout(
      [0, 0, 19],
      [-1, 1].map((side) => form(`0,0 ~${side * 5},-11 ${side * 9},-5 ~${side * 9},0 0,0`, accent)),
    ),
  ],
  trophy: ({ colour = YELLOW, text }) => {
    const handle = cord('-8,-14 ~-16,-15 -13,-8 ~-11,-4 -5,-3', colour, 1.6);
    return [
      boxShadow(15, 15),
      box([0, 0, 0], [15, 15, 8], DARK_WOOD),
      onFront(
        [0, 7.5, 4],
        [
          panel(0, 0, 10, 4, BRASS),
          ...(text.startsWith('inscribed') ? [line('-3.5,0 3.5,0', INK)] : []),
        ],
      ),
      cutout([0, 0, 17], [...handle, ...mirror(handle)]),
      lathe([0, 0, 8], [[0, 6], [2, 2], [8, 2], [12, 7], [24, 9.5]], colour, shade(colour, -0.35)),
    ];
  },
  pole: ({ colour = WOOD }) => [
    shadow(12),
    drum([0, 0, 0], 9, 3, IRON),
    drum([0, 0, 3], 3.4, 50, colour),
    cutout(
      [0, 0, 53],
      [
        edged(patch('-8,6 1,5 2,14 -7,15', '#fff07a')),
        edged(patch('0,17 9,19 7,28 -2,26', '#ffa8e8')),
        edged(patch('-9,30 0,29 1,38 -8,39', '#9cceff')),
      ],
    ),
  ],
  mannequin: ({ colour = '#d8b98a', accent = TEAL, text }) => [
    shadow(12),
    lathe([0, 0, 0], [[0, 9], [3, 1.5], [20, 1.5]], DARK_WOOD),
    cutout(
      [0, 0, 20],
      [
        oval(0, -31, 5, 6, colour),
        form('-8,0 ~-3,-11 -10,-22 ~0,-28 10,-22 ~3,-11 8,0 ~0,4 -8,0', colour),
        ...(text.startsWith('"')
          ? [form('-11,7 -7,-14 -13,-12 -8,-24 0,-20 8,-24 13,-12 7,-14 11,7 ~0,11 -11,7', accent)]
          : [-18, -12, -6].map((y) =>
              line(`-5,${y} ~0,${y + 2} 5,${y}`, shade(colour, -0.3), 0.7),
            )),
      ],
    ),
  ],
  toner: ({ colour = IRON, accent = PLUM, mode }) => [
    shadow(14),
    lathe([0, 0, 0], [[0, 12], [5, 11], [14, 5], [17, 8]], colour),
    ball([0, 0, 26], 10, mode === 1 ? shade(accent, 0.25) : shade(accent, -0.45)),
    ...(mode === 1 ? [glow([0, 0, 26], 44, accent)] : []),
  ],
};
