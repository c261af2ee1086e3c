// What hangs on a wall. Each has its back at y = 0.
/** @import { Part, Shape } from '../types.js' */
import {
  BRASS,
  CREAM,
  DARK_WOOD,
  fade,
  FLAME,
  INK,
  IRON,
  RED,
  shade,
  STEEL,
  TEAL,
  WATER,
  WHITE,
} from '../colour.js';
import { dot, form, line, patch } from '../marks.js';
import { box, cutout, edged, glow, lettering, onFront, panel, rod } from '../parts.js';

/** @type {(frame: string, ink: string, text: string) => Part[]} */
const display = (frame, ink, text) => [
  box([0, 1.5, 3], [29, 3, 22], frame),
  onFront([0, 3, 14], [panel(0, 0, 25, 17, '#161a28'), lettering(panel(0, 0, 23, 15, ink), text)]),
];

/** @type {Record<string, Shape>} */
export const HANGINGS = {
  picture: ({ colour = BRASS, accent = WATER }) => [
    box([0, 1, 3], [28, 2, 23], colour),
    onFront(
      [0, 2, 14.5],
      [
        panel(0, 0, 23, 18, shade(accent, 0.55)),
        dot(6, -4, 2.6, FLAME),
        panel(0, 5.5, 23, 7, shade(accent, -0.25)),
        patch('-8,3 1,3 -1,5.5 -6,5.5', DARK_WOOD),
        patch('-4,-6 -4,2 1,2', WHITE),
      ],
    ),
  ],
  note: ({ colour = '#fff07a', text }) => [
    onFront(
      [0, 0.5, 6],
      [
        edged(patch('-6,-6 6,-6 6,4 4,6 -6,6', colour)),
        ...(text
          ? [-2, 0.5, 3].map((y) => line(`-4,${y} ${3 - y / 2},${y}`, fade(INK, 0.6), 0.6))
          : []),
        dot(0, -4.6, 0.9, RED),
      ],
    ),
  ],
  clock: ({ colour = DARK_WOOD }) => [
    onFront(
      [0, 1, 15],
      [edged(dot(0, 0, 12, colour)), dot(0, 0, 9.5, CREAM), line('0,-7 0,0 4,3', INK, 1.3)],
    ),
  ],
  mirror: ({ colour = BRASS }) => [
    box([0, 1, 0], [20, 2, 30], colour),
    onFront([0, 2, 15], [panel(0, 0, 15, 25, shade(WATER, 0.6)), line('-4,2 3,-8', WHITE, 1.4)]),
  ],
  banner: ({ colour = RED, accent = BRASS }) => [
    onFront(
      [0, 1, 32],
      [form('-10,0 10,0 10,34 0,27 -10,34', colour), patch('0,6 6,14 0,22 -6,14', accent)],
    ),
    rod([[-13, 1, 32], [13, 1, 32]], 1.8, accent),
  ],
  torch: ({ colour = DARK_WOOD, on }) => [
    box([0, 1, 4], [6, 2, 9], IRON),
    rod([[0, 3, 3], [0, 6, 19]], 3, colour),
    ...(on
      ? [
          cutout(
            [0, 6, 19],
            [
              patch('0,1 ~-9,-2 0,-15 ~9,-2 0,1', '#f58a3c'),
              patch('0,0 ~-4,-2 0,-8 ~4,-2 0,0', FLAME),
            ],
          ),
          glow([0, 6, 24], 36, FLAME),
        ]
      : []),
  ],
  scoreboard: ({ colour = STEEL, mode }) => display(colour, shade(colour, 0.55), `${mode}`),
  timer: ({ colour = IRON, accent = TEAL, text }) => display(colour, shade(accent, 0.4), text),
};
