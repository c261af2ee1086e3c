// Where something is drawn, between the places that the server gives it.
/** @import { Vector } from './types.js' */
import { clamp, TILE } from './projection.js';

const JUMP_HEIGHT = 44;
/** A change of place that no motion explains is glided over if it is this near, and this fast. */
const GLIDE_REACH = 1.5 * TILE;
const GLIDE_MS = 160;
/** A walker who is further behind than this is put where they belong. */
const STEP_REACH = 3.5 * TILE;

export class Track {
  /** @type {'walk' | 'roll' | 'jump' | 'glide'} */
  way = 'glide';
  #from;
  #to;
  #start = 0;
  #end = 0;

  /** @param {Vector} place */
  constructor(place) {
    this.#from = place;
    this.#to = place;
  }

  /** @type {(now: number) => boolean} */
  isMoving(now) {
    return now < this.#end;
  }

  /** @type {(now: number) => Vector} */
  placeAt(now) {
    if (!this.isMoving(now)) {
      return this.#to;
    }
    const share = clamp((now - this.#start) / (this.#end - this.#start), 0, 1);
    const [x, y, z] = this.#from.map((from, axis) => from + (this.#to[axis] - from) * share);
    return [x, y, this.way === 'jump' ? z + 4 * JUMP_HEIGHT * share * (1 - share) : z];
  }

  /**
   * Sets off from wherever it is now drawn. Being told the same place again changes nothing.
   * @param {Vector} to
   * @param {number} now
   * @param {{ way: 'walk' | 'roll' | 'jump', ms: number }} [motion]
   */
  headFor(to, now, motion) {
    if (to.every((value, axis) => value === this.#to[axis])) {
      return;
    }
    const from = this.placeAt(now);
    const distance = Math.hypot(to[0] - from[0], to[1] - from[1]);
    const reach = motion ? STEP_REACH : GLIDE_REACH;
    const near = distance <= reach || motion?.way === 'jump';
    const unfinished = !motion && this.isMoving(now);
    this.way = motion?.way ?? (unfinished ? this.way : 'glide');
    this.#end = near ? Math.max(unfinished ? this.#end : 0, now + (motion?.ms ?? GLIDE_MS)) : now;
    this.#from = from;
    this.#to = to;
    this.#start = now;
  }
}
