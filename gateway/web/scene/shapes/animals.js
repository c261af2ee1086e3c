// Animals and monsters, as flat drawings that stand on 0,0 and look to the right.
/** @import { Mark, Shape } from '../types.js' */
import {
  CORAL,
  CREAM,
  fade,
  FLAME,
  GREEN,
  INK,
  RED,
  shade,
  STEEL,
  STONE,
  TEAL,
  WHITE,
  YELLOW,
} from '../colour.js';
import { cord, dot, form, line, mirror, oval, patch, resize } from '../marks.js';
import { cutout, shadow } from '../parts.js';

const PINK = '#e8a7a7';

/** @type {(usual: string, size: number, draw: (colour: string) => Mark[]) => Shape} */
const animal = (usual, size, draw) => (look) =>
  [shadow(15 * size), cutout([0, 0, 0], resize(draw(look.colour ?? usual), size))];

/** @type {(x: number, y: number) => Mark[]} */
const eye = (x, y) => [dot(x, y, 1.5, INK), dot(x - 0.4, y - 0.5, 0.5, WHITE)];

/** @type {(x: number, y: number) => Mark[]} */
const stare = (x, y) => [oval(x, y, 2.8, 3, WHITE), dot(x + 0.6, y, 1.4, INK)];

/** @type {(colour: string, length: number, width: number) => Mark[]} */
const fourLegs = (colour, length, width) =>
  [-5, 8, -9, 4].flatMap((x, i) =>
    cord(`${x},${-length} ${x},${i < 2 ? -2 : 0}`, shade(colour, i < 2 ? -0.25 : 0), width),
  );

/** @type {(marks: Mark[]) => Mark[]} */
const pair = (marks) => [...marks, ...mirror(marks)];

/** @type {(colour: string) => Mark[]} */
const hound = (colour) => [
  ...cord('-11,-15 ~-18,-17 -18,-24', colour, 3),
  ...fourLegs(colour, 10, 3),
  oval(-1, -13, 12, 6.5, colour),
  form('6,-25 7,-33 12,-26', shade(colour, -0.3)),
  form('4,-20 ~5,-29 14,-26 22,-21 ~21,-16 13,-16 ~6,-13 4,-20', colour),
  dot(21, -21, 1.6, INK),
  ...eye(13, -22.5),
];

/** @type {Record<string, Shape>} */
export const ANIMALS = {
  rat: animal('#8d8583', 0.9, (colour) => [
    ...cord('-10,-4 ~-20,0 -21,-11', PINK, 1.3),
    ...[-5, 5].map((x) => oval(x, -0.5, 3, 1.4, PINK)),
    form('-12,-3 ~-10,-18 3,-13 ~11,-13 18,-5 ~4,2 -12,-3', colour),
    oval(6, -14, 3.4, 3.6, PINK),
    dot(18, -5.4, 1.4, CORAL),
    ...eye(11.5, -8),
  ]),
  cat: animal('#e8964a', 0.9, (colour) => [
    ...cord('-7,-3 ~-20,-4 -15,-19', colour, 3),
    form('-9,0 ~-11,-16 2,-19 ~10,-14 8,0 ~0,2 -9,0', colour),
    patch('1,-14 ~8,-12 5,0 ~0,-2 1,-14', CREAM),
    form('-4,-24 -4,-33 2,-28 6,-28 12,-33 12,-24 ~13,-15 4,-15 ~-5,-15 -4,-24', colour),
    ...[-11, -7].map((y) => line(`-7,${y} -3,${y + 1}`, shade(colour, -0.3), 1.2)),
    ...eye(1, -22.5),
    ...eye(8, -22.5),
    dot(4.5, -19.5, 1, CORAL),
  ]),
  dog: animal('#b98a58', 1, hound),
  wolf: animal('#858c9c', 1.2, hound),
  boar: animal('#86624a', 1.1, (colour) => [
    ...cord('-13,-14 ~-19,-18 -16,-10', colour, 1),
    ...fourLegs(colour, 7, 3.4),
    form('-14,-10 ~-14,-23 2,-23 ~12,-22 19,-12 18,-7 ~0,0 -14,-10', colour),
    form('5,-20 6,-27 11,-19', shade(colour, -0.3)),
    oval(19, -10, 2.4, 3.4, PINK),
    form('12,-7 ~17,-8 16,-14 ~14,-10 11,-10', WHITE),
    ...eye(11, -15.5),
  ]),
  horse: animal('#a06a40', 1.5, (colour) => [
    ...cord('-12,-20 ~-18,-19 -16,-8', shade(colour, -0.5), 3),
    ...fourLegs(colour, 14, 2.4),
    oval(-1, -17, 12.5, 6.5, colour),
    form('3,-20 8,-33 10,-37 12,-33 20,-26 ~19,-22 13,-26 11,-15', colour),
    line('3,-22 8,-33', shade(colour, -0.5), 2.6),
    ...eye(12.5, -30),
  ]),
  bear: animal('#74533a', 1.5, (colour) => [
    ...fourLegs(colour, 8, 5),
    oval(-2, -15, 14, 10, colour),
    ...[7, 15].map((x) => oval(x, -26, 2.6, 2.6, colour)),
    oval(11, -19, 7.5, 7, colour),
    oval(15, -16.5, 4, 3, shade(colour, 0.4)),
    dot(17, -17.5, 1.3, INK),
    ...eye(11.5, -21),
  ]),
  rabbit: animal('#d9cdbd', 0.8, (colour) => [
    oval(-11, -6, 3.4, 3.4, WHITE),
    oval(-2, -7, 9.5, 8, colour),
    ...[4, 9].map((x) => oval(x, -25, 2.3, 7, colour)),
    oval(8, -15, 6.5, 5.5, colour),
    ...eye(10, -16),
  ]),
  bird: animal(WHITE, 0.95, (colour) => [
    ...[-2, 3].flatMap((x) => cord(`${x},-8 ${x},0 ${x + 3},0`, YELLOW, 0.9)),
    form('11,-25 19,-22.5 11,-21', YELLOW),
    form('-16,-16 -2,-18 2,-20 ~1,-29 8,-28 ~14,-26 11,-19 ~12,-6 0,-7 ~-8,-8 -16,-16', colour),
    form('-17,-14 ~-4,-22 5,-16 ~0,-7 -17,-14', shade(colour, -0.32)),
    ...eye(8, -24),
  ]),
  bat: animal('#5d4d75', 1, (colour) => [
    ...pair([
      form('2,-26 ~12,-37 22,-26 ~17,-27 15,-21 ~11,-25 8,-19 ~5,-22 2,-20', shade(colour, -0.15)),
      form('1,-29 4,-35 5,-27', colour),
    ]),
    oval(0, -24, 5.5, 7, colour),
    ...pair([dot(2.2, -26, 1.1, FLAME)]),
  ]),
  crab: animal('#d9694a', 1, (colour) => [
    ...pair([
      ...[0, 3, 6].flatMap((i) =>
        cord(`6,-6 ${16 - i},${i / 2 - 7} ${18 - i},${i / 3 - 1}`, colour, 1.3),
      ),
      ...cord('8,-9 14,-15', colour, 2),
      form('13,-14 ~7,-20 12,-25 14,-19 18,-24 ~22,-16 13,-14', colour),
      ...cord('3.5,-12 3.5,-17', colour, 1),
      ...stare(3.5, -18),
    ]),
    oval(0, -8, 11, 6.5, colour),
    line('-3,-7 ~0,-4.5 3,-7', INK, 0.8),
  ]),
  spider: animal('#4a4358', 1, (colour) => [
    ...pair(
      [0, 4, 8, 12].flatMap((i) =>
        cord(`3,-9 ${17 - i * 0.7},${i * 0.6 - 20} ${22 - i},${i / 3 - 2}`, colour, 1.2),
      ),
    ),
    oval(0, -15, 8, 8, colour),
    oval(0, -7, 5.5, 4.5, shade(colour, 0.12)),
    ...pair([dot(2, -7.5, 1.3, RED)]),
  ]),
  insect: animal('#4f8a6b', 0.9, (colour) => [
    ...[-7, -1, 5].flatMap((x) => cord(`${x},-6 ${x - 2},0`, INK, 0.8)),
    line('12,-10 ~14,-19 19,-18', INK),
    oval(11, -7, 4.5, 4, shade(colour, -0.4)),
    form('-13,-4 ~-12,-18 -1,-17 ~9,-16 9,-4', colour),
    line('-7,-11 ~-5,-14 -1,-14', fade(WHITE, 0.5), 1.4),
    dot(13, -8, 1, WHITE),
  ]),
  snake: animal('#5f9a55', 1, (colour) => [
    ...cord('-18,-5 ~-12,2 -7,-6 ~-2,-13 2,-4 ~13,3 10,-12 ~6,-23 12,-24', colour, 5),
    line('19,-23 24,-22', RED),
    oval(14, -24, 6, 4, colour),
    ...eye(15, -25),
  ]),
  fish: animal('#6fa3c4', 0.9, (colour) => [
    form('-8,-10 -18,-17 -16,-10 -18,-3', shade(colour, -0.2)),
    form('-11,-10 ~4,-25 16,-10 ~4,3 -11,-10', colour),
    line('6,-14 ~3,-10 6,-6', shade(colour, -0.35)),
    ...eye(10, -11),
  ]),
  frog: animal(GREEN, 0.85, (colour) => [
    ...pair([oval(10, -4, 5, 4.5, shade(colour, -0.15))]),
    oval(0, -8, 11, 8.5, colour),
    ...pair(stare(5, -16)),
    line('-6,-9 ~0,-4 6,-9', INK, 0.9),
  ]),
  slime: animal(TEAL, 1, (colour) => [
    form('-15,-1 ~-14,-23 0,-24 ~14,-23 15,-1 ~0,5 -15,-1', colour),
    dot(-6, -17, 2.4, fade(WHITE, 0.45)),
    ...stare(0, -11),
    ...stare(7, -11),
  ]),
  ghost: animal('#dfe8f5', 1.2, (colour) => [
    form(
      '-11,-6 -11,-26 ~-11,-39 0,-39 ~11,-39 11,-26 11,-6 7,-10 4,-5 0,-10 -4,-5 -7,-10',
      fade(colour, 0.88),
    ),
    ...[-1, 6].map((x) => oval(x, -27, 1.8, 2.8, INK)),
    oval(2.5, -20, 1.8, 2, INK),
  ]),
  skeleton: animal(CREAM, 1.15, (colour) => [
    ...pair([...cord('2,-15 4,0 6,0', colour, 1.8), ...cord('3,-28 9,-24 9,-16', colour, 1.6)]),
    ...cord('0,-30 0,-15', colour, 1.8),
    ...[-27, -23, -19].flatMap((y) => cord(`-4.5,${y} 4.5,${y}`, colour, 1.5)),
    form('-4,-31 -4,-34 ~-9,-36 -7,-42 ~0,-50 7,-42 ~9,-36 4,-34 4,-31', colour),
    ...pair([dot(3, -39, 2.1, INK)]),
  ]),
  golem: animal(STONE, 1.4, (colour) => [
    ...pair([
      form('2,-13 9,-13 10,0 2,0', shade(colour, -0.15)),
      form('10,-31 17,-28 19,-11 12,-10', shade(colour, -0.1)),
    ]),
    form('-12,-32 12,-32 9,-11 -9,-11', colour),
    form('-6,-41 6,-41 7,-30 -7,-30', shade(colour, 0.15)),
    ...pair([dot(2.8, -35.5, 1.3, FLAME)]),
    line('-4,-27 0,-22 -2,-16', shade(colour, -0.4), 0.8),
  ]),
  dragon: animal('#c2504a', 1.7, (colour) => [
    form('-8,-13 ~-18,-5 -24,-16 ~-22,2 -6,-5', colour),
    ...fourLegs(colour, 7, 3.4),
    oval(-1, -12, 11.5, 7.5, colour),
    form('2,-16 ~0,-30 -7,-36 ~-9,-28 -19,-26 ~-12,-23 -11,-17', shade(colour, -0.3)),
    form('9,-31 6,-38 13,-32', CREAM),
    form('4,-16 ~7,-22 7,-29 ~11,-35 16,-30 23,-27 ~23,-22 14,-23 ~14,-12 8,-8', colour),
    dot(14, -28.5, 1.3, FLAME),
  ]),
  monster: animal('#8a6bb5', 1.15, (colour) => [
    ...pair([
      form('4,-26 ~11,-29 10,-35 ~15,-27 9,-22', STEEL),
      oval(6, -1.5, 4.5, 2.6, shade(colour, -0.25)),
      ...cord('11,-16 15,-9', colour, 3.4),
    ]),
    form('-12,-6 ~-15,-28 0,-28 ~15,-28 12,-6 ~0,1 -12,-6', colour),
    ...stare(-3, -19),
    ...stare(5, -19),
    patch('-5,-12 7,-12 ~1,-4 -5,-12', INK),
    ...[-3, 3].map((x) => patch(`${x},-12 ${x + 2.4},-12 ${x + 1.2},-9`, WHITE)),
  ]),
};
