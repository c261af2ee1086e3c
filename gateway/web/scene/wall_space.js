// Where things hang. The server gives them no place, so the clearest stretches of wall are used.
/** @import { Placement } from './placement.js' */
/** @import { Setting } from './setting.js' */
/** @import { Bounds, Thing } from './types.js' */
/** @import { Bay } from './walls.js' */
import { shapeOf } from './guess.js';
import { boundsOf, overlap, project, turnTo } from './projection.js';

const EYE_LEVEL = 46;
const KNEE_LEVEL = 8;
/** The middle of a hanging is this far over its foot, and should be clear by this much. */
const MIDDLE = 14;
const CLEARANCE = 3;
/** With wall to spare, hangings are set up to this many bays apart. */
const SPACING_MAX = 3;
const NOTES_ACROSS = 2;
const NOTES_IN_BAY = 6;
const NOTE_PITCH = 14;
const TOP_NOTE = 20;

/** @typedef {{ bay: Bay, z: number }} Space */

/** @type {(space: Space, across?: number, up?: number) => Placement} */
function placeIn({ bay: { at, heading, sill }, z }, across = 0, up = 0) {
  const [east, south] = turnTo(heading)([across, 0, 0]);
  return { place: [at[0] + east, at[1] + south, at[2] + sill + z + up], heading };
}

export class WallSpace {
  /** @type {Space[]} The best first. */
  #spaces;
  #clearCount;

  /**
   * @param {Setting} setting
   * @param {Bounds[]} obstacles Where the room's furniture is in the picture.
   */
  constructor({ bays, material }, obstacles) {
    const z = material.walls ? EYE_LEVEL : 0;
    const usable = bays.filter((bay) => (material.walls ? bay.kind === 'plain' : bay.floored));
    const plain = usable.map((bay) => ({ bay, z }));
    const clear = plain.filter((space) => {
      const middle = boundsOf([project(placeIn(space, 0, MIDDLE).place)], CLEARANCE);
      return !obstacles.some((obstacle) => overlap(obstacle, middle));
    });
    const low = bays.filter((bay) => bay.kind !== 'door').map((bay) => ({ bay, z: KNEE_LEVEL }));
    this.#clearCount = clear.length;
    this.#spaces = [...new Set([...clear, ...plain]), ...(material.walls ? low : [])];
  }

  /** @type {(things: Thing[]) => [string, Placement][]} Past the last space, they overlap. */
  hang(things) {
    const hung = things.filter(({ at, holder, object }) => !at && !holder && object?.on_wall);
    const notes = hung.filter((thing) => shapeOf(thing) === 'note');
    const others = hung.filter((thing) => shapeOf(thing) !== 'note');
    const needed = others.length + Math.ceil(notes.length / NOTES_IN_BAY);
    const spacing = Math.max(1, Math.min(SPACING_MAX, Math.floor(this.#clearCount / needed)));
    /** @type {(index: number) => Space} */
    const space = (index) => this.#spaces[(index * spacing) % this.#spaces.length];
    const placements = [
      ...others.map((_, i) => placeIn(space(i))),
      ...notes.map((_, i) => {
        const across = ((i % NOTES_ACROSS) - 0.5) * NOTE_PITCH;
        const up = TOP_NOTE - Math.floor((i % NOTES_IN_BAY) / NOTES_ACROSS) * NOTE_PITCH;
        return placeIn(space(others.length + Math.floor(i / NOTES_IN_BAY)), across, up);
      }),
    ];
    return [...others, ...notes].map(({ id }, i) => [id, placements[i]]);
  }
}
