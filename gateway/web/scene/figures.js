// From a thing to its pictures. Things that look alike share them.
/** @import { Pose } from './person.js' */
/** @import { Figure, Look, Part, Thing } from './types.js' */
import { DARK_WOOD, GREEN, IRON, parseColour, TEAM_COLOURS } from './colour.js';
import { shapeOf } from './guess.js';
import { imageModel } from './images.js';
import { mirror, pictureOf } from './marks.js';
import { Memo } from './memo.js';
import { renderModel } from './model.js';
import { ball, box, moved } from './parts.js';
import { personPicture } from './person.js';
import { EAST, HEADINGS, project, SOUTH, STEP, TILE, turnTo, UNIT } from './projection.js';
import { ANIMALS } from './shapes/animals.js';
import { DIRECTED, SHAPES } from './shapes/catalogue.js';
import { HANGINGS } from './shapes/hangings.js';
import { dressOf, PEOPLE } from './wardrobe.js';
import { colourByName } from './words.js';

/** The pictures in one loop of an animation. */
export const FRAMES = 8;

const FIGURES_KEPT = 4096;
const STAND_HEIGHT = 20;
/** Shapes that show by themselves whether a toggle is on. Others get a pilot light. */
const SWITCHED = new Set(['lamp', 'lamppost', 'torch', 'fire', 'lever', 'door', 'portcullis']);
const WORDED = new Set(['locker', 'love_lock', 'trophy', 'mannequin']);

/** @type {Memo<Figure>} */
const figures = new Memo(FIGURES_KEPT);

/**
 * @typedef {object} Stance
 * @property {number} heading
 * @property {Pose} [pose]
 * @property {number} [frame]
 * @property {string} [clock] What a timer shows.
 */

/** @typedef {(stance: Stance) => Figure} Portrayal */

/** @type {(thing: Thing, shape: string, heading: number) => Omit<Look, 'phase'>} */
function lookOf({ art, name, object = {} }, shape, heading) {
  const { width = 1, depth = 1, mode = 0, status, behavior } = object;
  const sideways = heading % SOUTH === EAST;
  const written = parseColour(object.colour);
  const own = TEAM_COLOURS[object.team ?? ''] ?? parseColour(art?.colour) ?? colourByName(name);
  const thin = shape === 'stack_helper' ? 0 : UNIT;
  return {
    colour: shape === 'note' ? written ?? own : own,
    accent: shape === 'toner' ? written : parseColour(art?.accent),
    width: (sideways ? depth : width) * TILE,
    depth: (sideways ? width : depth) * TILE,
    height: object.height ? object.height * STEP : thin,
    mode,
    open: status === 'opened' || status === 'consumed' || status === 'broken',
    locked: Boolean(object.locked),
    on: behavior !== 'toggle' || mode > 0,
    text: WORDED.has(shape) ? (object.state ?? '').split(' ')[0] : (object.text ?? '').slice(0, 1),
  };
}

/** @type {(shape: string, heading: number) => number} */
function headingFor(shape, heading) {
  const square = shape === 'roller' ? heading : heading - (heading % EAST);
  if (DIRECTED.has(shape)) {
    return square;
  }
  return square % SOUTH === EAST ? EAST : SOUTH;
}

/** @type {(parts: Part[]) => Part[]} For something meant for a wall, where there is none. */
const onStand = (parts) => [
  box([0, -1.5, 0], [3, 3, STAND_HEIGHT + 12], DARK_WOOD),
  ...moved(parts, [0, 0, STAND_HEIGHT]),
];

/** @type {(thing: Thing) => Parameters<typeof imageModel>[1]} */
function imageUse({ kind, object }) {
  if (kind !== 'item' || !object?.surface) {
    return kind === 'item' ? 'loose' : 'being';
  }
  if (object.on_wall) {
    return 'wall';
  }
  return object.surface === 'walkable' && !object.height ? 'flat' : 'furniture';
}

/** @type {(thing: Thing, shape: string) => Portrayal} */
function portrayPerson(thing, shape) {
  const dress = dressOf(thing, shape);
  const key = JSON.stringify(dress);
  return ({ heading, pose = 'standing', frame = 0 }) => {
    const phase = pose === 'walking' ? frame / FRAMES : 0;
    return figures.get(`${key} ${pose} ${heading} ${phase}`, () => ({
      back: personPicture(dress, { pose, heading, phase }),
      animated: false,
    }));
  };
}

/**
 * @param {Thing} thing
 * @param {{ image?: HTMLImageElement, standing: boolean }} options `standing` is whether it has
 *     to hold itself up, as it is neither on a wall nor an icon.
 * @returns {Portrayal} Good until the thing changes in anything but its place.
 */
export function portray(thing, { image, standing }) {
  const shape = shapeOf(thing);
  if (PEOPLE.has(shape) && !image) {
    return portrayPerson(thing, shape);
  }
  const look = lookOf(thing, shape, thing.at?.heading ?? 0);
  const use = imageUse(thing);
  const stand = standing && (image ? use === 'wall' : Object.hasOwn(HANGINGS, shape));
  const pilot = thing.object?.behavior === 'toggle' && !SWITCHED.has(shape);
  const animal = Object.hasOwn(ANIMALS, shape);
  const key = JSON.stringify([shape, look, image?.src, use, stand, pilot]);

  /** @type {(heading: number, frame: number, text: string) => Figure} */
  function build(heading, frame, text) {
    let animated = false;
    const phase = () => {
      animated = true;
      return frame / FRAMES;
    };
    const model = image
      ? imageModel(image, use, look)
      : SHAPES.get(shape)?.({ ...look, text, phase });
    const parts = [...(stand ? onStand(model ?? []) : model ?? [])];
    if (pilot) {
      parts.push(ball([look.width / 2 - 2, look.depth / 2 - 2, 3], 2.5, look.on ? GREEN : IRON));
    }
    const { back, front } = renderModel(parts, headingFor(shape, heading));
    const leftward = animal && project(turnTo(heading)([0, 1, 0]))[0] < -0.01;
    return { back: leftward ? pictureOf(mirror(back.marks)) : back, front, animated };
  }

  return ({ heading, frame = 0, clock = '0:00' }) => {
    const text = shape === 'timer' ? clock : look.text;
    /** @type {(index: number) => Figure} */
    const at = (index) =>
      figures.get(`${key} ${heading} ${index} ${text}`, () =>
        build(heading % HEADINGS, index, text),
      );
    const first = at(0);
    return first.animated ? at(frame) : first;
  };
}
