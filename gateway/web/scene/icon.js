// Small pictures of things, for lists.
/** @import { Mark, Thing } from './types.js' */
import { portray } from './figures.js';
import { shapeOf } from './guess.js';
import { imageAt } from './images.js';
import { contextOf, paintMarks } from './paint.js';
import { panel } from './parts.js';
import { boundsOf, SOUTH } from './projection.js';
import { ANIMALS } from './shapes/animals.js';
import { PEOPLE } from './wardrobe.js';

const MARGIN = 1.5;
/** Small things are not blown up to fill the icon: it shows at least this many scene pixels. */
const SPAN_MIN = 24;
/** A person's icon stops this far above their feet. */
const WAIST = -17;
const RIGHTWARDS = 2;

/** @type {WeakMap<HTMLCanvasElement, Thing>} */
const shown = new WeakMap();

/** @type {(thing: Thing, shape: string) => Mark[]} */
function marksOf(thing, shape) {
  const heading = Object.hasOwn(ANIMALS, shape) ? RIGHTWARDS : SOUTH;
  const { back, front } = portray(thing, { standing: false })({ heading });
  return [...back.marks, ...(front?.marks ?? [])].filter((mark) => !mark.faint);
}

/**
 * Fills a canvas, at the size that its `width` and `height` give it.
 * @param {HTMLCanvasElement} canvas
 * @param {Thing} thing
 */
export function drawIcon(canvas, thing) {
  shown.set(canvas, thing);
  const redraw = () => drawIcon(canvas, shown.get(canvas) ?? thing);
  const image = thing.art?.image ? imageAt(thing.art.image, redraw) : undefined;
  const shape = shapeOf(thing);
  const marks = image
    ? [{ ...panel(0, 0, image.naturalWidth, image.naturalHeight, ''), image }]
    : marksOf(thing, shape);
  const bounds = boundsOf(
    marks.flatMap((mark) => mark.points),
    MARGIN,
  );
  const { left, top, right } = bounds;
  const bottom = PEOPLE.has(shape) && !image ? WAIST : bounds.bottom;
  const scale = Math.min(
    canvas.width / Math.max(right - left + MARGIN, SPAN_MIN),
    canvas.height / Math.max(bottom - top, SPAN_MIN),
  );
  const context = contextOf(canvas);
  context.resetTransform();
  context.clearRect(0, 0, canvas.width, canvas.height);
  context.translate(canvas.width / 2, canvas.height / 2);
  context.scale(scale, scale);
  context.translate(-(left + right) / 2, -(top + bottom) / 2);
  paintMarks(context, marks);
}
