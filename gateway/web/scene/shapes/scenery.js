// Fixtures of streets, shores and dungeons.
/** @import { Shape } from '../types.js' */
import {
  BRASS,
  CLAY,
  CREAM,
  DARK_WOOD,
  fade,
  FLAME,
  INK,
  IRON,
  LEAF,
  RED,
  shade,
  STEEL,
  STONE,
  WATER,
  WHITE,
  WOOD,
  YELLOW,
} from '../colour.js';
import { cord, dot, ellipse, form, line, mirror, oval, patch } from '../marks.js';
import {
  ball,
  box,
  boxShadow,
  cutout,
  drum,
  edged,
  facet,
  glow,
  lathe,
  onFront,
  onTop,
  panel,
  rod,
  screening,
  shadow,
} from '../parts.js';
import { range } from '../variety.js';

/** @type {Record<string, Shape>} */
export const SCENERY = {
  sign: ({ colour = WOOD, accent = CREAM }) => [
    shadow(9),
    box([0, -3, 0], [4, 4, 44], DARK_WOOD),
    box([0, 0, 20], [28, 2, 21], colour),
    onFront(
      [0, 1, 30],
      [
        edged(panel(0, 0, 20, 16, accent)),
        ...[-3, 0.5, 4].map((y, i) => line(`-7,${y} ${7 - i * 2},${y}`, fade(INK, 0.55))),
        dot(0, -6.5, 1.1, RED),
      ],
    ),
  ],
  statue: ({ colour = STONE }) => [
    boxShadow(24, 24),
    box([0, 0, 0], [24, 24, 4], shade(colour, -0.1)),
    box([0, 0, 4], [18, 18, 13], colour),
    cutout(
      [0, 0, 17],
      [
        ...cord('4,-26 11,-31 12,-41', colour, 4),
        form('-8,1 ~-4,-14 -7,-27 ~0,-32 7,-27 ~4,-14 8,1 ~0,5 -8,1', shade(colour, 0.2)),
        ...cord('-6,-26 -10,-18 -4,-15', shade(colour, 0.2), 3.5),
        oval(0, -35, 5.5, 6, shade(colour, 0.25)),
      ],
    ),
  ],
  pillar: ({ colour = STONE }) => [
    boxShadow(24, 24),
    box([0, 0, 0], [24, 24, 5], colour),
    lathe([0, 0, 5], [[0, 13], [4, 10], [54, 9], [58, 13]], shade(colour, 0.15)),
    box([0, 0, 63], [22, 22, 5], colour),
  ],
  fountain: ({ colour = STONE, accent = WATER, phase }) => {
    const jet = [line('0,-2 ~-9,-22 -14,17', fade(accent, 0.75), 1.6)];
    const drops = range(3).map((i) => {
      const fall = (phase() + i / 3) % 1;
      return dot(-5 - fall * 9, fall * fall * 25 - 8, 1.2, WHITE);
    });
    return [
      shadow(24),
      lathe([0, 0, 0], [[0, 20], [7, 20], [8, 22], [11, 22]], colour),
      cutout(
        [0, 0, 11],
        [
          { points: ellipse(0, 0, 18, 9), fill: accent, stroke: shade(colour, -0.35) },
          {
            points: ellipse(0, 0, 6 + phase() * 11, 3 + phase() * 5.5),
            stroke: fade(WHITE, 0.7 * (1 - phase())),
          },
        ],
      ),
      lathe([0, 0, 11], [[0, 4], [11, 2.5], [16, 9], [17, 9]], colour, accent),
      cutout([0, 0, 28], [...jet, ...drops, ...mirror([...jet, ...drops])]),
    ];
  },
  well: ({ colour = STONE, accent = CLAY }) => [
    shadow(22),
    drum([0, 0, 0], 19, 15, colour),
    cutout([0, 0, 15], [{ points: ellipse(0, 0, 14, 7), fill: '#1d3247' }]),
    ...[-12, 12].map((x) => box([x, 0, 16], [3, 3, 24], DARK_WOOD)),
    ...[-13, 13].map((y) => facet([[-16, 0, 52], [16, 0, 52], [16, y, 40], [-16, y, 40]], accent)),
  ],
  lever: ({ colour = RED, accent = IRON, open, mode }) => {
    const lean = open || mode % 2 === 1 ? 9 : -9;
    return [
      boxShadow(20, 14),
      box([0, 0, 0], [20, 14, 6], accent),
      onTop(6, [panel(0, 0, 14, 3, INK)]),
      rod([[0, 0, 6], [lean, 0, 27]], 2.4, STEEL),
      ball([lean, 0, 28], 4.6, colour),
    ];
  },
  capstan: ({ colour = WOOD, accent = IRON }) => [
    shadow(20),
    drum([0, 0, 0], 17, 4, accent),
    lathe([0, 0, 4], [[0, 13], [7, 8], [13, 8], [17, 12]], colour),
    rod([[-19, 0, 22], [19, 0, 22]], 2.6, DARK_WOOD),
    rod([[0, -19, 22], [0, 19, 22]], 2.6, DARK_WOOD),
    drum([0, 0, 22], 11, 4, colour),
    onTop(26, [edged(panel(0, 0, 6, 6, accent))]),
  ],
  portcullis: ({ colour = IRON, accent = STONE, width, open, mode }) => {
    const foot = open || mode === 1 ? 48 : 0;
    const bars = [
      ...[-8, -2.7, 2.7, 8].flatMap((x) => cord(`${x},${-foot} ${x},-58`, colour, 1.5)),
      ...[10, 24, 38, 52]
        .filter((z) => z > foot)
        .flatMap((z) => cord(`-11,${-z} 11,${-z}`, colour, 1.5)),
    ];
    return [
      onFront([0, 0, 0], bars),
      ...[-1, 1].map((side) => screening(box([side * (width / 2 - 2), 0, 0], [6, 9, 58], accent))),
      screening(box([0, 0, 58], [width + 4, 11, 8], accent)),
    ];
  },
  door: ({ colour = WOOD, accent = DARK_WOOD, width, open, mode }) => [
    ...[-1, 1].map((side) => screening(box([side * (width / 2 - 2), 0, 0], [4, 6, 58], accent))),
    screening(box([0, 0, 58], [width, 6, 5], accent)),
    ...(open || mode === 1
      ? [box([5 - width / 2, -9, 0], [2, 12, 57], colour)]
      : [
          box([0, 0, 0], [width - 8, 3, 58], colour),
          onFront(
            [0, 1.5, 0],
            [
              ...[-44, -15].map((y) => edged(panel(0, y, width - 17, 19, shade(colour, -0.22)))),
              edged(dot(width / 2 - 8, -29, 1.8, BRASS)),
            ],
          ),
        ]),
  ],
  lamppost: ({ colour = IRON, on }) => [
    shadow(10),
    lathe([0, 0, 0], [[0, 6], [8, 4.5], [12, 2], [58, 1.6], [60, 5]], colour),
    lathe([0, 0, 60], [[0, 4.5], [13, 7]], on ? shade(FLAME, 0.35) : STEEL),
    lathe([0, 0, 73], [[0, 9], [7, 2], [10, 1]], colour),
    ...(on ? [glow([0, 0, 67], 48, FLAME)] : []),
  ],
  bollard: ({ colour = IRON }) => [
    shadow(12),
    lathe([0, 0, 0], [[0, 9], [2, 6], [12, 5.5], [14, 9], [17, 8]], colour),
    cutout(
      [0, 0, 0],
      [4, 7].flatMap((z) => cord(`-6,${-z} ~0,${5 - z} 6,${-z}`, '#d2b27c', 1.8)),
    ),
  ],
  tree: ({ colour = LEAF, accent = DARK_WOOD }) => [
    shadow(24),
    lathe([0, 0, 0], [[0, 8], [5, 5], [34, 4]], accent),
    cutout(
      [0, 0, 50],
      [
        oval(-14, 4, 14, 12, shade(colour, -0.14)),
        oval(14, 3, 14, 12, shade(colour, -0.2)),
        oval(0, -12, 19, 16, colour),
        oval(-2, 6, 15, 12, shade(colour, 0.07)),
        dot(-7, -18, 5, fade(WHITE, 0.15)),
      ],
    ),
  ],
  bush: ({ colour = LEAF, accent = RED }) => [
    shadow(19),
    cutout(
      [0, 0, 0],
      [
        oval(0, -15, 12, 10, colour),
        oval(-8, -6, 10, 9, shade(colour, 0.08)),
        oval(8, -6, 10, 9, shade(colour, -0.08)),
        ...[[-9, -8], [2, -19], [9, -6], [-4, -3]].map(([x, y]) => dot(x, y, 1.6, accent)),
      ],
    ),
  ],
  rock: ({ colour = STONE }) => [
    shadow(20),
    cutout(
      [0, 0, 0],
      [
        form('-18,0 -14,-14 -3,-22 11,-18 18,-3 10,6 -8,7', colour),
        patch('-13,-14 -3,-21 10,-17 2,-9', shade(colour, 0.25)),
        patch('2,-9 10,-17 17,-3 10,5', shade(colour, -0.25)),
      ],
    ),
  ],
  fire: ({ colour = '#f58a3c', on, phase }) => {
    const sway = on ? Math.sin(phase() * 2 * Math.PI) * 2.5 : 0;
    const flames = [
      patch(`0,0 ~-14,-2 -7,-16 -4,-12 ~-4,-22 ${sway},-29 ~3,-18 7,-17 ~14,-2 0,0`, colour),
      patch(`0,-1 ~-9,-3 ${-sway},-17 ~9,-3 0,-1`, FLAME),
    ];
    return [
      shadow(17),
      rod([[-10, 0, 2], [10, 0, 2]], 5, DARK_WOOD),
      rod([[0, -10, 2], [0, 10, 2]], 5, WOOD),
      ...(on ? [cutout([0, 0, 3], flames), glow([0, 0, 14], 44, FLAME)] : []),
    ];
  },
  boat: ({ colour = RED, accent = WOOD, width, depth }) => {
    const [beam, end] = [width / 2 - 3, depth / 2 - 1];
    const gunwale = `0,${end} ~${beam * 1.3},${end * 0.4} ${beam * 0.75},${-end} ${
      -beam * 0.75
    },${-end} ~${-beam * 1.3},${end * 0.4} 0,${end}`;
    const strakes = range(13).map((z) => {
      const fill = z > 10 ? WHITE : shade(colour, z % 4 === 0 ? -0.4 : -0.15);
      const points = patch(gunwale, fill).points;
      const size = 0.72 + z * 0.0233;
      return onTop(z, [{ points: points.map(([x, y]) => [x * size, y * size]), fill }]);
    });
    return [
      boxShadow(width - 12, depth - 14),
      ...strakes,
      onTop(13, [
        { ...patch(gunwale, shade(accent, -0.4)), stroke: accent, width: 2 },
        ...[-0.55, 0.1].map((share) => edged(panel(0, end * share, beam * 1.7, 6, accent))),
      ]),
    ];
  },
  heap: ({ colour = YELLOW }) => [
    shadow(21),
    cutout(
      [0, 0, 0],
      [
        form('-19,0 ~-9,-8 -4,-17 ~1,-22 6,-15 ~10,-7 19,0 ~0,11 -19,0', colour),
        ...[[-9, -2], [0, -12], [7, -4], [-2, 1], [-3, -6], [12, 1]].map(([x, y]) =>
          oval(x, y, 3, 1.7, shade(colour, 0.3)),
        ),
        form('4,-8 7,-12 10,-8 7,-5', RED),
      ],
    ),
  ],
};
