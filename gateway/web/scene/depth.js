// What is drawn before what. No single number orders things of several sizes, so each pair that
// meets on the screen is compared, and the order follows from those pairs.
/** @import { Bounds, Sprite } from './types.js' */
import { overlap, shiftBounds, UNIT } from './projection.js';

/** Of sprites on the same ground and at the same height, the lower layer is drawn first. */
export const LAYER = { floor: 0, flat: 1, marker: 2, furniture: 3, item: 4, being: 5, screen: 6 };

const CELL = 64;
const CELLS_ACROSS = 4096;
/** What is this far above somebody's feet is over their head. */
const HEADROOM = 2 * UNIT;

/**
 * Orders items so that each follows those behind it. A ring of them is broken where it is met.
 * @template T
 * @param {T[]} items
 * @param {number[][]} behind For each item, the indices of those that it covers.
 * @returns {T[]}
 */
export function backToFront(items, behind) {
  const met = new Uint8Array(items.length);
  const ordered = [];
  for (let first = 0; first < items.length; first++) {
    const path = met[first] ? [] : [first];
    while (path.length > 0) {
      const last = path[path.length - 1];
      met[last] = 1;
      const next = behind[last].pop();
      if (next === undefined) {
        ordered.push(items[last]);
        path.pop();
      } else if (!met[next]) {
        path.push(next);
      }
    }
  }
  return ordered;
}

/** @type {(sprite: Sprite) => number} */
function level(sprite) {
  if (sprite.layer === LAYER.floor) {
    return -Infinity;
  }
  return sprite.layer >= LAYER.being ? sprite.z + HEADROOM - 1 : sprite.z;
}

/** @type {(a: Sprite, b: Sprite) => number} Negative if a is behind, and 0 if neither is. */
function compare(a, b) {
  const aBehind = a.east <= b.west || a.south <= b.north;
  const bBehind = b.east <= a.west || b.south <= a.north;
  if (aBehind || bBehind) {
    return Number(bBehind) - Number(aBehind);
  }
  const enclosed = Math.min(a.layer, b.layer) >= LAYER.being;
  if (enclosed && Math.abs(a.z - b.z) < HEADROOM) {
    return a.layer - b.layer || a.origin[1] - b.origin[1];
  }
  return level(a) - level(b) || a.layer - b.layer;
}

/** @type {(sprite: Sprite) => Bounds} */
export const spriteBounds = (sprite) => shiftBounds(sprite.picture.bounds, sprite.origin);

/** @type {(bounds: Bounds) => number[]} */
function cellsOf({ left, top, right, bottom }) {
  const cells = [];
  for (let row = Math.floor(top / CELL); row * CELL <= bottom; row++) {
    for (let column = Math.floor(left / CELL); column * CELL <= right; column++) {
      cells.push(row * CELLS_ACROSS + column);
    }
  }
  return cells;
}

/** @type {(sprites: Sprite[]) => Sprite[]} From the back to the front. */
export function sortSprites(sprites) {
  const bounds = sprites.map(spriteBounds);
  /** @type {number[][]} */
  const behind = sprites.map(() => []);
  /** @type {Map<number, number[]>} */
  const cells = new Map();
  const lastCompared = new Int32Array(sprites.length).fill(-1);
  sprites.forEach((sprite, index) => {
    for (const cell of cellsOf(bounds[index])) {
      const others = cells.get(cell) ?? [];
      for (const other of others) {
        if (lastCompared[other] !== index && overlap(bounds[index], bounds[other])) {
          const order = compare(sprite, sprites[other]);
          if (order < 0) {
            behind[other].push(index);
          } else if (order > 0) {
            behind[index].push(other);
          }
        }
        lastCompared[other] = index;
      }
      others.push(index);
      cells.set(cell, others);
    }
  });
  return backToFront(sprites, behind);
}
