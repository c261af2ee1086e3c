// Turns the mouse, pens and fingers into clicks, drags and zooms. Points are CSS pixels on the
// canvas.
/** @import { Point } from './types.js' */

const DRAG_DISTANCE = 7;
const LONG_PRESS_MS = 500;
const ZOOM_PER_WHEEL_PIXEL = 0.0015;
const WHEEL_LINE_PIXELS = 30;

/**
 * @typedef {object} Listener
 * @property {(point: Point, secondary: boolean) => void} click
 * @property {(point: Point | undefined) => void} hover
 * @property {(by: Point) => void} pan
 * @property {(factor: number, about: Point) => void} zoom
 */

/** @type {(a: Point, b: Point) => number} */
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

export class Gestures {
  /** @type {Map<number, Point>} */
  #pointers = new Map();
  /** @type {'press' | 'drag' | 'spent'} What the pointers that are down have come to. */
  #stage = 'spent';
  #byTouch = false;
  #timer = 0;
  #canvas;
  #listener;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Listener} listener
   * @param {AbortSignal} signal Ends the listening.
   */
  constructor(canvas, listener, signal) {
    this.#canvas = canvas;
    this.#listener = listener;
    canvas.style.touchAction = 'none';
    canvas.addEventListener('pointerdown', (event) => this.#down(event), { signal });
    canvas.addEventListener('pointermove', (event) => this.#move(event), { signal });
    canvas.addEventListener('pointerup', (event) => this.#up(event), { signal });
    canvas.addEventListener('pointercancel', (event) => this.#cancel(event), { signal });
    canvas.addEventListener('pointerleave', () => listener.hover(undefined), { signal });
    canvas.addEventListener('click', (event) => this.#click(event), { signal });
    canvas.addEventListener('contextmenu', (event) => this.#menu(event), { signal });
    canvas.addEventListener('wheel', (event) => this.#wheel(event), { signal, passive: false });
    signal.addEventListener('abort', () => clearTimeout(this.#timer));
  }

  /** @type {(event: MouseEvent) => Point} */
  #pointOf(event) {
    const { left, top } = this.#canvas.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }

  /** @param {PointerEvent} event */
  #down(event) {
    this.#byTouch = event.pointerType !== 'mouse';
    if (event.button !== 0) {
      return;
    }
    const point = this.#pointOf(event);
    this.#canvas.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, point);
    this.#stage = this.#pointers.size === 1 ? 'press' : 'drag';
    clearTimeout(this.#timer);
    if (this.#byTouch) {
      this.#timer = window.setTimeout(() => this.#longPress(point), LONG_PRESS_MS);
    }
  }

  /** @param {Point} point */
  #longPress(point) {
    if (this.#stage === 'press') {
      this.#stage = 'spent';
      this.#listener.click(point, true);
    }
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const point = this.#pointOf(event);
    const last = this.#pointers.get(event.pointerId);
    if (!last) {
      this.#listener.hover(point);
      return;
    }
    if (this.#stage === 'press' && distance(point, last) > DRAG_DISTANCE) {
      this.#stage = 'drag';
    }
    if (this.#stage !== 'drag') {
      return;
    }
    const other = [...this.#pointers].find(([id]) => id !== event.pointerId)?.[1];
    this.#pointers.set(event.pointerId, point);
    if (other) {
      this.#listener.zoom(distance(point, other) / (distance(last, other) || 1), other);
    } else {
      this.#listener.pan([point[0] - last[0], point[1] - last[1]]);
    }
  }

  /** @param {PointerEvent} event */
  #up(event) {
    clearTimeout(this.#timer);
    this.#pointers.delete(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #cancel(event) {
    this.#up(event);
    this.#stage = 'spent';
  }

  /** @param {MouseEvent} event */
  #click(event) {
    if (this.#stage === 'press') {
      this.#stage = 'spent';
      this.#listener.click(this.#pointOf(event), false);
    }
  }

  /** @param {MouseEvent} event Some browsers send one for a long press too. */
  #menu(event) {
    event.preventDefault();
    if (this.#byTouch) {
      this.#longPress(this.#pointOf(event));
    } else {
      this.#pointers.clear();
      this.#stage = 'spent';
      this.#listener.click(this.#pointOf(event), true);
    }
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === 0 ? 1 : WHEEL_LINE_PIXELS);
    this.#listener.zoom(Math.exp(-pixels * ZOOM_PER_WHEEL_PIXEL), this.#pointOf(event));
  }
}
