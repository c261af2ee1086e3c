// One room's picture: all that is in it, and how a frame of it is painted.
/** @import { Camera } from './camera.js' */
/** @import { Ghost } from './ghost.js' */
/** @import { Label } from './labels.js' */
/** @import { Picture, Point, RoomView, Sprite, Tile } from './types.js' */
import { Backdrop } from './backdrop.js';
import { Bubbles } from './bubbles.js';
import { Cast, FRAME_MS } from './cast.js';
import { CORAL, LANTERN, TEAL, WHITE } from './colour.js';
import { LAYER, sortSprites, spriteBounds } from './depth.js';
import { Effects } from './effects.js';
import { paintLabels } from './labels.js';
import { pictureOf } from './marks.js';
import { halo, paintMarks, Stamps } from './paint.js';
import { boundsOf, overlap, project, TILE, tileCentre } from './projection.js';
import { Setting, tileMarker } from './setting.js';

const MARKERS = { plain: tileMarker(WHITE), fitting: tileMarker(TEAL), barred: tileMarker(CORAL) };

/**
 * What the player is doing with the picture, and what the room shows besides its things.
 * @typedef {object} Overlay
 * @property {string} [me]
 * @property {string} [selected]
 * @property {string} [pointed] The id of the thing under the pointer or the keyboard's cursor.
 * @property {Tile} [cursor]
 * @property {Ghost} [ghost]
 * @property {string} [toner]
 * @property {string} clock
 * @property {boolean} still
 */

/** @type {WeakMap<Picture, Picture>} */
const halos = new WeakMap();

/** @type {(picture: Picture) => Picture} */
function haloOf(picture) {
  const made = halos.get(picture) ?? pictureOf(halo(picture.marks, LANTERN));
  halos.set(picture, made);
  return made;
}

/** @type {(sprite: Sprite) => Point} The middle of its top, light and shadow aside. */
function topOf({ picture, origin }) {
  const points = picture.marks.flatMap((mark) => (mark.faint ? [] : mark.points));
  const { left, top, right } = boundsOf(points);
  const centred = left < 0 && right > 0;
  return [origin[0] + (centred ? 0 : (left + right) / 2), origin[1] + top - 2];
}

export class Stage {
  bubbles = new Bubbles();
  /** @type {Sprite[]} As last arranged, from the back to the front. */
  sprites = [];
  #stamps = new Stamps();
  #backdrop;

  /**
   * @param {RoomView} room
   * @param {NonNullable<RoomView['floor']>} floor
   * @param {() => void} onImage
   */
  constructor(room, floor, onImage) {
    this.setting = new Setting(room, floor);
    this.floor = this.setting.floor;
    this.cast = new Cast(this.setting, onImage);
    this.effects = new Effects(this.cast, this.floor);
    this.#backdrop = new Backdrop(this.setting, onImage);
  }

  /**
   * Sets `sprites` to what is in view.
   * @param {Camera} camera
   * @param {Overlay} overlay
   * @param {number} now
   * @returns {number} How long until things look different, if nothing happens meanwhile.
   */
  arrange(camera, overlay, now) {
    const { view } = camera;

    const { sprites, moving, animated } = this.cast.stage(now, { ...overlay, view });
    const all = [...this.setting.ledges, ...sprites, ...this.#cursorSprites(overlay)];
    this.sprites = sortSprites(all.filter((sprite) => overlap(spriteBounds(sprite), view)));
    if (moving || this.effects.active) {
      return 0;
    }
    return Math.min(animated ? FRAME_MS - (now % FRAME_MS) : Infinity, this.bubbles.restMs(now));
  }

  /** @type {(overlay: Overlay) => Sprite[]} */
  #cursorSprites({ cursor, ghost }) {
    if (!cursor) {
      return [];
    }
    if (!ghost) {
      return this.#marker(cursor, MARKERS.plain);
    }
    const things = [...this.cast.actors.values()].map((actor) => actor.thing);
    const { sprites, tiles, fits } = ghost.at(cursor, this.floor, things);
    const marker = fits ? MARKERS.fitting : MARKERS.barred;
    return [...tiles.flatMap((tile) => this.#marker(tile, marker)), ...sprites];
  }

  /** @type {(tile: Tile, picture: Picture) => Sprite[]} */
  #marker({ x, y }, picture) {
    const z = this.floor.heightAt(x, y);
    if (z === undefined) {
      return [];
    }
    const [west, north] = [x * TILE, y * TILE];
    const ground = { west, north, east: west + TILE, south: north + TILE };
    return [{ picture, origin: project(tileCentre(x, y, z)), ...ground, z, layer: LAYER.marker }];
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Camera} camera
   * @param {Overlay} overlay
   * @param {number} now
   */
  paint(context, camera, overlay, now) {
    const { scale, offset, density, width } = camera;
    context.resetTransform();
    this.#stamps.setScale(scale);
    this.#backdrop.paint(context, camera, this.#stamps, overlay.toner);
    for (const { picture, origin, thing, layer, alpha = 1 } of this.sprites) {
      /** @type {Point} */
      const at = [origin[0] * scale + offset[0], origin[1] * scale + offset[1]];
      context.globalAlpha = alpha;
      if (
        thing &&
        layer !== LAYER.screen &&
        [overlay.pointed, overlay.selected].includes(thing.id)
      ) {
        this.#paintHalo(context, thing.id, at);
      }
      this.#stamps.stamp(context, picture, at);
    }
    context.globalAlpha = 1;
    context.setTransform(scale, 0, 0, scale, ...offset);
    paintMarks(context, this.effects.marks(now));
    context.setTransform(density, 0, 0, density, 0, 0);
    const labels = this.#labels(camera, overlay);
    const tags = paintLabels(context, labels, width);
    const heads = new Map(labels.map(({ thing, top }) => [thing.id, top]));
    this.bubbles.paint(context, { heads, tags, width }, now);
  }

  /** @type {(context: CanvasRenderingContext2D, id: string, at: Point) => void} */
  #paintHalo(context, id, at) {
    for (const { picture } of this.sprites.filter(({ thing }) => thing?.id === id)) {
      this.#stamps.stamp(context, haloOf(picture), at);
    }
  }

  /** @type {(camera: Camera, overlay: Overlay) => Label[]} */
  #labels(camera, { me, pointed }) {
    /** @type {Map<string, Label>} */
    const labels = new Map();
    for (const sprite of this.sprites) {
      const { thing } = sprite;
      if (thing && (thing.kind !== 'item' || thing.id === pointed)) {
        const top = camera.toCanvas(topOf(sprite));
        if (top[1] < (labels.get(thing.id)?.top[1] ?? Infinity)) {
          labels.set(thing.id, {
            thing,
            top,
            mine: thing.id === me,
            pointed: thing.id === pointed,
          });
        }
      }
    }
    return [...labels.values()];
  }
}
