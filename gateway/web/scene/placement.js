// Where things belong in the picture: on tiles, on seats and in crowds.
/** @import { Spot, Thing, Vector } from './types.js' */
import { EAST, SOUTH, STEP, TILE, tileCentre, turnTo } from './projection.js';
import { SEAT_HEIGHT } from './shapes/furniture.js';

/** @typedef {{ place: Vector, heading: number }} Placement */

/** Where those who share a tile stand, from its middle. */
const CROWD = [[0, 0], [9, -9], [-9, 9], [-9, -9], [9, 9], [0, -10], [-10, 0], [10, 0], [0, 10]];
const LITTER = [[0, 0], [8, -7], [-7, 8], [8, 8], [-8, -8]];
/** From the head of a bed to the middle of one who lies in it. */
const PILLOW_TO_WAIST = 30;

/** @type {(thing: Thing) => boolean} */
export const isFurniture = ({ object }) => Boolean(object?.surface && object.placed);

/** @type {(thing: Thing, at: Spot) => Vector} */
export function footprintCentre({ object }, { x, y, z = 0 }) {
  const { width = 1, depth = 1 } = object ?? {};
  return [(x + width / 2) * TILE, (y + depth / 2) * TILE, z * STEP];
}

/** @type {(thing: Thing, x: number, y: number) => boolean} */
export function standsOn({ at, object }, x, y) {
  const { width = 1, depth = 1 } = object ?? {};
  return Boolean(at && x >= at.x && x < at.x + width && y >= at.y && y < at.y + depth);
}

/** @type {(at: Spot, seats: Thing[]) => Placement | undefined} */
function seated({ x, y, z = 0, heading = 0 }, seats) {
  const seat = seats.filter((one) => standsOn(one, x, y) && (one.at?.z ?? 0) <= z).at(-1);
  if (!seat?.at) {
    return undefined;
  }
  const place = tileCentre(x, y, (seat.at.z ?? 0) * STEP + SEAT_HEIGHT);
  if (seat.object?.surface !== 'lay') {
    return { place, heading };
  }
  const along = (seat.at.heading ?? 0) - ((seat.at.heading ?? 0) % EAST);
  const axis = along % SOUTH === EAST ? 0 : 1;
  const length = ([seat.object.width, seat.object.depth][axis] ?? 1) * TILE;
  const offset = turnTo(along)([0, Math.min(0, PILLOW_TO_WAIST - length / 2), 0]);
  place[axis] = footprintCentre(seat, seat.at)[axis] + offset[axis];
  return { place, heading: along };
}

/**
 * @param {Thing[]} things
 * @param {string | undefined} me Is drawn however full the tile is.
 * @returns {Map<string, Placement>} By id. What is held, hung or lost in a crowd has none.
 */
export function placeAll(things, me) {
  /** @type {Map<string, Placement>} */
  const placements = new Map();
  /** @type {Map<string, number>} */
  const counts = new Map();
  const seats = things.filter(({ object }) => ['sit', 'lay'].includes(object?.surface ?? ''));
  for (const thing of things) {
    const { at, id, kind, holder } = thing;
    if (!at || holder) {
      continue;
    }
    const heading = at.heading ?? 0;
    const resting = at.posture === 'sitting' || at.posture === 'lying';
    const fixed = isFurniture(thing)
      ? { place: footprintCentre(thing, at), heading }
      : resting && seated(at, seats);
    if (fixed) {
      placements.set(id, fixed);
      continue;
    }
    const key = `${at.x},${at.y},${kind === 'item'}`;
    const count = counts.get(key) ?? 0;
    counts.set(key, count + 1);
    const spread = kind === 'item' ? LITTER : CROWD;
    if (count < spread.length || id === me) {
      const [across, down] = spread[Math.min(count, spread.length - 1)];
      const [x, y, z] = tileCentre(at.x, at.y, (at.z ?? 0) * STEP);
      placements.set(id, { place: [x + across, y + down, z], heading });
    }
  }
  return placements;
}
