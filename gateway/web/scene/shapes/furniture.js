// What rooms are furnished with. Each fits its footprint, and what supports others its height.
/** @import { Mark, Part, Shape } from '../types.js' */
import {
  BLUE,
  BRASS,
  CLAY,
  CREAM,
  DARK_WOOD,
  fade,
  FLAME,
  GREEN,
  INK,
  IRON,
  LEAF,
  RED,
  shade,
  STEEL,
  TEAL,
  WHITE,
  WOOD,
  YELLOW,
} from '../colour.js';
import { dot, form, line, mirror, patch } from '../marks.js';
import {
  atCorners,
  ball,
  box,
  boxShadow,
  cutout,
  drum,
  edged,
  glow,
  lathe,
  onFront,
  onSide,
  onTop,
  panel,
  rod,
  screening,
  shadow,
} from '../parts.js';
import { choose, range } from '../variety.js';

/** Where those who sit and lie are drawn, whatever height the server gives the furniture. */
export const SEAT_HEIGHT = 13;

const BOOKS = [RED, TEAL, YELLOW, BLUE, CREAM, GREEN];

/** @type {(width: number, depth: number, height: number, colour: string) => Part[]} */
export const legs = (width, depth, height, colour) =>
  atCorners(width, depth, (x, y) => box([x, y, 0], [3, 3, height], colour));

/** @type {Shape} */
const sofa = ({ colour = TEAL, accent = CREAM, width, depth }) => {
  const inner = width - 12;
  const places = Math.max(1, Math.round(inner / 28));
  const middles = range(places).map((i) => ((i + 0.5) * inner) / places - inner / 2);
  const back = 5 - depth / 2;
  return [
    boxShadow(width - 3, depth - 5),
    ...legs(width - 8, depth - 10, 3, DARK_WOOD),
    box([0, 3, 3], [inner, depth - 10, 5], shade(colour, -0.12)),
    ...middles.map((x) => box([x, 3, 8], [inner / places, depth - 10, 5], accent)),
    screening(box([0, back, 3], [width - 2, 6, 26], colour)),
    ...[-1, 1].map((side) =>
      screening(box([side * (width / 2 - 3.5), 3, 3], [5, depth - 10, 16], colour)),
    ),
  ];
};

/** @type {(colour: string) => Mark[]} */
const fronds = (colour) => [
  form('0,0 ~-8,-26 -20,-24 ~-12,-16 0,0', shade(colour, -0.15)),
  form('0,0 ~-14,-18 -22,-6 ~-12,-9 0,0', colour),
  form('0,0 ~-12,-20 -7,-33 ~0,-20 0,0', shade(colour, 0.12)),
];

/** @type {(colour: string) => Part[]} */
const pot = (colour) => [
  shadow(13),
  lathe([0, 0, 0], [[0, 7], [11, 9], [11, 10.5], [14, 10.5]], colour, '#4a3426'),
];

/** @type {Record<string, Shape>} */
export const FURNITURE = {
  chair: ({ colour = WOOD, accent = RED }) => [
    boxShadow(20, 20),
    ...legs(16, 16, 8, colour),
    box([0, 0, 8], [20, 20, 3], colour),
    box([0, 1.5, 11], [17, 16, 2], accent),
    ...[-8, 0, 8].map((x) => screening(box([x, -8.5, 11], [3, 3, 14], colour))),
    screening(box([0, -8.5, 25], [20, 3, 6], colour)),
  ],
  armchair: sofa,
  sofa,
  stool: ({ colour = WOOD }) => [
    shadow(14),
    ...legs(10, 10, 10, shade(colour, -0.15)),
    drum([0, 0, 10], 13, 3, colour),
  ],
  bench: ({ colour = WOOD, accent = IRON, width }) => [
    boxShadow(width - 4, 20),
    ...legs(width - 10, 14, 10, accent),
    ...[-4, 5].map((y) => box([0, y, 10], [width - 3, 8, 3], colour)),
    ...[-1, 1].map((side) => box([side * (width / 2 - 5), -11, 10], [3, 2, 20], accent)),
    ...[17, 24].map((z) => screening(box([0, -9, z], [width - 3, 2, 5], colour))),
  ],
  bed: ({ colour = BLUE, accent = WOOD, width, depth }) => [
    boxShadow(width - 2, depth - 2),
    screening(box([0, 2.5 - depth / 2, 0], [width - 2, 3, 25], accent)),
    box([0, 0, 2], [width - 3, depth - 8, 5], accent),
    box([0, 6 - depth / 2 + 7, 7], [width - 5, 18, 4], WHITE),
    box([0, 11 - depth / 2, 11], [width - 11, 11, 4], WHITE),
    box([0, 25 - depth / 2, 7], [width - 3, 6, 6.5], shade(colour, 0.55)),
    box([0, 12, 7], [width - 3, Math.max(1, depth - 32), 6], colour),
    screening(box([0, depth / 2 - 2.5, 0], [width - 2, 3, 16], accent)),
  ],
  table: ({ colour = WOOD, accent, width, depth, height }) => [
    boxShadow(width - 5, depth - 5),
    ...legs(width - 9, depth - 9, height - 4, shade(colour, -0.15)),
    box([0, 0, height - 4], [width - 2, depth - 2, 4], colour),
    onTop(height, [panel(0, 0, width - 9, depth - 9, accent ?? shade(colour, 0.2))]),
  ],
  counter: ({ colour = DARK_WOOD, accent = CREAM, width, depth, height }) => [
    boxShadow(width - 2, depth - 4),
    box([0, 0, 0], [width - 1, depth - 6, height - 3], colour),
    onFront(
      [0, depth / 2 - 3, height / 2 - 1],
      [edged(panel(0, 0, width - 9, height - 11, colour))],
    ),
    box([0, 0, height - 3], [width, depth - 2, 3], accent),
  ],
  shelf: ({ colour = DARK_WOOD, width }) => [
    boxShadow(width - 2, 16),
    box([0, 0, 0], [width - 2, 14, 54], colour),
    ...[5, 21, 37].map((z) =>
      onFront(
        [0, 7, z],
        [
          panel(0, -6.5, width - 7, 13, shade(colour, -0.55)),
          ...range(Math.floor((width - 8) / 4)).map((i) => {
            const tall = choose([8, 10, 11], `${i} ${z}`);
            return panel(6 - width / 2 + i * 4, -tall / 2, 3.3, tall, choose(BOOKS, `${z}:${i}`));
          }),
        ],
      ),
    ),
  ],
  cabinet: ({ colour = WOOD, accent = BRASS, width, open }) => [
    boxShadow(width - 4, 22),
    box([0, 0, 0], [width - 6, 20, 50], colour),
    onFront(
      [0, 10, 0],
      [
        edged(panel(0, -26, width - 12, 42, shade(colour, open ? -0.7 : -0.03))),
        ...[-42, -39, -36].map((y) => line(`-5,${y} 5,${y}`, shade(colour, -0.5))),
        edged(dot(width / 2 - 10, -24, 2, accent)),
      ],
    ),
    box([0, 0, 50], [width - 3, 23, 3], shade(colour, -0.1)),
  ],
  chest: ({ colour = WOOD, accent = BRASS, width, open, locked }) => {
    const wide = width - 6;
    /** @type {(height: number) => Mark[]} */
    const straps = (height) =>
      [-1, 1].map((side) => panel(side * wide * 0.3, 0, 3, height, accent));
    const lid = open
      ? [
          onTop(14, [panel(0, 0, wide - 4, 16, shade(colour, -0.7))]),
          box([0, -12, 14], [wide, 4, 18], colour),
          onFront([0, -10, 23], [panel(0, 0, wide - 5, 13, shade(RED, -0.35))]),
        ]
      : [
          box([0, 0, 14], [wide, 20, 8], shade(colour, 0.08)),
          onTop(22, straps(20)),
          onFront([0, 10, 18], straps(8)),
          onFront(
            [0, 10.1, 14],
            [edged(panel(0, 0, 6, 7, locked ? STEEL : accent)), dot(0, 0, 1.1, INK)],
          ),
        ];
    return [
      boxShadow(wide, 20),
      box([0, 0, 0], [wide, 20, 14], colour),
      onFront([0, 10, 7], straps(14)),
      ...lid,
    ];
  },
  crate: ({ colour = WOOD, width, depth, height }) => {
    /** @type {(across: number) => Mark[]} */
    const brace = (across) => {
      const [x, y] = [across / 2 - 6, height / 2 - 3];
      return [
        edged(panel(0, 0, 2 * x, 2 * y, fade(INK, 0.22))),
        line(`${2 - x},${y - 2} ${x - 2},${2 - y}`, shade(colour, -0.12), 3),
      ];
    };
    return [
      boxShadow(width - 5, depth - 5),
      box([0, 0, 0], [width - 6, depth - 6, height], colour),
      onTop(
        height,
        [-4, 4].map((y) => panel(0, y, width - 7, 0.8, shade(colour, -0.3))),
      ),
      ...[-1, 1].flatMap((side) => [
        onFront([0, side * (depth / 2 - 3), height / 2], brace(width)),
        onSide([side * (width / 2 - 3), 0, height / 2], brace(depth)),
      ]),
    ];
  },
  barrel: ({ colour = WOOD, accent = IRON, height }) => [
    shadow(17),
    lathe(
      [0, 0, 0],
      [[0, 12], [height * 0.3, 14.5], [height * 0.7, 14.5], [height, 12]],
      colour,
      shade(colour, -0.15),
    ),
    cutout(
      [0, 0, height],
      [
        ...[-7, 0, 7].map((x) =>
          line(
            `${x * 0.9},6 ~${x * 1.2},${height / 2 + 6} ${x * 0.9},${height + 5}`,
            fade(INK, 0.25),
            0.7,
          ),
        ),
        ...[0.25, 0.75].map((share) => {
          const y = height * share;
          return line(`-14,${y} ~-12,${y + 7} 0,${y + 7} ~12,${y + 7} 14,${y}`, accent, 2);
        }),
      ],
    ),
  ],
  lamp: ({ colour = CREAM, accent = BRASS, on }) => [
    shadow(11),
    drum([0, 0, 0], 8, 2, accent),
    drum([0, 0, 2], 1.3, 38, accent),
    lathe([0, 0, 40], [[0, 13], [16, 7]], on ? shade(FLAME, 0.3) : shade(colour, -0.25)),
    ...(on ? [glow([0, 0, 46], 46, FLAME)] : []),
  ],
  rug: ({ colour = RED, accent = CREAM, width, depth }) => [
    onTop(0, [
      edged(panel(0, 0, width - 4, depth - 4, shade(colour, -0.15))),
      { ...panel(0, 0, width - 12, depth - 12, colour), stroke: accent, width: 1.4 },
      ...[0.32, 0.22, 0.1].map((size, i) =>
        patch(
          `0,${-depth * size} ${width * size},0 0,${depth * size} ${-width * size},0`,
          i === 1 ? shade(colour, -0.3) : accent,
        ),
      ),
    ]),
  ],
  plant: ({ colour = LEAF, accent = CLAY }) => [
    ...pot(accent),
    cutout(
      [0, 0, 14],
      [
        ...fronds(colour),
        ...mirror(fronds(colour)),
        form('0,1 ~-6,-16 1,-26 ~6,-14 0,1', shade(colour, 0.22)),
      ],
    ),
  ],
  palm: ({ colour = LEAF, accent = CREAM }) => {
    const leaves = [
      form('0,0 ~-16,-22 -27,-9 ~-14,-10 0,0', shade(colour, -0.15)),
      form('0,0 ~-20,-10 -26,12 ~-14,0 0,0', colour),
      form('0,0 ~-4,-20 -15,-22 ~-9,-10 0,0', shade(colour, 0.1)),
      form('0,0 ~-14,2 -11,19 ~-6,7 0,0', shade(colour, 0.2)),
    ];
    return [
      ...pot(accent),
      rod([[0, 0, 14], [1, -1, 32], [0, 0, 50]], 3, WOOD),
      cutout([0, 0, 50], [...leaves, ...mirror(leaves)]),
    ];
  },
  rail: ({ colour = BRASS, accent = RED }) => [
    shadow(10),
    drum([0, 0, 0], 7, 2, colour),
    rod([[-16, 0, 14], [-8, 0, 16], [0, 0, 22], [8, 0, 16], [16, 0, 14]], 2.4, accent),
    drum([0, 0, 2], 1.8, 22, colour),
    ball([0, 0, 26], 3.4, colour),
  ],
  fence: ({ colour = WOOD, width }) => [
    ...[8, 18].map((z) => box([0, -2, z], [width, 2, 3], shade(colour, -0.1))),
    ...range(width / 8).map((i) => box([i * 8 + 4 - width / 2, 0, 0], [5, 2, 26], colour)),
  ],
  screen: ({ colour = CREAM, accent = DARK_WOOD, width }) => [
    boxShadow(width - 2, 6),
    box([0, 0, 0], [width - 1, 4, 52], accent),
    onFront(
      [0, 2, 27],
      [-1, 1].map((side) => panel((side * (width - 4)) / 4, 0, width / 2 - 5, 43, colour)),
    ),
  ],
  block: ({ colour = STEEL, accent, width, depth, height }) => [
    boxShadow(width - 3, depth - 3),
    box([0, 0, 0], [width - 3, depth - 3, height], colour),
    onTop(height, [panel(0, 0, width - 12, depth - 12, accent ?? shade(colour, 0.28))]),
  ],
};
