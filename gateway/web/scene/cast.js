// Everybody and everything that is drawn in a room, and how each is moving.
/** @import { Portrayal } from './figures.js' */
/** @import { Pose } from './person.js' */
/** @import { Placement } from './placement.js' */
/** @import { Setting } from './setting.js' */
/** @import { Bounds, Figure, Motion, Occurrence } from './types.js' */
/** @import { Point, Sprite, Thing, Vector } from './types.js' */
import { LAYER, spriteBounds } from './depth.js';
import { FRAMES, portray } from './figures.js';
import { imageAt } from './images.js';
import { footprintCentre, isFurniture, placeAll } from './placement.js';
import { boundsOf, overlap, project, SOUTH, STEP, TILE } from './projection.js';
import { Track } from './track.js';
import { WallSpace } from './wall_space.js';

/** The time of one frame of an animation. */
export const FRAME_MS = 125;

const WALK_FRAME_MS = 62.5;
const USUAL_TICK_MS = 500;
const TICK_MS_MIN = 50;
const TICK_MS_MAX = 1100;
/** How much one measurement changes the estimate of the tick. */
const TICK_WEIGHT = 0.4;
/** A step is drawn a little slowly, so that a late tick does not show as a halt. */
const STEP_STRETCH = 1.08;
const BODY_RADIUS = 5;
const ABSENT_ALPHA = 0.45;
const UNSEEN_PHASES = ['cross', 'forward', 'arrival'];

/**
 * @typedef {object} Actor
 * @property {Thing} thing
 * @property {Track} track
 * @property {number} heading
 * @property {boolean} unturned It faces north only by default, and so is drawn facing the viewer.
 * @property {Portrayal} portrayal
 * @property {string} appearance What the portrayal was made from.
 * @property {number} steppedAt
 */

/** @type {(thing: Thing) => number} How far from its foot any of it can be drawn. */
function reachOf({ object: { width = 1, depth = 1, height = 0 } = {} }) {
  return (width + depth) * TILE * 2 + height * STEP;
}

/** @type {(thing: Thing) => number} */
function layerOf(thing) {
  if (thing.kind !== 'item') {
    return LAYER.being;
  }
  if (!isFurniture(thing)) {
    return LAYER.item;
  }
  return thing.object?.height || thing.object?.on_wall ? LAYER.furniture : LAYER.flat;
}

/** @type {(thing: Thing, figure: Figure, place: Vector) => Sprite[]} */
export function spritesOf(thing, { back, front }, [x, y, z]) {
  const { width = 1, depth = 1, on_wall: hung } = thing.object ?? {};
  const whole = isFurniture(thing) && !hung;
  const [across, down] = [width, depth].map((tiles) => (whole ? (tiles * TILE) / 2 : BODY_RADIUS));
  const recess = hung && !thing.at ? BODY_RADIUS : 0;
  const sprite = {
    picture: back,
    origin: project([x, y, z]),
    west: x - across - recess,
    north: y - down - recess,
    east: x + across - recess,
    south: y + down - recess,
    z,
    layer: layerOf(thing),
    thing,
    alpha: thing.link_lost ? ABSENT_ALPHA : 1,
  };
  return front ? [sprite, { ...sprite, picture: front, layer: LAYER.screen }] : [sprite];
}

/** @type {(things: Thing[]) => Bounds[]} Where the furniture is in the picture. */
const obstaclesAmong = (things) =>
  things.flatMap((thing) => {
    if (!thing.at || !isFurniture(thing)) {
      return [];
    }
    const figure = portray(thing, { standing: true })({ heading: thing.at.heading ?? 0 });
    return spritesOf(thing, figure, footprintCentre(thing, thing.at)).map(spriteBounds);
  });

export class Cast {
  /** @type {Map<string, Actor>} */
  actors = new Map();
  /** @type {Map<string, 'walk' | 'roll' | 'jump'>} The moves since the last `update`. */
  #ways = new Map();
  /** @type {Set<string>} Those who are between two teleport pads. */
  #unseen = new Set();
  /** @type {WallSpace | undefined} Chosen once, so that hangings stay put as furniture moves. */
  #walls;
  #tickMs = USUAL_TICK_MS;
  #setting;
  #onImage;

  /**
   * @param {Setting} setting
   * @param {() => void} onImage Called when an image has come, and `update` is due.
   */
  constructor(setting, onImage) {
    this.#setting = setting;
    this.#onImage = onImage;
  }

  /** @type {(motion: Motion, now: number) => void} */
  noteMotion({ moves }, now) {
    let interval = Infinity;
    for (const { id, way = 'walk' } of moves) {
      this.#ways.set(id, way);
      const actor = this.actors.get(id);
      if (actor && way === 'walk') {
        interval = Math.min(interval, now - actor.steppedAt);
        actor.steppedAt = now;
      }
    }
    if (interval > TICK_MS_MIN && interval < Math.min(TICK_MS_MAX, this.#tickMs * 1.9)) {
      this.#tickMs += (interval - this.#tickMs) * TICK_WEIGHT;
    }
  }

  /** @param {Occurrence} occurrence */
  noteOccurrence({ kind, actor = '', key = '' }) {
    if (kind === 'teleport' && UNSEEN_PHASES.includes(key)) {
      this.#unseen.add(actor);
    } else if (kind.startsWith('teleport') && kind !== 'teleport_pad') {
      this.#unseen.delete(actor);
    }
  }

  /** Forgets what only events could tell, since some may have been missed. */
  noteSnapshot() {
    this.#unseen.clear();
  }

  /** @type {(things: Thing[], me: string | undefined, now: number) => void} */
  update(things, me, now) {
    this.#walls ??= new WallSpace(this.#setting, obstaclesAmong(things));
    const placements = new Map([...placeAll(things, me), ...this.#walls.hang(things)]);
    /** @type {Map<string, Actor>} */
    const actors = new Map();
    for (const thing of things) {
      const placement = placements.get(thing.id);
      if (placement) {
        actors.set(thing.id, this.#actorFor(thing, placement, now));
      }
    }
    this.actors = actors;
    this.#ways.clear();
    this.#unseen = new Set([...this.#unseen].filter((id) => actors.has(id)));
  }

  /** @type {(thing: Thing, placement: Placement, now: number) => Actor} */
  #actorFor(thing, { place, heading }, now) {
    const known = this.#unseen.has(thing.id) ? undefined : this.actors.get(thing.id);
    const way = this.#ways.get(thing.id);
    const track = known?.track ?? new Track(place);
    track.headFor(place, now, way && { way, ms: this.#tickMs * STEP_STRETCH });
    const unturned = !way && !heading && known?.unturned !== false && this.#isUnturned(thing);
    return {
      thing,
      track,
      heading: unturned ? SOUTH : heading,
      unturned,
      steppedAt: known?.steppedAt ?? -Infinity,
      ...this.#dress(thing, known),
    };
  }

  /** @param {Thing} thing */
  #isUnturned({ kind, at }) {
    const { entry } = this.#setting.floor;
    const arrived = kind === 'player' ? at?.x === entry.x && at.y === entry.y : kind !== 'item';
    return arrived && (at?.posture ?? 'standing') === 'standing';
  }

  /** @type {(thing: Thing, known?: Actor) => Pick<Actor, 'portrayal' | 'appearance'>} */
  #dress(thing, known) {
    const { name, art, object, outfit, team, at } = thing;
    if (thing === known?.thing && !art?.image) {
      return { appearance: known.appearance, portrayal: known.portrayal };
    }
    const image = art?.image ? imageAt(art.image, this.#onImage) : undefined;
    const turned = object && (at?.heading ?? 0) % SOUTH;
    const appearance = JSON.stringify([name, art, object, outfit, team, turned, Boolean(image)]);
    if (appearance === known?.appearance) {
      return { appearance, portrayal: known.portrayal };
    }
    const standing = Boolean(at) || !this.#setting.material.walls;
    return { appearance, portrayal: portray(thing, { image, standing }) };
  }

  /** @type {(id: string | undefined, now: number) => Point | undefined} Where its foot is drawn. */
  footOf(id, now) {
    const actor = this.actors.get(id ?? '');
    return actor && project(actor.track.placeAt(now));
  }

  /**
   * @param {number} now
   * @param {{ view: Bounds, me?: string, clock: string, still: boolean }} options `still` stops
   *     the looping animations.
   * @returns {{ sprites: Sprite[], moving: boolean, animated: boolean }}
   */
  stage(now, { view, me, clock, still }) {
    const staged = { sprites: /** @type {Sprite[]} */ ([]), moving: false, animated: false };
    for (const { thing, track, heading, portrayal } of this.actors.values()) {
      const place = track.placeAt(now);
      const moving = track.isMoving(now);
      if (
        this.#unseen.has(thing.id) ||
        !overlap(boundsOf([project(place)], reachOf(thing)), view)
      ) {
        staged.moving ||= moving && thing.id === me;
        continue;
      }
      staged.moving ||= moving;
      const walking = moving && track.way === 'walk' && thing.kind !== 'item';
      /** @type {Pose} */
      const pose = walking ? 'walking' : thing.at?.posture ?? 'standing';
      const frame = still ? 0 : Math.floor(now / (walking ? WALK_FRAME_MS : FRAME_MS)) % FRAMES;
      const figure = portrayal({ heading, pose, frame, clock });
      staged.animated ||= figure.animated && !still;
      staged.sprites.push(...spritesOf(thing, figure, place));
    }
    return staged;
  }
}
