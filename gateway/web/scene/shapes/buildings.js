// Houses, for scenery out of doors. The eaves are at the thing's height.
/** @import { Mark, Part, Shape, Vector } from '../types.js' */
import { CLAY, CREAM, DARK_WOOD, fade, FLAME, INK, shade, STONE, TEAL, WHITE } from '../colour.js';
import { dot, form, line, patch, shift } from '../marks.js';
import { box, boxShadow, edged, facet, glow, onFront, onSide, panel } from '../parts.js';
import { TILE } from '../projection.js';
import { range } from '../variety.js';

const STOREY = 36;
const ROOF_COURSES = 6;
const OVERHANG = 3;

const WINDOW = [
  edged(panel(0, -22, 16, 19, WHITE)),
  panel(0, -22, 12.5, 15.5, FLAME),
  panel(0, -17.5, 12.5, 6.5, '#f7b955'),
  line('0,-30 0,-14', DARK_WOOD),
  line('-6,-22 6,-22', DARK_WOOD),
  edged(panel(0, -12, 19, 2.5, STONE)),
];

const DOOR = [
  form('-9,0 -9,-28 ~-9,-37 0,-37 ~9,-37 9,-28 9,0', shade(TEAL, -0.35)),
  patch('-5,-26 ~-5,-33 0,-33 ~5,-33 5,-26', FLAME),
  dot(5, -15, 1.2, FLAME),
];

/** @type {(span: number, height: number, door: boolean) => Mark[]} */
function frontage(span, height, door) {
  const bays = Math.round(span / TILE);
  const boards = range(Math.floor(height / 6)).map((i) =>
    line(`${-span / 2},${-i * 6} ${span / 2},${-i * 6}`, fade(INK, 0.1), 0.6),
  );
  const openings = range(bays * Math.floor(height / STOREY)).flatMap((i) => {
    const x = ((i % bays) + 0.5) * (span / bays) - span / 2;
    return shift(door && i === 0 ? DOOR : WINDOW, [x, -Math.floor(i / bays) * STOREY]);
  });
  return [...boards, panel(0, -2.5, span, 5, fade(INK, 0.3)), ...openings];
}

/** @type {(size: Vector, rise: number, side: number, colour: string) => Part[]} One slope. */
const slope = ([width, depth, eaves], rise, side, colour) =>
  range(ROOF_COURSES).map((course) => {
    const x = width / 2 + OVERHANG / 2;
    const [[topY, topZ], [footY, footZ]] = [course, course + 1].map((step) => [
      (side * (depth / 2 + OVERHANG) * step) / ROOF_COURSES,
      eaves + rise * (1 - step / ROOF_COURSES),
    ]);
    const tone = shade(colour, (side > 0 ? 0 : -0.25) + (course % 2) * 0.06);
    return facet([[-x, topY, topZ], [x, topY, topZ], [x, footY, footZ], [-x, footY, footZ]], tone);
  });

/** @type {(parts: Part[], corners: Vector[]) => Part} They are drawn together, as listed. */
const joined = (parts, corners) => ({
  corners,
  marks: (turn) => parts.flatMap((part) => part.marks(turn)),
});

/** @type {Record<string, Shape>} A house shows its front to the south or the east. */
export const BUILDINGS = {
  house: ({ colour = CREAM, accent = CLAY, width, depth, height }) => {
    const [wide, deep, eaves] = [width - 4, depth - 4, Math.max(height, STOREY + 6)];
    const rise = deep * 0.58;
    const gables = [-wide / 2, wide / 2].map((x) =>
      facet(
        [[x, -deep / 2, eaves], [x, deep / 2, eaves], [x, 0, eaves + rise]],
        shade(colour, -0.24),
      ),
    );
    const [far, near] = [-1, 1].map((side) => slope([wide, deep, eaves], rise, side, accent));
    const chimney = box([wide / 4, 0, eaves + rise - 3], [8, 8, 13], shade(STONE, -0.1));
    return [
      boxShadow(width, depth),
      box([0, 0, 0], [wide, deep, eaves], colour),
      onFront([0, deep / 2, 0], frontage(wide, eaves, true)),
      ...[-wide / 2, wide / 2].map((x) => onSide([x, 0, 0], frontage(deep, eaves, false))),
      joined(
        [...far, ...gables, ...near, chimney],
        [[-wide, -deep, eaves], [wide, deep, eaves + rise]],
      ),
      glow([0, deep / 2 + 1, 20], 36, FLAME),
    ];
  },
};
