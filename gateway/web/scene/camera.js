// Which part of the picture is on the canvas, and how large.
/** @import { Bounds, Point } from './types.js' */
import { clamp, TILE } from './projection.js';

const ZOOM_MIN = 0.4;
const ZOOM_MAX = 4;
const FITTED_MAX = 2.25;
/** A room that would have to be smaller than this to fit is shown in part, at FOLLOWING_ZOOM. */
const FITTED_MIN = 0.55;
const FOLLOWING_ZOOM = 1;
const PADDING = 8;
/** The player may be this share of the view from its middle before the camera follows. */
const LEEWAY = 0.22;
/** With scales in such steps, tiles start on whole pixels and leave no seams. */
const SCALE_STEPS = TILE / 2;

export class Camera {
  /** In CSS pixels. */
  width = 0;
  height = 0;
  /** Device pixels to a CSS pixel. */
  density = 1;
  /** @type {Point} */
  #centre = [0, 0];
  /** @type {Bounds} */
  #room = { left: 0, top: 0, right: 1, bottom: 1 };
  /** @type {number | undefined} The player's choice. */
  #zoom;
  #following = true;

  /** Device pixels to a scene pixel. */
  get scale() {
    const steps = Math.floor((this.#zoom ?? this.#fittingZoom()) * this.density * SCALE_STEPS);
    return Math.max(1, steps) / SCALE_STEPS;
  }

  /** @returns {Point} Where the scene's 0,0 is, in whole device pixels. */
  get offset() {
    const { scale, density } = this;
    return [
      Math.round((this.width * density) / 2 - this.#centre[0] * scale),
      Math.round((this.height * density) / 2 - this.#centre[1] * scale),
    ];
  }

  /** @returns {Bounds} */
  get view() {
    const [left, top] = this.toScene([0, 0]);
    const [right, bottom] = this.toScene([this.width, this.height]);
    return { left, top, right, bottom };
  }

  #fittingZoom() {
    const { left, top, right, bottom } = this.#room;
    const across = (this.width - 2 * PADDING) / (right - left);
    const down = (this.height - 2 * PADDING) / (bottom - top);
    const zoom = Math.min(across, down, FITTED_MAX);
    return zoom < FITTED_MIN ? FOLLOWING_ZOOM : zoom;
  }

  /** @type {(room: Bounds, centre: Point) => void} */
  enter(room, centre) {
    this.#room = room;
    this.#centre = centre;
    this.#zoom = undefined;
    this.#following = true;
  }

  /** @type {(point: Point) => Point} To CSS pixels on the canvas. */
  toCanvas([x, y]) {
    const { scale, offset, density } = this;
    return [(x * scale + offset[0]) / density, (y * scale + offset[1]) / density];
  }

  /** @type {(point: Point) => Point} */
  toScene([x, y]) {
    const { scale, offset, density } = this;
    return [(x * density - offset[0]) / scale, (y * density - offset[1]) / scale];
  }

  /** @type {(by: Point) => void} In CSS pixels. The camera stays there until `resume`. */
  pan([across, down]) {
    const { left, top, right, bottom } = this.#room;
    const zoom = this.scale / this.density;
    this.#following = false;
    this.#centre = [
      clamp(this.#centre[0] - across / zoom, left, right),
      clamp(this.#centre[1] - down / zoom, top, bottom),
    ];
  }

  /** @type {(factor: number, about: Point) => void} What is at `about` stays there. */
  zoomBy(factor, about) {
    const held = this.toScene(about);
    this.#zoom = clamp((this.#zoom ?? this.#fittingZoom()) * factor, ZOOM_MIN, ZOOM_MAX);
    const [x, y] = this.toCanvas(held);
    this.pan([about[0] - x, about[1] - y]);
  }

  resume() {
    this.#following = true;
  }

  /**
   * Moves towards showing all the room or, where that does not fit, the focus.
   * @param {Point} focus
   * @param {number} share How much of the way to go.
   * @returns {boolean} Whether there is further to go.
   */
  follow(focus, share) {
    if (!this.#following) {
      return false;
    }
    const { left, top, right, bottom } = this.#room;
    const zoom = this.scale / this.density;
    const axes = [[left, right, this.width / zoom], [top, bottom, this.height / zoom]];
    const gaps = axes.map(([low, high, span], axis) => {
      const now = this.#centre[axis];
      if (high - low <= span) {
        return (low + high) / 2 - now;
      }
      const near = clamp(now, focus[axis] - span * LEEWAY, focus[axis] + span * LEEWAY);
      return clamp(near, low + span / 2 - TILE, high - span / 2 + TILE) - now;
    });
    const arrived = Math.hypot(...gaps) * (1 - share) < 0.5;
    const part = arrived ? 1 : share;
    this.#centre = [this.#centre[0] + gaps[0] * part, this.#centre[1] + gaps[1] * part];
    return !arrived;
  }
}
