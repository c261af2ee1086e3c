// Puts pictures on a canvas. Each is painted once at the present scale, and then copied.
/** @import { Mark, Picture, Point } from './types.js' */
import { fade, shade } from './colour.js';
import { boundsOf } from './projection.js';

export const FONT = 'system-ui, sans-serif';

const STROKE_WIDTH = 0.9;
const LETTER_SIZE = 20;
/** Past this many pixels in bitmaps, they are all dropped and painted again as needed. */
const KEPT_PIXELS_MAX = 16_000_000;
/** A larger picture is painted afresh each time. */
const BITMAP_SIDE_MAX = 1500;

/** @typedef {CanvasRenderingContext2D} Context */

/** @type {(canvas: HTMLCanvasElement) => Context} */
export function contextOf(canvas) {
  const context = canvas.getContext('2d');
  if (!context) {
    throw new Error('The canvas cannot be drawn on in 2D.');
  }
  return context;
}

/** @type {(width: number, height: number) => Context} */
export function blankCanvas(width, height) {
  const canvas = document.createElement('canvas');
  canvas.width = Math.max(1, Math.ceil(width));
  canvas.height = Math.max(1, Math.ceil(height));
  return contextOf(canvas);
}

/** @type {(context: Context, mark: Mark) => string | CanvasGradient | undefined} */
function fillOf(context, { points, fill, round, glow }) {
  if (!glow && !(round && fill)) {
    return fill;
  }
  const { left, top, right, bottom } = boundsOf(points);
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  if (glow) {
    const light = context.createRadialGradient(x, y, 0, x, y, right - x);
    light.addColorStop(0, fade(glow, 0.55));
    light.addColorStop(0.4, fade(glow, 0.2));
    light.addColorStop(1, fade(glow, 0));
    return light;
  }
  const colour = fill ?? '';
  const shading = context.createLinearGradient(left, y, right, y);
  shading.addColorStop(0, shade(colour, 0.06));
  shading.addColorStop(0.45, colour);
  shading.addColorStop(1, shade(colour, -0.24));
  return shading;
}

/** @type {(context: Context, mark: Mark) => void} Text or an image, in its parallelogram. */
function paintInset(context, { points, image, text = '', fill = '' }) {
  const [[x, y], right, , below] = points;
  const height = Math.hypot(below[0] - x, below[1] - y);
  const width = (Math.abs(right[0] - x) / height) * LETTER_SIZE;
  context.save();
  context.transform(right[0] - x, right[1] - y, below[0] - x, below[1] - y, x, y);
  if (image) {
    context.imageSmoothingQuality = 'high';
    context.drawImage(image, 0, 0, 1, 1);
  } else {
    context.scale(1 / width, 1 / LETTER_SIZE);
    context.font = `800 ${LETTER_SIZE}px ${FONT}`;
    context.textAlign = 'center';
    context.textBaseline = 'middle';
    context.fillStyle = fill;
    context.fillText(text, width / 2, LETTER_SIZE * 0.55, width);
  }
  context.restore();
}

/** @type {(context: Context, marks: Mark[]) => void} */
export function paintMarks(context, marks) {
  context.lineJoin = 'round';
  context.lineCap = 'round';
  for (const mark of marks) {
    if (mark.image || mark.text !== undefined) {
      paintInset(context, mark);
      continue;
    }
    context.beginPath();
    mark.points.forEach(([x, y]) => context.lineTo(x, y));
    if (!mark.open) {
      context.closePath();
    }
    const fill = fillOf(context, mark);
    if (fill) {
      context.fillStyle = fill;
      context.fill();
    }
    if (mark.stroke) {
      context.strokeStyle = mark.stroke;
      context.lineWidth = mark.width ?? STROKE_WIDTH;
      context.stroke();
    }
  }
}

/** @type {(marks: Mark[], colour: string) => Mark[]} A border, to go behind the marks. */
export const halo = (marks, colour) =>
  marks
    .filter((mark) => !mark.faint && mark.text === undefined && !mark.image)
    .map(({ points, open, width = 1 }) => ({ points, open, stroke: colour, width: width + 3 }));

export class Stamps {
  /** @type {WeakMap<Picture, { canvas: HTMLCanvasElement, left: number, top: number }>} */
  #bitmaps = new WeakMap();
  #pixels = 0;
  #scale = 1;

  /** @param {number} scale Device pixels to a scene pixel. */
  setScale(scale) {
    if (scale !== this.#scale || this.#pixels > KEPT_PIXELS_MAX) {
      this.#bitmaps = new WeakMap();
      this.#pixels = 0;
      this.#scale = scale;
    }
  }

  /** @type {(context: Context, picture: Picture, at: Point) => void} Takes device pixels. */
  stamp(context, picture, [x, y]) {
    const { bounds } = picture;
    const span = Math.max(bounds.right - bounds.left, bounds.bottom - bounds.top);
    if (span * this.#scale > BITMAP_SIDE_MAX) {
      context.save();
      context.setTransform(this.#scale, 0, 0, this.#scale, x, y);
      paintMarks(context, picture.marks);
      context.restore();
      return;
    }
    const { canvas, left, top } = this.#bitmaps.get(picture) ?? this.#paint(picture);
    context.drawImage(canvas, Math.round(x) + left, Math.round(y) + top);
  }

  /** @param {Picture} picture */
  #paint(picture) {
    const scale = this.#scale;
    const { bounds } = picture;
    const left = Math.floor(bounds.left * scale);
    const top = Math.floor(bounds.top * scale);
    const context = blankCanvas(bounds.right * scale - left, bounds.bottom * scale - top);
    context.setTransform(scale, 0, 0, scale, -left, -top);
    paintMarks(context, picture.marks);
    const bitmap = { canvas: context.canvas, left, top };
    this.#bitmaps.set(picture, bitmap);
    this.#pixels += context.canvas.width * context.canvas.height;
    return bitmap;
  }
}
