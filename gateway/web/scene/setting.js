// All of a room that never moves: its tiles, its walls and what surrounds it.
/** @import { Bay } from './walls.js' */
/** @import { Bounds, Mark, Picture, Point, RoomView, Sprite, Thing, Vector } from './types.js' */
import { CREAM, fade, INK, parseColour, RED, shade, WHITE } from './colour.js';
import { LAYER } from './depth.js';
import { Floor } from './floor.js';
import { line, pictureOf } from './marks.js';
import { MATERIALS } from './materials.js';
import { Memo } from './memo.js';
import { edged, onFront, onSide, onTop, panel, rectangle } from './parts.js';
import { boundsOf, project, SOUTH, STEP, TILE, tileCentre, turnTo, UNIT } from './projection.js';
import { chance, range } from './variety.js';
import { bayPicture, baysOf, SLAB, WALL_HEIGHT, WALL_THICKNESS } from './walls.js';

const HALF = TILE / 2;
const VARIANTS = 6;
const PICTURES_KEPT = 2048;
/** How far a floor that is out of doors stands over what surrounds it. */
const BANK = 22;
const HEADROOM = 70;
/** How far a shape may rise over its thing's height. */
const ROOF = 34;
/** Each unit of height makes a tile this much lighter, so that levels can be told apart. */
const LIFT = 0.1;
const LIFT_MAX = 0.3;
const COURSE = UNIT / 2;
const RIPPLES_A_TILE = 0.7;
const RIPPLE_REACH = 9;

const MAT = [
  edged(panel(0, 0, 24, 24, shade(RED, -0.25))),
  { points: panel(0, 0, 18, 18, CREAM).points, stroke: fade(CREAM, 0.7) },
];

/**
 * The side of a tile, hanging from 0,0.
 * @param {number} drop
 * @param {{ colour: string, lip: string, masonry: boolean, wet: boolean }} side
 * @returns {Mark[]}
 */
function cliff(drop, { colour, lip, masonry, wet }) {
  const courses = range(Math.ceil(drop / COURSE)).flatMap((row) => {
    const [top, foot] = [row * COURSE, Math.min(drop, (row + 1) * COURSE)];
    const x = row % 2 ? -6 : 6;
    return [
      line(`-16,${foot} 16,${foot}`, fade(INK, 0.25), 0.7),
      line(`${x},${top} ${x},${foot}`, fade(INK, 0.2), 0.7),
    ];
  });
  const tideline = [
    panel(0, drop - 3, TILE, 6, '#25483f88'),
    line(`-16,${drop} ~-8,${drop + 2} 0,${drop} ~8,${drop + 2} 16,${drop}`, fade(WHITE, 0.5), 1.2),
  ];
  return [
    panel(0, drop / 2, TILE + 0.4, drop, colour),
    ...(masonry ? courses : []),
    panel(0, 1.5, TILE + 0.4, 3, lip),
    ...(wet ? tideline : []),
  ];
}

export class Setting {
  /** @type {Memo<Picture>} */
  #pictures = new Memo(PICTURES_KEPT);

  /**
   * @param {RoomView} room
   * @param {NonNullable<RoomView['floor']>} view
   */
  constructor({ art, things }, view) {
    const shape = art?.shape ?? '';
    this.floor = new Floor(view);
    this.image = art?.image;
    this.material = Object.hasOwn(MATERIALS, shape) ? MATERIALS[shape] : MATERIALS.planks;
    this.colour = parseColour(art?.colour) ?? this.material.colour;
    this.accent = parseColour(art?.accent) ?? this.material.accent;
    this.bays = baysOf(this.floor, this.material.walls === 'panels');
    this.wallHeight = WALL_HEIGHT + Math.max(...this.bays.map((bay) => bay.sill));
    this.base = this.floor.lowest - (this.material.walls ? SLAB : BANK);
    const tiles = this.floor.tiles.map((tile) => ({ tile, sprite: this.#tileSprite(tile) }));
    /** From the back to the front. */
    this.scenery = [...this.#surroundings(), ...tiles.map(({ sprite }) => sprite)];
    /** The tiles that must be drawn again, among the things, because they may hide some. */
    this.ledges = tiles.filter(({ tile }) => this.floor.hides(tile)).map(({ sprite }) => sprite);
    this.bounds = this.#measure(things);
  }

  /** @type {(things: Thing[]) => Bounds} With room for heads, and for what is tall. */
  #measure(things) {
    const ground = this.floor.tiles.flatMap(({ x, y, z }) => [
      tileCentre(x, y, z + HEADROOM),
      ...rectangle(tileCentre(x, y, this.base), TILE, TILE),
    ]);
    /** @type {Vector[]} */
    const tops = this.material.walls
      ? this.bays.flatMap(({ at: [x, y, z] }) => rectangle([x, y, z + this.wallHeight], HALF, HALF))
      : things.flatMap(({ at, object }) =>
          at ? [tileCentre(at.x, at.y, ((at.z ?? 0) + (object?.height ?? 0)) * STEP + ROOF)] : [],
        );
    return boundsOf([...ground, ...tops].map(project), WALL_THICKNESS);
  }

  /** @type {() => { picture: Picture, origin: Point }[]} */
  #surroundings() {
    if (this.material.walls) {
      return this.bays.map((bay) => ({ picture: this.#bayPicture(bay), origin: project(bay.at) }));
    }
    return this.material.water ? this.#ripples() : [];
  }

  /** @type {(bay: Bay) => Picture} */
  #bayPicture(bay) {
    const index = bay.index === 0 ? 0 : 1 + (bay.index % VARIANTS);
    const blocks = this.material.walls === 'blocks';
    return this.#pictures.get([bay.heading, index, bay.last, bay.kind, bay.sill].join(), () =>
      bayPicture({ ...bay, index }, { colour: this.accent, blocks, height: this.wallHeight }),
    );
  }

  #ripples() {
    const { left, top, right, bottom } = this.floor.extent;
    const [across, down] = [right - left + 2 * RIPPLE_REACH, bottom - top + 2 * RIPPLE_REACH];
    const pictures = [0.08, 0.14, 0.22].map((opacity, i) => {
      const wave = `${-6 - i * 3},0 ~-4,2.5 0,0 ~4,2.5 ${6 + i * 3},0`;
      return pictureOf([line(wave, fade(WHITE, opacity), 1.1)]);
    });
    return range(Math.round((across * down * RIPPLES_A_TILE) / 2)).map((i) => {
      const x = left - RIPPLE_REACH + chance(`${i} across`) * across;
      const y = top - RIPPLE_REACH + chance(`${i} down`) * down;
      return {
        picture: pictures[i % pictures.length],
        origin: project(tileCentre(x, y, this.base)),
      };
    });
  }

  /** @type {(tile: { x: number, y: number, z: number }) => Sprite} */
  #tileSprite({ x, y, z }) {
    const { floor } = this;
    const [south, east, north, west] = [[0, 1], [1, 0], [0, -1], [-1, 0]].map(
      ([across, down]) => z - (floor.heightAt(x + across, y + down) ?? this.base),
    );
    const walled = Boolean(this.material.walls);
    const traits = {
      seed: `${Math.floor(chance(`${x},${y}`) * VARIANTS)}`,
      odd: (x + y) % 2 === 1,
      south,
      east,
      height: z - this.base,
      rims: [north > 0, west > 0],
      shadows: [
        north < 0 || (walled && y === floor.extent.top),
        west < 0 || (walled && x === floor.extent.left),
      ],
      entry: walled && x === floor.entry.x && y === floor.entry.y,
    };
    return {
      picture: this.#pictures.get(JSON.stringify(traits), () => this.#tilePicture(traits)),
      origin: project(tileCentre(x, y, z)),
      west: x * TILE,
      north: y * TILE,
      east: (x + 1) * TILE,
      south: (y + 1) * TILE,
      z,
      layer: LAYER.floor,
      tile: { x, y },
    };
  }

  /**
   * @param {{ seed: string, odd: boolean, south: number, east: number, height: number,
   *     rims: boolean[], shadows: boolean[], entry: boolean }} traits `south` and `east` are how
   *     far it stands over those neighbours. The pairs are for its north and west edges.
   */
  #tilePicture({ seed, odd, south, east, height, rims, shadows, entry }) {
    const { pattern, side, water = false } = this.material;
    const lift = Math.min(LIFT_MAX, ((height + this.base - this.floor.lowest) / UNIT) * LIFT);
    const colour = shade(this.colour, lift);
    const gloom = fade(INK, 0.09);
    const top = [
      { ...panel(0, 0, TILE, TILE, colour), stroke: colour, width: 0.6 },
      ...pattern(colour, seed, odd),
      ...(shadows[0] ? [4, 9].map((size) => panel(0, size / 2 - HALF, TILE, size, gloom)) : []),
      ...(shadows[1] ? [4, 9].map((size) => panel(size / 2 - HALF, 0, size, TILE, gloom)) : []),
      ...(rims[0] ? [line('-16,-16 16,-16', shade(colour, -0.45))] : []),
      ...(rims[1] ? [line('-16,-16 -16,16', shade(colour, -0.45))] : []),
      ...(south > 0 ? [line('-16,16 16,16', shade(colour, 0.35))] : []),
      ...(east > 0 ? [line('16,-16 16,16', shade(colour, 0.25))] : []),
      ...(entry ? MAT : []),
    ];
    /** @type {(drop: number, light: number) => Mark[]} */
    const face = (drop, light) =>
      drop > 0
        ? cliff(drop, {
            colour: shade(side ?? this.colour, light),
            lip: shade(colour, light + 0.1),
            masonry: !side,
            wet: water && drop === height,
          })
        : [];
    const parts = [
      onFront([0, HALF, 0], face(south, -0.3)),
      onSide([HALF, 0, 0], face(east, -0.48)),
      onTop(0, top),
    ];
    return pictureOf(parts.flatMap((part) => part.marks(turnTo(SOUTH))));
  }
}

/** @type {(colour: string) => Picture} A frame around a tile. */
export const tileMarker = (colour) =>
  pictureOf([
    {
      points: rectangle([0, 0, 0], TILE - 3, TILE - 3).map(project),
      fill: fade(colour, 0.2),
      stroke: colour,
      width: 1.8,
    },
  ]);
