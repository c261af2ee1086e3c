// The solids that models are made of. A model stands on z = 0, around x = y = 0, and its front
// is towards +y. Each solid is placed by the middle of its foot. Radii are in scene pixels.
/** @import { Mark, Part, Point, Turn, Vector } from './types.js' */
import { fade, INK, outline, shade, WHITE } from './colour.js';
import { cord, dot, ellipse, hull, shift, solid, warp } from './marks.js';
import { project } from './projection.js';

const TOP_LIGHT = 0.1;
const SOUTH_LIGHT = -0.12;
const EAST_LIGHT = -0.3;
const EDGE_LIGHT = fade(WHITE, 0.28);
const SHADOW = fade(INK, 0.16);

/** @type {(turn: Turn, places: Vector[]) => Point[]} */
const seen = (turn, places) => places.map((place) => project(turn(place)));

/** @type {(at: Vector, width: number, depth: number) => Vector[]} Clockwise from above. */
export const rectangle = ([x, y, z], width, depth) => [
  [x - width / 2, y - depth / 2, z],
  [x + width / 2, y - depth / 2, z],
  [x + width / 2, y + depth / 2, z],
  [x - width / 2, y + depth / 2, z],
];

/** @type {(at: Vector, radius: number, height: number) => Vector[]} */
const roundCorners = ([x, y, z], radius, height) => [
  ...rectangle([x, y, z], radius, radius),
  [x, y, z + height],
];

/** @type {(foot: Vector[], top: Vector[], colour: string) => Mark[]} Those that face the viewer. */
function sides(foot, top, colour) {
  return foot.flatMap((corner, i) => {
    const next = (i + 1) % foot.length;
    const eastward = foot[next][1] - corner[1];
    const southward = corner[0] - foot[next][0];
    if (eastward + southward <= 0.01) {
      return [];
    }
    const fill = shade(colour, eastward > southward ? EAST_LIGHT : SOUTH_LIGHT);
    return [{ points: [corner, foot[next], top[next], top[i]].map(project), fill }];
  });
}

/** @type {(at: Vector, size: Vector, colour: string) => Part} */
export function box([x, y, z], [width, depth, height], colour) {
  const foot = rectangle([x, y, z], width, depth);
  const top = rectangle([x, y, z + height], width, depth);
  const corners = [...foot, ...top];
  return {
    corners,
    marks: (turn) => [
      ...sides(foot.map(turn), top.map(turn), colour),
      { points: seen(turn, top), fill: shade(colour, TOP_LIGHT), stroke: EDGE_LIGHT, width: 0.8 },
      { points: hull(seen(turn, corners)), stroke: outline(colour) },
    ],
  };
}

/** @type {(corners: Vector[], colour: string) => Part} An outlined plane, seen from both sides. */
export const facet = (corners, colour) => ({
  corners,
  marks: (turn) => [{ points: seen(turn, corners), fill: colour, stroke: outline(colour) }],
});

/**
 * Something turned on a lathe.
 * @param {Vector} at
 * @param {Point[]} profile Heights and radii, from the bottom up.
 * @param {string} colour
 * @param {string} top
 * @returns {Part}
 */
export function lathe(at, profile, colour, top = shade(colour, TOP_LIGHT)) {
  const rings = profile.map(([z, radius]) => ellipse(0, -z, radius, radius / 2));
  const bands = rings.slice(1).map((ring, i) => hull([...rings[i], ...ring]));
  /** @type {Mark[]} */
  const marks = [
    ...bands.map((points) => ({ points, stroke: outline(colour), width: 1.8 })),
    ...bands.map((points) => ({ points, fill: colour, round: true })),
    { points: rings[rings.length - 1], fill: top, stroke: shade(colour, -0.3), width: 0.6 },
  ];
  const widest = Math.max(...profile.map(([, radius]) => radius));
  return {
    corners: roundCorners(at, widest, profile[profile.length - 1][0]),
    marks: (turn) => shift(marks, project(turn(at))),
  };
}

/** @type {(at: Vector, radius: number, height: number, colour: string, top?: string) => Part} */
export const drum = (at, radius, height, colour, top) =>
  lathe(at, [[0, radius], [height, radius]], colour, top);

/** @type {(at: Vector, marks: Mark[]) => Part} A flat drawing that always faces the viewer. */
export const cutout = (at, marks) => ({
  corners: roundCorners(at, 1, 1),
  marks: (turn) => shift(marks, project(turn(at))),
});

/** @type {(centre: Vector, radius: number, colour: string) => Part} */
export const ball = (centre, radius, colour) =>
  cutout(centre, [
    solid(ellipse(0, 0, radius), colour),
    dot(-radius * 0.32, -radius * 0.36, radius * 0.3, fade(WHITE, 0.35)),
  ]);

/** @type {(path: Vector[], width: number, colour: string) => Part} */
export const rod = (path, width, colour) => ({
  corners: path,
  marks: (turn) => cord(seen(turn, path), colour, width),
});

/** @type {(marks: Mark[], place: (point: Point) => Vector) => Part} */
const decal = (marks, place) => ({
  corners: marks.flatMap((mark) => mark.points.map(place)),
  marks: (turn) => warp(marks, (point) => project(turn(place(point)))),
});

/** @type {(z: number, marks: Mark[]) => Part} A drawing that lies flat, its foot to the front. */
export const onTop = (z, marks) => decal(marks, ([x, y]) => [x, y, z]);

/** @type {(at: Vector, marks: Mark[]) => Part} A drawing on a surface that faces the front. */
export const onFront = ([x, y, z], marks) =>
  decal(marks, ([across, down]) => [x + across, y, z - down]);

/** @type {(at: Vector, marks: Mark[]) => Part} A drawing on a surface that faces +x. */
export const onSide = ([x, y, z], marks) =>
  decal(marks, ([across, down]) => [x, y - across, z - down]);

/** @type {(x: number, y: number, width: number, height: number, fill: string) => Mark} Centred. */
export const panel = (x, y, width, height, fill) => ({
  points: rectangle([x, y, 0], width, height).map(([across, down]) => [across, down]),
  fill,
});

/** @type {(area: Mark, text: string) => Mark} Text in place of a panel, and in its colour. */
export const lettering = (area, text) => ({ ...area, text });

/** @type {(mark: Mark) => Mark} */
export const edged = (mark) => ({ ...mark, stroke: outline(mark.fill ?? INK), width: 0.7 });

/** @type {(centre: Vector, radius: number, colour: string) => Part} */
export const glow = (centre, radius, colour) =>
  cutout(centre, [{ points: ellipse(0, 0, radius), glow: colour, faint: true }]);

/** @type {(radius: number) => Part} */
export const shadow = (radius) => ({
  corners: [[0, 0, -1]],
  marks: () =>
    [1, 0.75].map((size) => ({
      points: ellipse(0, 0, radius * size, (radius * size) / 2),
      fill: SHADOW,
      faint: true,
    })),
});

/** @type {(width: number, depth: number) => Part} */
export const boxShadow = (width, depth) => ({
  corners: [[0, 0, -1]],
  marks: (turn) =>
    [4, 0].map((spread) => ({
      points: seen(turn, rectangle([0, 0, 0], width + spread, depth + spread)),
      fill: SHADOW,
      faint: true,
    })),
});

/** @type {(width: number, depth: number, make: (x: number, y: number) => Part) => Part[]} */
export const atCorners = (width, depth, make) =>
  rectangle([0, 0, 0], width, depth).map(([x, y]) => make(x, y));

/** @type {(part: Part) => Part} */
export const screening = (part) => ({ ...part, screens: true });

/** @type {(parts: Part[], by: Vector) => Part[]} */
export function moved(parts, [east, south, up]) {
  /** @type {Turn} */
  const move = ([x, y, z]) => [x + east, y + south, z + up];
  return parts.map((part) => ({
    ...part,
    corners: part.corners.map(move),
    marks: (turn) => part.marks((place) => turn(move(place))),
  }));
}
