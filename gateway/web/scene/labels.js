// Names and health bars. Like speech, they keep their size at any zoom, and are in CSS pixels.
/** @import { Bounds, Point, Thing } from './types.js' */
import { CORAL, fade, LANTERN, NIGHT, shade, TEAL, TEAM_COLOURS, WHITE } from './colour.js';
import { FONT } from './paint.js';
import { clamp, overlap } from './projection.js';

export const TAG_HEIGHT = 16;

const TAG_PADDING = 6;
const TAG_WIDTH_MAX = 240;
const TAGS_MAX = 60;
/** How many rows a tag may rise to get clear of others, before it is left out. */
const RISES_MAX = 2;
const BAR_WIDTH = 30;
const BAR_HEIGHT = 4;
const LOW_HEALTH = 0.35;

/** @typedef {{ thing: Thing, top: Point, mine: boolean, pointed: boolean }} Label */

/** @type {(pen: CanvasRenderingContext2D, box: Bounds, radius: number, fill: string) => void} */
export function fillRounded(context, { left, top, right, bottom }, radius, fill) {
  context.beginPath();
  context.roundRect(left, top, right - left, bottom - top, radius);
  context.fillStyle = fill;
  context.fill();
}

/** @type {(context: CanvasRenderingContext2D, share: number, at: Point) => void} */
function paintHealth(context, share, [x, y]) {
  const bar = { left: x - BAR_WIDTH / 2, top: y, right: x + BAR_WIDTH / 2, bottom: y + BAR_HEIGHT };
  fillRounded(context, bar, 2, NIGHT);
  const right = bar.left + BAR_WIDTH * share;
  fillRounded(context, { ...bar, right }, 2, share < LOW_HEALTH ? CORAL : TEAL);
}

/** @type {(label: Label) => string} */
function wordsOf({ thing: { name, quantity = 1, object }, pointed }) {
  const counted = quantity > 1 ? `${name} ×${quantity}` : name;
  return pointed && object?.state ? `${counted} · ${object.state}` : counted;
}

/** @type {(label: Label) => string} */
function inkOf({ thing, mine }) {
  if (thing.team) {
    return shade(TEAM_COLOURS[thing.team] ?? WHITE, 0.35);
  }
  return mine ? LANTERN : thing.kind === 'npc' ? shade(TEAL, 0.4) : WHITE;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Label[]} labels
 * @param {number} width
 * @returns {Bounds[]} Where the tags are.
 */
export function paintLabels(context, labels, width) {
  /** @type {(label: Label) => number} */
  const rank = ({ mine, pointed }) => 2 * Number(pointed) + Number(mine);
  /** @type {Bounds[]} */
  const taken = [];
  context.font = `600 11px ${FONT}`;
  context.textAlign = 'center';
  context.textBaseline = 'middle';
  for (const label of [...labels].sort((a, b) => rank(b) - rank(a)).slice(0, TAGS_MAX)) {
    const { hp = 1, hp_max: most = 1 } = label.thing.vitals ?? {};
    if (hp < most) {
      paintHealth(context, hp / most, [label.top[0], label.top[1] - 1]);
    }
    const words = wordsOf(label);
    const half = Math.min(context.measureText(words).width, TAG_WIDTH_MAX) / 2 + TAG_PADDING;
    const x = clamp(label.top[0], half, width - half);
    for (let rise = 0; rise <= RISES_MAX; rise++) {
      const bottom = Math.max(TAG_HEIGHT, label.top[1] - 2 - rise * (TAG_HEIGHT + 1));
      const box = { left: x - half, top: bottom - TAG_HEIGHT, right: x + half, bottom };
      if (!taken.some((other) => overlap(box, other))) {
        taken.push(box);
        fillRounded(context, box, TAG_HEIGHT / 2, fade(NIGHT, label.pointed ? 0.92 : 0.68));
        context.fillStyle = inkOf(label);
        context.fillText(words, x, bottom - TAG_HEIGHT / 2 + 0.5, TAG_WIDTH_MAX);
        break;
      }
    }
  }
  return taken;
}
