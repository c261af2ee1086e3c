// What can be carried, as flat drawings that stand on 0,0.
/** @import { Mark, Shape } from '../types.js' */
import {
  BLUE,
  BRASS,
  CLAY,
  CORAL,
  CREAM,
  DARK_WOOD,
  fade,
  FLAME,
  INK,
  IRON,
  LEAF,
  PLUM,
  RED,
  shade,
  STEEL,
  TEAL,
  WHITE,
  WOOD,
  YELLOW,
} from '../colour.js';
import { cord, dot, ellipse, form, line, mirror, oval, patch } from '../marks.js';
import { cutout, shadow } from '../parts.js';

const GLINT = fade(WHITE, 0.6);
const HEMP = '#cfae78';

/** @type {(usual: string, draw: (colour: string, accent?: string) => Mark[]) => Shape} */
const item = (usual, draw) => (look) =>
  [shadow(10), cutout([0, 0, 0], draw(look.colour ?? usual, look.accent))];

/** @type {(x: number, y: number, radius: number, colour: string, width: number) => Mark[]} */
const hoop = (x, y, radius, colour, width) => {
  const points = ellipse(x, y, radius);
  return cord([...points, points[0]], colour, width);
};

/** @type {(marks: Mark[]) => Mark[]} */
const pair = (marks) => [...marks, ...mirror(marks)];

/** @type {Record<string, Shape>} */
export const ITEMS = {
  parcel: item(HEMP, (colour, accent = shade(colour, -0.45)) => [
    form('-10,-12 0,-17 10,-12 10,-2 0,3 -10,-2', colour),
    patch('-9,-12 0,-16.4 9,-12 0,-7.5', shade(colour, 0.3)),
    line('-5,0 -5,-9.5 5,-14.5', accent, 1.2),
    line('5,0 5,-9.5 -5,-14.5', accent, 1.2),
  ]),
  bag: item('#b59a68', (colour, accent = BRASS) => [
    ...cord('-8,-12 ~0,-31 8,-12', DARK_WOOD, 1.6),
    form('-10,-14 10,-14 11,-2 ~11,1 8,1 -8,1 ~-11,1 -11,-2', colour),
    form('-10.5,-14.5 10.5,-14.5 10,-8 ~0,-3 -10,-8', shade(colour, -0.2)),
    oval(0, -6, 2, 2.2, accent),
  ]),
  sack: item(HEMP, (colour) => [
    form('-3,-15 -6,-21 0,-19 6,-21 3,-15 ~15,-4 8,1 ~0,3 -8,1 ~-15,-4 -3,-15', colour),
    ...cord('-4,-15 4,-15', DARK_WOOD, 1.4),
  ]),
  tin: item(BLUE, (colour, accent = STEEL) => [
    form('-10,-9 10,-9 10,-2 ~0,5 -10,-2', colour),
    oval(0, -9.5, 10.5, 5, accent),
    oval(0, -9.8, 7, 3, shade(colour, 0.35)),
  ]),
  key: item(BRASS, (colour) => [
    ...cord('-2,-10 9,0 12,-3', colour, 2.2),
    ...cord('5,-4 8,-7', colour, 2),
    ...hoop(-5.5, -13, 4.4, colour, 2.2),
  ]),
  coin: item('#e8a852', (colour) =>
    [[-5, -2], [-5, -5], [-5, -8], [5, 0], [5, -3]].flatMap(([x, y]) => [
      oval(x, y + 1.4, 6, 3.2, shade(colour, -0.2)),
      oval(x, y, 6, 3.2, shade(colour, 0.2)),
    ]),
  ),
  gem: item(TEAL, (colour) => [
    form('-9,-11 -5,-16 5,-16 9,-11 0,0', colour),
    patch('-4,-11 0,-15.5 4,-11 0,-1.5', shade(colour, 0.45)),
    line('-8,-11 8,-11', GLINT, 0.6),
  ]),
  orb: item('#cfd3de', (colour) => [oval(0, -7, 7, 7, colour), dot(-2.4, -9.5, 2, GLINT)]),
  ring: item(YELLOW, (colour, accent = RED) => [
    ...hoop(0, -6, 5.5, colour, 2),
    form('-4,-14 0,-18 4,-14 0,-10', accent),
  ]),
  amulet: item(YELLOW, (colour, accent = TEAL) => [
    ...cord('0,-8 ~-15,-22 0,-22 ~15,-22 0,-8', colour, 0.9),
    oval(0, -5, 5, 5.5, colour),
    dot(0, -5, 2.8, accent),
  ]),
  sword: item(STEEL, (colour, accent = BRASS) => [
    form('-6,-8 8,-22 13,-23 12,-18 -2,-4', colour),
    line('-3,-7 10,-20', GLINT, 0.7),
    ...cord('-5,-5 -10,0', DARK_WOOD, 2.6),
    ...cord('-9,-10 0,-1', accent, 2.2),
  ]),
  dagger: item(STEEL, (colour, accent = DARK_WOOD) => [
    form('-3,-8 10,-18 ~8,-8 0,-4', colour),
    ...cord('-2,-6 -8,-1', accent, 3.2),
  ]),
  axe: item(STEEL, (colour) => [
    ...cord('-8,0 5,-21', WOOD, 2.2),
    form('1,-19 4,-20 13,-19 ~14,-10 6,-7 1,-14', colour),
  ]),
  hammer: item(IRON, (colour) => [
    ...cord('-8,0 3,-15', WOOD, 2.4),
    form('-5,-17 -1,-23 13,-14 9,-8', colour),
  ]),
  spear: item(STEEL, (colour) => [
    ...cord('-11,1 7,-17', WOOD, 1.8),
    form('5,-15 6,-21 14,-24 11,-16', colour),
  ]),
  staff: item(PLUM, (colour) => [
    ...cord('-9,1 6,-18', DARK_WOOD, 2),
    oval(7, -19, 4.4, 4.4, colour),
    dot(5.6, -20.4, 1.3, GLINT),
  ]),
  bow: item(WOOD, (colour) => [
    line('-7,0 5,-23', CREAM, 0.8),
    ...cord('-7,0 ~16,-4 5,-23', colour, 2.2),
  ]),
  shield: item(BLUE, (colour, accent = YELLOW) => [
    form('-10,-19 0,-22 10,-19 ~11,-4 0,1 ~-11,-4 -10,-19', STEEL),
    patch('-8,-17.5 0,-20 8,-17.5 ~8.5,-5.5 0,-1.4 ~-8.5,-5.5 -8,-17.5', colour),
    patch('0,-16 4,-11 0,-6 -4,-11', accent),
  ]),
  helmet: item(STEEL, (colour) => [
    form('-9,0 -9,-10 ~-9,-19 0,-19 ~9,-19 9,-10 9,0 ~0,3 -9,0', colour),
    patch('-7,-11 7,-11 7,-8 1.5,-7 1.5,1 -1.5,1 -1.5,-7 -7,-8', INK),
  ]),
  hat: item('#3d4668', (colour, accent = BRASS) => [
    oval(0, -4, 13, 5, colour),
    form('-7,-5 -6,-14 ~0,-18 6,-14 7,-5 ~0,-1 -7,-5', shade(colour, 0.12)),
    line('-6.4,-6.5 ~0,-3 6.4,-6.5', accent, 1.8),
  ]),
  coat: item('#c9a23f', (colour) => [
    form('-8,1 -7,-12 -10,-6 -14,-9 -8,-20 -3,-21 0,-18 3,-21 8,-20 14,-9 10,-6 7,-12 8,1', colour),
    line('0,-18 0,1', shade(colour, -0.45), 0.8),
    ...[-13, -9, -5].map((y) => dot(2, y, 0.8, INK)),
  ]),
  trousers: item('#55689a', (colour) => [
    form('-7,-20 7,-20 9,1 2,1 0,-11 -2,1 -9,1', colour),
    line('-6.5,-18 6.5,-18', DARK_WOOD, 2),
  ]),
  boots: item(DARK_WOOD, (colour) =>
    pair([
      form('1,-17 8,-17 8,-6 ~14,-5 13,0 1,0', colour),
      line('2,-15 7,-15', shade(colour, 0.4), 2),
    ]),
  ),
  gloves: item(CLAY, (colour) => [
    form('-5,0 -5,-5 -10,-11 ~-9,-14 -5,-10 -5,-17 ~1,-22 7,-16 6,-5 6,0', colour),
    ...[-1, 3].map((x) => line(`${x},-18 ${x},-12`, shade(colour, -0.45), 0.7)),
    line('-4,-2 5,-2', CREAM, 2.4),
  ]),
  belt: item(DARK_WOOD, (colour, accent = BRASS) => [
    ...cord('0,-3 ~-11,-3 -11,-8 ~0,-16 11,-8 ~11,-3 0,-3', colour, 3.4),
    form('-3,-6 3,-6 3,0 -3,0', accent),
  ]),
  potion: item(CORAL, (colour) => [
    form('-2.5,-19 2.5,-19 2.5,-13 ~12,-7 6,0 ~0,2 -6,0 ~-12,-7 -2.5,-13', '#d8ecf2'),
    patch('-7,-7.5 7,-7.5 ~8,-3 5,-0.6 ~0,1 -5,-0.6 ~-8,-3 -7,-7.5', colour),
    form('-2.4,-22 2.4,-22 2,-18 -2,-18', WOOD),
    dot(-3.5, -5, 1.2, GLINT),
  ]),
  mug: item('#aab2bf', (colour) => [
    ...cord('5,-12 ~15,-8 5,-3', colour, 2),
    form('-7,-14 6,-14 6,-1 ~0,3 -7,-1', colour),
    oval(-0.5, -14, 6.5, 3, CREAM),
  ]),
  bread: item('#d9a05b', (colour) => [
    form('-11,-3 ~-11,-13 0,-13 ~11,-13 11,-3 ~0,4 -11,-3', colour),
    ...[-5, 0, 5].map((x) => line(`${x - 1},-6 ${x + 1},-10.5`, CREAM, 1.3)),
  ]),
  biscuit: item('#e0b877', (colour) => [
    oval(0, -5, 9, 6, shade(colour, -0.2)),
    oval(0, -7, 9, 6, colour),
    ...[[-4, -7], [0, -9.5], [4, -7], [0, -4.5]].map(([x, y]) => dot(x, y, 0.8, DARK_WOOD)),
  ]),
  fruit: item(RED, (colour) => [
    form('0,-13 ~-10,-17 -8,-5 ~-5,3 0,0 ~5,3 8,-5 ~10,-17 0,-13', colour),
    line('0,-13 1,-17', DARK_WOOD, 1.3),
    form('1,-16 ~4,-21 8,-18 ~5,-14 1,-16', LEAF),
    dot(-4, -10, 1.5, GLINT),
  ]),
  nut: item('#c98f4a', (colour) => [
    form('-6,-11 6,-11 ~7,-2 0,1 ~-7,-2 -6,-11', colour),
    ...cord('0,-15 2,-19', DARK_WOOD, 1),
    form('-7.5,-10 ~-7,-16 0,-16 ~7,-16 7.5,-10 ~0,-8 -7.5,-10', DARK_WOOD),
  ]),
  meat: item(CLAY, (colour) => [
    ...cord('0,-8 -9,-1', CREAM, 2.6),
    form('-4,-6 ~-4,-20 7,-18 ~15,-11 6,-5 ~0,-3 -4,-6', colour),
  ]),
  scroll: item(CREAM, (colour) => [
    form('-8,-18 8,-18 8,-2 -8,-2', colour),
    ...[-13, -10, -7].map((y) => line(`-5,${y} 5,${y}`, fade(INK, 0.5), 0.8)),
    ...[-18, -2].flatMap((y) => cord(`-9,${y} 9,${y}`, shade(colour, -0.12), 3.2)),
  ]),
  book: item(RED, (colour, accent = BRASS) => [
    form('-7,-17 9,-17 9,1 -7,1', CREAM),
    form('-9,-19 7,-19 7,-2 -9,-2', colour),
    line('-6,-18.5 -6,-2.5', shade(colour, -0.35)),
    patch('0.5,-15 4,-10.5 0.5,-6 -3,-10.5', accent),
  ]),
  lantern: item(IRON, (colour) => [
    ...cord('-4,-18 ~0,-29 4,-18', colour, 1),
    form('-5,-16 5,-16 ~8,-9 5,-3 -5,-3 ~-8,-9 -5,-16', shade(FLAME, 0.3)),
    patch('0,-4 ~-5,-6 0,-13 ~5,-6 0,-4', '#f58a3c'),
    form('-6.5,-15.5 -3,-20 3,-20 6.5,-15.5', colour),
    form('-6,-3.5 6,-3.5 7,0 ~0,2 -7,0', colour),
    { points: ellipse(0, -9, 18), glow: FLAME, faint: true },
  ]),
  candle: item(CREAM, (colour) => [
    oval(0, -1, 7, 3, BRASS),
    form('-2.5,-14 2.5,-14 2.5,-1 -2.5,-1', colour),
    patch('0,-14 ~-5,-16 0,-23 ~5,-16 0,-14', YELLOW),
  ]),
  rope: item(HEMP, (colour) => [
    ...[-3, -6, -9].flatMap((y) => {
      const coil = ellipse(0, y, 9, 4.2);
      return cord([...coil, coil[0]], colour, 2.2);
    }),
    ...cord('7,-6 ~13,-3 11,2', colour, 2.2),
  ]),
  bell: item(BRASS, (colour) => [
    oval(0, -1, 2.4, 2.4, IRON),
    ...hoop(0, -20, 2, colour, 1.2),
    form('-10,-3 ~-6,-6 -6,-13 ~0,-24 6,-13 ~6,-6 10,-3 ~0,0 -10,-3', colour),
    line('-3.5,-8 -3,-14', GLINT, 1.2),
  ]),
  spyglass: item(BRASS, (colour) => [
    ...cord('-10,-2 0,-8', colour, 3),
    ...cord('-2,-7 6,-12', DARK_WOOD, 5),
    ...cord('6,-12 8,-13.2', colour, 6.4),
  ]),
  shell: item('#f2cdb8', (colour) => [
    form('-3,0 -10,-9 ~0,-23 10,-9 3,0', colour),
    ...[-6, -2, 2, 6].map((x) =>
      line(`${x / 4},-1 ${x},${Math.abs(x) / 2 - 15}`, shade(colour, -0.3), 0.7),
    ),
  ]),
  bone: item(CREAM, (colour) => [
    ...[[-9, -4], [-7, -1], [7, -15], [9, -12]].map(([x, y]) => oval(x, y, 2.8, 2.8, colour)),
    ...cord('-6,-4 6,-12', colour, 3),
  ]),
  claw: item(CORAL, (colour) => [
    form('-9,0 ~-11,-18 5,-19 ~0,-15 -1,-9 ~6,-8 11,-13 ~9,2 -9,0', colour),
  ]),
  tail: item('#dba3a0', (colour) => cord('-10,-2 ~-4,-20 1,-9 ~6,2 11,-14', colour, 2)),
  flower: item(CORAL, (colour) => [
    ...cord('0,0 ~2,-7 0,-14', LEAF, 1.2),
    ...[[0, -20], [4, -17], [2.5, -12.5], [-2.5, -12.5], [-4, -17]].map(([x, y]) =>
      oval(x, y, 3, 3, colour),
    ),
    dot(0, -16, 2.2, YELLOW),
  ]),
  crank: item(WOOD, (colour) => cord('-10,-2 -3,-5 0,-16 10,-19', colour, 3)),
};
