// The pieces of room games. Those of a team get its colour. docs/games.md has each `mode`.
/** @import { Mark, Part, Shape } from '../types.js' */
import {
  BLUE,
  CORAL,
  CREAM,
  fade,
  GREEN,
  INK,
  IRON,
  PLUM,
  RED,
  shade,
  STEEL,
  TEAL,
  TEAM_COLOURS,
  WATER,
  WHITE,
  YELLOW,
} from '../colour.js';
import { dot, ellipse, line, oval, patch } from '../marks.js';
import {
  ball,
  box,
  cutout,
  drum,
  edged,
  glow,
  onFront,
  onSide,
  onTop,
  panel,
  rod,
  screening,
  shadow,
} from '../parts.js';
import { range } from '../variety.js';

const BANZAI_LEVELS = 3;
const UNDER_SNOWBALL = 1;
const BROKEN = 2;
const GOAL_HEIGHT = 34;
const MESH = 6;

const CROSS = [line('-4,0 4,0', WHITE, 1.8), line('0,-4 0,4', WHITE, 1.8)];
const SALTIRE = [line('-3,-3 3,3', WHITE, 1.8), line('3,-3 -3,3', WHITE, 1.8)];

/** @type {[string, Mark[]][]} In the order of a Freeze block's modes. */
const POWER_UPS = [
  [BLUE, CROSS],
  [TEAL, [dot(0, 0, 4, WHITE)]],
  [PLUM, SALTIRE],
  [CORAL, [...CROSS, ...SALTIRE]],
  [RED, [patch('0,5 ~-8,-1 -4,-4 ~-1,-5 0,-2 ~1,-5 4,-4 ~8,-1 0,5', WHITE)]],
  [GREEN, [patch('-4,-4 4,-4 ~4,3 0,5 ~-4,3 -4,-4', WHITE)]],
];

/** @type {(z: number, phase: number) => Part} */
const snowball = (z, phase) => ball([0, 0, z + 7], 7.5 + Math.sin(phase * 2 * Math.PI), WHITE);

/** @type {(width: number, height: number) => Mark[]} */
const netting = (width, height) => [
  panel(0, -height / 2, width, height, fade(WHITE, 0.12)),
  ...range(Math.floor(width / MESH) + 1).map((i) => {
    const x = i * MESH - width / 2;
    return line(`${x},0 ${x},${-height}`, fade(WHITE, 0.55), 0.5);
  }),
  ...range(Math.floor(height / MESH) + 1).map((i) =>
    line(`${-width / 2},${-i * MESH} ${width / 2},${-i * MESH}`, fade(WHITE, 0.55), 0.5),
  ),
];

/** @type {Record<string, Shape>} */
export const GAME_PIECES = {
  team_gate: ({ colour = STEEL }) => [
    onTop(0, [
      { ...panel(0, 0, 27, 27, fade(colour, 0.7)), stroke: shade(colour, 0.5), width: 1.4 },
    ]),
    ...[-13, 13].map((x) => screening(box([x, 0, 0], [4, 5, 58], shade(colour, 0.1)))),
    screening(box([0, 0, 58], [32, 6, 8], colour)),
    screening(
      onFront(
        [0, 3, 62],
        [-9, 0, 9].map((x) => dot(x, 0, 1.7, WHITE)),
      ),
    ),
  ],
  banzai_tile: ({ mode }) => {
    const colour = Object.values(TEAM_COLOURS)[Math.floor(mode / BANZAI_LEVELS) - 1];
    const level = mode % BANZAI_LEVELS;
    const glass = { ...panel(0, 0, 30, 30, '#2c3550'), stroke: '#566490', width: 0.8 };
    if (!colour) {
      return [onTop(0, [glass, panel(0, 0, 8, 8, '#3c4769')])];
    }
    const size = [11, 20, 29][level];
    const locked = level === BANZAI_LEVELS - 1;
    return [
      onTop(0, [
        glass,
        panel(0, 0, 29, 29, fade(colour, 0.2)),
        panel(0, 0, size, size, colour),
        ...(locked ? [{ ...panel(0, 0, 17, 17, shade(colour, 0.35)), stroke: WHITE }] : []),
      ]),
    ];
  },
  puck: ({ colour = STEEL }) => [
    shadow(14),
    drum([0, 0, 0], 12, 6, IRON, colour),
    onTop(6, [dot(0, 0, 4, WHITE)]),
    glow([0, 0, 7], 24, colour),
  ],
  spring: ({ colour = YELLOW }) => [
    onTop(0, [edged(panel(0, 0, 29, 29, IRON))]),
    ...[0, 2].map((z) => drum([0, 0, z], 11, 1, STEEL)),
    drum([0, 0, 4], 16, 2, colour),
    onTop(6, [{ points: ellipse(0, 0, 6), stroke: RED, width: 2 }]),
  ],
  snow: ({ colour = '#e6f1f8', mode, phase }) => [
    onTop(0, [
      { ...panel(0, 0, 31, 31, colour), stroke: shade(WATER, 0.4), width: 0.8 },
      ...[[-7, -5], [6, 8], [8, -8]].map(([x, y]) => dot(x, y, 1.6, shade(WATER, 0.62))),
      ...(mode === UNDER_SNOWBALL ? [dot(0, 0, 11, fade(BLUE, 0.4))] : []),
    ]),
    ...(mode === UNDER_SNOWBALL ? [snowball(0, phase())] : []),
  ],
  ice_block: ({ colour = '#9fdaf2', mode, phase }) => {
    if (mode < BROKEN) {
      const glint = [
        line('-8,2 -3,-6', fade(WHITE, 0.7), 1.4),
        line('-3,4 1,-2', fade(WHITE, 0.5)),
      ];
      return [
        box([0, 0, 0], [27, 27, 21], colour),
        onTop(21, [panel(0, 0, 20, 20, shade(colour, 0.55))]),
        onFront([0, 13.5, 10], glint),
        ...(mode === UNDER_SNOWBALL ? [snowball(21, phase())] : []),
      ];
    }
    const shards = [[-8, -6], [8, -3], [-2, 9]].map(([x, y]) =>
      box([x, y, 0], [5, 4, 2.5], colour),
    );
    const [tint, badge] = POWER_UPS[mode - BROKEN - 1] ?? [];
    if (!tint) {
      return shards;
    }
    const z = 13 + Math.sin(phase() * 2 * Math.PI) * 1.5;
    return [...shards, cutout([0, 0, z], [oval(0, 0, 8, 8, tint), ...badge])];
  },
  mat: ({ colour = CORAL, accent = CREAM, width, depth }) => [
    onTop(0, [
      edged(panel(0, 0, width - 4, depth - 4, colour)),
      ...[-7, 0, 7].map((y) => panel(0, y, width - 10, 2.5, accent)),
    ]),
  ],
  ball: ({ colour = WHITE, accent = INK }) => [
    shadow(9),
    ball([0, 0, 8], 8, colour),
    cutout(
      [0, 0, 8],
      [
        patch('0,-3 3,-1 2,3 -2,3 -3,-1', accent),
        ...[
          '-3,-7.3 0,-5.5 3,-7.3',
          '7.7,-2 5.4,0 6,5',
          '-7.7,-2 -5.4,0 -6,5',
          '-3,7.3 0,5.6 3,7.3',
        ].map((path) => patch(path, accent)),
      ],
    ),
  ],
  goal: ({ colour = WHITE, width }) => {
    const post = width / 2 - 2;
    return [
      onTop(0, [panel(0, 0, 2 * post, 28, fade(colour, 0.35)), panel(0, 14, 2 * post, 2, WHITE)]),
      screening(onFront([0, -13, 0], netting(2 * post, GOAL_HEIGHT))),
      ...[-post, post].map((x) => screening(onSide([x, 0, 0], netting(26, GOAL_HEIGHT)))),
      screening(
        rod(
          [
            [-post, 13, GOAL_HEIGHT],
            [-post, -13, GOAL_HEIGHT],
            [post, -13, GOAL_HEIGHT],
            [post, 13, GOAL_HEIGHT],
          ],
          1,
          colour,
        ),
      ),
      screening(
        rod(
          [[-post, 13, 0], [-post, 13, GOAL_HEIGHT], [post, 13, GOAL_HEIGHT], [post, 13, 0]],
          3,
          colour,
        ),
      ),
    ];
  },
};
