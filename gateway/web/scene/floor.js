// A room's tiles and their heights.
/** @import { Bounds, Point, Spot, Tile } from './types.js' */
import { TILE, tileAt, UNIT } from './projection.js';

const HEIGHT_DIGITS = 33;

export class Floor {
  /** @param {{ rows: string[], entry: Spot }} view */
  constructor({ rows, entry }) {
    this.entry = entry;
    this.rows = rows.map((row) => [...row].map((digit) => parseInt(digit, HEIGHT_DIGITS) * UNIT));
    /** In reading order, which is also an order from the back to the front. */
    this.tiles = this.rows
      .flatMap((row, y) => row.map((z, x) => ({ x, y, z })))
      .filter((tile) => !Number.isNaN(tile.z));
    /** The heights that there are, from the highest down. */
    this.levels = [...new Set(this.tiles.map((tile) => tile.z))].sort((a, b) => b - a);
    this.highest = this.levels[0] ?? 0;
    this.lowest = this.levels[this.levels.length - 1] ?? 0;
    /** @type {Bounds} The tiles' rectangle. Its right and bottom are just outside. */
    this.extent = this.tiles.reduce(
      (extent, { x, y }) => ({
        left: Math.min(extent.left, x),
        top: Math.min(extent.top, y),
        right: Math.max(extent.right, x + 1),
        bottom: Math.max(extent.bottom, y + 1),
      }),
      { left: entry.x, top: entry.y, right: entry.x + 1, bottom: entry.y + 1 },
    );
  }

  /** @type {(x: number, y: number) => number | undefined} */
  heightAt(x, y) {
    const z = this.rows[y]?.[x];
    return Number.isNaN(z) ? undefined : z;
  }

  /** @type {(point: Point) => Tile | undefined} The nearest tile whose top is at a point. */
  tileUnder(point) {
    for (const z of this.levels) {
      const tile = tileAt(point, z);
      if (this.heightAt(tile.x, tile.y) === z) {
        return tile;
      }
    }
    return undefined;
  }

  /** @type {(tile: Tile & { z: number }) => boolean} Whether it can hide what is behind it. */
  hides({ x, y, z }) {
    const reach = Math.ceil((z - this.lowest) / TILE);
    for (let back = 0; back <= reach; back++) {
      const behind = [
        this.heightAt(x - back - 1, y - back),
        this.heightAt(x - back, y - back - 1),
        this.heightAt(x - back - 1, y - back - 1),
      ];
      const drop = Math.max(0, (back - 1) * TILE);
      if (behind.some((other) => other !== undefined && z - other > drop)) {
        return true;
      }
    }
    return false;
  }
}
