// Draws the room that a client is in, and reports what the player points at. docs/art.md is the
// manual.
/** @import { Client } from '../lib/warren.js' */
/** @import { Overlay } from './stage.js' */
/** @import { Handlers, Point, Thing, Tile } from './types.js' */
import { Camera } from './camera.js';
import { MatchClock } from './clock.js';
import { Gestures } from './gestures.js';
import { Ghost } from './ghost.js';
import { Pacer } from './pacer.js';
import { contextOf } from './paint.js';
import { isGround, pick, pointOfThing, pointOfTile } from './picking.js';
import { standsOn } from './placement.js';
import { clamp, project, tileCentre } from './projection.js';
import { Stage } from './stage.js';

export { drawIcon } from './icon.js';

/** The camera closes most of its distance to the player in this time. */
const FOLLOW_MS = 180;
const FRAME_MS_MAX = 50;
const DENSITY_MAX = 3;

export class Scene {
  #canvas;
  #client;
  #handlers;
  #camera = new Camera();
  #clock = new MatchClock();
  #pacer = new Pacer(() => this.#draw());
  #ending = new AbortController();
  #calm = matchMedia('(prefers-reduced-motion: reduce)');
  /** @type {Stage | undefined} */
  #stage;
  /** What the stage was built from. */
  #stageKey = '';
  #stale = true;
  #drawnAt = 0;
  /** @type {string | undefined} */
  #selected;
  /** @type {Ghost | undefined} */
  #ghost;
  /** @type {Point | undefined} The mouse, on the canvas. */
  #pointer;
  /** @type {Tile | undefined} The keyboard's. */
  #cursor;

  /**
   * @param {HTMLCanvasElement} canvas Its size must come from CSS.
   * @param {Client} client
   * @param {Handlers} handlers
   */
  constructor(canvas, client, handlers = {}) {
    this.#canvas = canvas;
    this.#client = client;
    this.#handlers = handlers;
    this.#followClient();
    this.#followPointers();
    const resizes = new ResizeObserver(() => this.#pacer.wake());
    resizes.observe(canvas);
    this.#ending.signal.addEventListener('abort', () => resizes.disconnect());
    this.#pacer.wake();
  }

  destroy() {
    this.#ending.abort();
    this.#pacer.stop();
  }

  /** @param {string | null} [id] Outlines a thing, or none. */
  select(id) {
    this.#selected = id ?? undefined;
    this.#pacer.wake();
  }

  /** @param {Thing} thing Follows the pointer, and each click calls `onPlace`. */
  startPlacing(thing) {
    this.#refresh();
    this.#ghost = new Ghost(thing);
    this.#pacer.wake();
  }

  turnPlacing() {
    this.#ghost?.turn();
    this.#pacer.wake();
  }

  stopPlacing() {
    this.#ghost = undefined;
    this.#pacer.wake();
  }

  /** @type {(dx: number, dy: number) => Tile | undefined} It starts from the player's tile. */
  moveCursor(dx, dy) {
    const floor = this.#refresh()?.floor;
    if (!floor) {
      return undefined;
    }
    const { x, y } = this.#cursor ?? this.#myTile() ?? floor.entry;
    const { left, top, right, bottom } = floor.extent;
    this.#cursor = { x: clamp(x + dx, left, right - 1), y: clamp(y + dy, top, bottom - 1) };
    this.#pointer = undefined;
    this.#camera.resume();
    this.#pacer.wake();
    return this.#cursor;
  }

  /** Does what a click on the cursor's tile, or on the top thing there, would. */
  activateCursor() {
    const tile = this.#cursor ?? this.#myTile();
    const point = tile && this.pointOfTile(tile.x, tile.y);
    if (point) {
      const click = { secondary: false, clientX: point.x, clientY: point.y };
      this.#activate({ tile, thing: this.#topThing(tile) }, click);
    }
  }

  /** @type {(id: string) => Tile | undefined} Where a click reaches it, in client coordinates. */
  pointOf(id) {
    const stage = this.#arranged();
    const point = stage && pointOfThing(stage.sprites, stage.floor, id);
    return point && this.#toClient(point);
  }

  /** @type {(x: number, y: number) => Tile | undefined} Likewise. */
  pointOfTile(x, y) {
    const stage = this.#arranged();
    const point = stage && pointOfTile(stage.sprites, stage.floor, { x, y });
    return point && this.#toClient(point);
  }

  #followClient() {
    const client = this.#client;
    const unsubscribers = [
      client.on('change', () => this.#invalidate()),
      client.on('snapshot', () => {
        this.#stale = true;
        this.#refresh()?.cast.noteSnapshot();
      }),
      client.on('motion', (motion) => {
        this.#stage?.cast.noteMotion(motion, performance.now());
        if (motion.moves.some(({ id }) => id === client.state.me)) {
          this.#camera.resume();
        }
      }),
      client.on('occurrence', (occurrence) => {
        this.#stage?.effects.noteOccurrence(occurrence, performance.now());
        this.#stage?.cast.noteOccurrence(occurrence);
        this.#clock.set(client.state.room?.game, performance.now());
      }),
      client.on('said', (speech) => this.#stage?.bubbles.add(speech, false, performance.now())),
      client.on('emoted', (speech) => this.#stage?.bubbles.add(speech, true, performance.now())),
      client.on('event', () => this.#pacer.wake()),
    ];
    this.#ending.signal.addEventListener('abort', () => unsubscribers.forEach((off) => off()));
  }

  #followPointers() {
    const { signal } = this.#ending;
    /** @type {(point: Point | undefined) => void} */
    const hover = (point) => {
      this.#pointer = point;
      this.#cursor = undefined;
      this.#pacer.wake();
    };
    const gestures = {
      hover,
      click: this.#click.bind(this),
      /** @type {(by: Point) => void} */
      pan: (by) => {
        this.#camera.pan(by);
        hover(undefined);
      },
      /** @type {(factor: number, about: Point) => void} */
      zoom: (factor, about) => {
        this.#camera.zoomBy(factor, about);
        this.#pacer.wake();
      },
    };
    new Gestures(this.#canvas, gestures, signal);
    this.#canvas.addEventListener('blur', () => hover(this.#pointer), { signal });
    window.addEventListener('resize', () => this.#pacer.wake(), { signal });
  }

  #invalidate() {
    this.#stale = true;
    this.#pacer.wake();
  }

  #myTile() {
    const { things, me } = this.#client.state;
    return things.get(me ?? '')?.at;
  }

  /** @type {(tile: Tile) => Thing | undefined} Other than the player. */
  #topThing({ x, y }) {
    return this.#stage?.sprites
      .map((sprite) => sprite.thing)
      .filter((thing) => thing && thing.id !== this.#client.state.me && standsOn(thing, x, y))
      .at(-1);
  }

  /** @type {(point: Point) => Tile} */
  #toClient(point) {
    const { left, top } = this.#canvas.getBoundingClientRect();
    const [x, y] = this.#camera.toCanvas(point);
    return { x: left + x, y: top + y };
  }

  /** @type {(point: Point, secondary: boolean) => void} */
  #click(point, secondary) {
    const stage = this.#arranged();
    if (stage) {
      const { left, top } = this.#canvas.getBoundingClientRect();
      const picked = pick(stage.sprites, stage.floor, this.#camera.toScene(point));
      this.#activate(picked, { secondary, clientX: left + point[0], clientY: top + point[1] });
    }
  }

  /**
   * @param {{ thing?: Thing, tile?: Tile }} picked
   * @param {{ secondary: boolean, clientX: number, clientY: number }} click
   */
  #activate({ thing, tile }, click) {
    if (this.#ghost && click.secondary) {
      this.turnPlacing();
    } else if (this.#ghost) {
      if (tile) {
        this.#handlers.onPlace?.(tile.x, tile.y, this.#ghost.heading);
      }
    } else if (thing && (click.secondary || !isGround(thing))) {
      this.#handlers.onThing?.(thing, click);
    } else if (tile && !click.secondary) {
      this.#handlers.onTile?.(tile.x, tile.y);
    }
  }

  /** Brings the stage up to date with the client's state. */
  #refresh() {
    if (!this.#stale) {
      return this.#stage;
    }
    this.#stale = false;
    const now = performance.now();
    const { room, things, me } = this.#client.state;
    const key = JSON.stringify([room?.id, room?.floor, room?.art]);
    if (key !== this.#stageKey) {
      this.#stageKey = key;
      this.#stage = room?.floor && new Stage(room, room.floor, () => this.#invalidate());
      this.#cursor = undefined;
      this.#drawnAt = 0;
      if (this.#stage) {
        this.#camera.enter(this.#stage.setting.bounds, [0, 0]);
      }
    }
    this.#clock.set(room?.game, now);
    this.#stage?.cast.update([...things.values()], me ?? undefined, now);
    return this.#stage;
  }

  /** @type {(stage: Stage, now: number) => boolean} Whether the camera has further to go. */
  #aim(stage, now) {
    const camera = this.#camera;
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    const jump = !this.#drawnAt || width !== camera.width || height !== camera.height;
    Object.assign(camera, { width, height, density: Math.min(devicePixelRatio, DENSITY_MAX) });
    const { x, y } = this.#cursor ?? stage.floor.entry;
    const tile = project(tileCentre(x, y, stage.floor.heightAt(x, y) ?? 0));
    const player = stage.cast.footOf(this.#client.state.me ?? undefined, now);
    const share = Math.min(now - this.#drawnAt, FRAME_MS_MAX) / FOLLOW_MS;
    return camera.follow(
      this.#cursor ? tile : player ?? tile,
      jump || this.#calm.matches ? 1 : share,
    );
  }

  /** @type {(stage: Stage, now: number) => Overlay} */
  #overlay(stage, now) {
    const point = this.#pointer && this.#camera.toScene(this.#pointer);
    const { thing, tile } = point
      ? pick(stage.sprites, stage.floor, point)
      : { tile: this.#cursor, thing: this.#cursor && this.#topThing(this.#cursor) };
    const pointed = thing && !this.#ghost && !isGround(thing) ? thing.id : undefined;
    return {
      me: this.#client.state.me ?? undefined,
      selected: this.#selected,
      pointed,
      cursor: point && pointed ? undefined : tile,
      ghost: this.#ghost,
      toner: this.#client.state.room?.colour,
      clock: this.#clock.read(now).text,
      still: this.#calm.matches,
    };
  }

  /** The stage as it would be drawn now, which may be before the next frame. */
  #arranged() {
    const stage = this.#refresh();
    if (stage) {
      const now = performance.now();
      this.#aim(stage, now);
      stage.arrange(this.#camera, this.#overlay(stage, now), now);
    }
    return stage;
  }

  /** @returns {number} The milliseconds until the next frame is due. */
  #draw() {
    const stage = this.#refresh();
    const canvas = this.#canvas;
    const context = contextOf(canvas);
    if (!stage || canvas.clientWidth === 0 || canvas.clientHeight === 0) {
      context.resetTransform();
      context.clearRect(0, 0, canvas.width, canvas.height);
      return Infinity;
    }
    const now = performance.now();
    const camera = this.#camera;
    const panning = this.#aim(stage, now);
    this.#drawnAt = now;
    const [width, height] = [camera.width, camera.height].map((size) =>
      Math.round(size * camera.density),
    );
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
    }
    const overlay = this.#overlay(stage, now);
    const restMs = stage.arrange(camera, overlay, now);
    stage.paint(context, camera, overlay, now);
    canvas.style.cursor = overlay.pointed ? 'pointer' : '';
    return panning ? 0 : Math.min(restMs, this.#clock.read(now).restMs);
  }
}
