// A piece of furniture that is about to be placed.
/** @import { Floor } from './floor.js' */
/** @import { Sprite, Thing, Tile } from './types.js' */
import { spritesOf } from './cast.js';
import { portray } from './figures.js';
import { imageAt } from './images.js';
import { footprintCentre, isFurniture, standsOn } from './placement.js';
import { EAST, HEADINGS, NORTH, SOUTH, STEP } from './projection.js';
import { range } from './variety.js';

const ALPHA = 0.7;

export class Ghost {
  heading;
  #thing;

  /** @param {Thing} thing Carried, or placed and to be moved. */
  constructor(thing) {
    this.#thing = thing;
    this.heading = thing.at ? thing.at.heading ?? NORTH : SOUTH;
  }

  turn() {
    this.heading = (this.heading - (this.heading % EAST) + EAST) % HEADINGS;
  }

  /**
   * @param {Tile} corner The top left of its footprint.
   * @param {Floor} floor
   * @param {Thing[]} things
   * @returns {{ sprites: Sprite[], tiles: Tile[], fits: boolean }} Whether it `fits` goes by the
   *     floor alone: the server has the last word.
   */
  at(corner, floor, things) {
    const { id, art, at: was, object: { width = 1, depth = 1, ...rest } = {} } = this.#thing;
    const turned = (this.heading - (was?.heading ?? 0)) % SOUTH !== 0;
    const [across, down] = turned ? [depth, width] : [width, depth];
    const tiles = range(across * down).map((i) => ({
      x: corner.x + (i % across),
      y: corner.y + Math.floor(i / across),
    }));
    const ground = floor.heightAt(corner.x, corner.y) ?? 0;
    const tops = things
      .filter((other) => other.id !== id && isFurniture(other))
      .filter((other) => tiles.some(({ x, y }) => standsOn(other, x, y)))
      .map((other) => (other.at?.z ?? 0) + (other.object?.height ?? 0));
    const at = { ...corner, z: Math.max(ground / STEP, ...tops), heading: this.heading };
    const thing = {
      ...this.#thing,
      at,
      object: { ...rest, width: across, depth: down, placed: true },
    };
    const image = art?.image ? imageAt(art.image, () => {}) : undefined;
    const figure = portray(thing, { image, standing: true })({ heading: this.heading });
    const sprites = spritesOf(thing, figure, footprintCentre(thing, at));
    const { entry } = floor;
    return {
      sprites: sprites.map((sprite) => ({ ...sprite, thing: undefined, alpha: ALPHA })),
      tiles,
      fits: tiles.every(
        ({ x, y }) => floor.heightAt(x, y) === ground && (x !== entry.x || y !== entry.y),
      ),
    };
  }
}
