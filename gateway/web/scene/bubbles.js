// Speech over the speakers' heads, in CSS pixels. The newest is lowest, and pushes others up.
/** @import { Bounds, Point, Speech } from './types.js' */
import { fade, INK, NIGHT, WHITE } from './colour.js';
import { fillRounded, TAG_HEIGHT } from './labels.js';
import { FONT } from './paint.js';
import { clamp, overlap } from './projection.js';

const BUBBLES_MAX = 12;
const LINES_MAX = 4;
const CHARACTERS_MAX = 240;
const TEXT_WIDTH = 180;
const LINE_HEIGHT = 16;
const PADDING = 8;
const TAIL = 6;
const GAP = 4;
const SHOWN_MS = 5000;
const MS_A_CHARACTER = 45;
const FADE_MS = 500;
const EMOTE_PAPER = '#fbe7b5';

/**
 * Breaks at spaces, and within a word that is too long for a line.
 * @param {string} text
 * @param {(line: string) => boolean} fits
 * @returns {string[]}
 */
export function wrap(text, fits) {
  const lines = [''];
  for (const character of [...text].slice(0, CHARACTERS_MAX)) {
    const line = lines[lines.length - 1];
    if (line === '' || character === ' ' || fits(line + character)) {
      lines[lines.length - 1] += character;
    } else {
      const cut = line.lastIndexOf(' ') + 1 || line.length;
      lines.splice(-1, 1, line.slice(0, cut), line.slice(cut) + character);
    }
  }
  const kept = lines.slice(0, LINES_MAX).map((line) => line.trim());
  if (lines.length > LINES_MAX || [...text].length > CHARACTERS_MAX) {
    kept[kept.length - 1] += '…';
  }
  return kept;
}

/**
 * @typedef {object} Bubble
 * @property {string} speaker
 * @property {string} text
 * @property {boolean} emote
 * @property {number} end
 * @property {string[]} [lines]
 */

/** @type {(box: Bounds, taken: Bounds[]) => Bounds} */
function riseClear(box, taken) {
  const blocker = taken.find((other) => overlap(box, other));
  if (!blocker) {
    return box;
  }
  const bottom = blocker.top - TAIL - 1;
  return riseClear({ ...box, top: bottom - (box.bottom - box.top), bottom }, taken);
}

/** @type {(context: CanvasRenderingContext2D, bubble: Bubble, box: Bounds, x: number) => void} */
function paintBubble(context, { lines = [], emote }, box, x) {
  const paper = emote ? EMOTE_PAPER : WHITE;
  const tail = clamp(x, box.left + 2 * TAIL, box.right - 2 * TAIL);
  fillRounded(context, { ...box, bottom: box.bottom + 2 }, PADDING + 1, fade(NIGHT, 0.35));
  fillRounded(context, box, PADDING + 1, paper);
  context.beginPath();
  context.moveTo(tail - TAIL, box.bottom - 1);
  context.lineTo(tail, box.bottom + TAIL);
  context.lineTo(tail + TAIL, box.bottom - 1);
  context.fill();
  context.fillStyle = INK;
  context.save();
  context.beginPath();
  context.rect(box.left, box.top, box.right - box.left, box.bottom - box.top);
  context.clip();
  lines.forEach((line, i) => {
    const y = box.top + (PADDING + 3) / 2 + (i + 0.5) * LINE_HEIGHT;
    context.fillText(line, (box.left + box.right) / 2, y);
  });
  context.restore();
}

export class Bubbles {
  /** @type {Bubble[]} The newest first. */
  #bubbles = [];

  /** @type {(speech: Speech, emote: boolean, now: number) => void} */
  add({ player, name, text }, emote, now) {
    const end = now + SHOWN_MS + Math.min(text.length, CHARACTERS_MAX) * MS_A_CHARACTER;
    const bubble = { speaker: player, text: `${name}${emote ? '' : ':'} ${text}`, emote, end };
    this.#bubbles = [bubble, ...this.#bubbles.slice(0, BUBBLES_MAX - 1)];
  }

  /** @type {(now: number) => number} How long until they look different. */
  restMs(now) {
    return Math.min(...this.#bubbles.map(({ end }) => Math.max(0, end - FADE_MS - now)));
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {{ heads: Map<string, Point>, tags: Bounds[], width: number }} view The tops of those
   *     who can be seen, and the name tags to keep clear of.
   * @param {number} now
   */
  paint(context, { heads, tags, width }, now) {
    this.#bubbles = this.#bubbles.filter(({ end }) => now < end);
    const taken = [...tags];
    context.textAlign = 'center';
    context.textBaseline = 'middle';
    for (const bubble of this.#bubbles) {
      const head = heads.get(bubble.speaker);
      if (head) {
        context.font = `${bubble.emote ? 'italic ' : ''}500 13px ${FONT}`;
        bubble.lines ??= wrap(bubble.text, (line) => context.measureText(line).width <= TEXT_WIDTH);
        const widths = bubble.lines.map((line) => context.measureText(line).width);
        const half = Math.max(2 * TAIL, ...widths) / 2 + PADDING;
        const height = bubble.lines.length * LINE_HEIGHT + PADDING + 2;
        const x = clamp(head[0], half + GAP, width - half - GAP);
        const bottom = Math.max(height + GAP, head[1] - TAG_HEIGHT - TAIL - GAP);
        const box = riseClear(
          { left: x - half, top: bottom - height, right: x + half, bottom },
          taken,
        );
        taken.push(box);
        context.globalAlpha = Math.min(1, (bubble.end - now) / FADE_MS);
        paintBubble(context, bubble, box, head[0]);
      }
    }
    context.globalAlpha = 1;
  }
}
