// A line chart of the history, with axes, a legend, and the values under the pointer.
import { element, shape, swatch, update } from './dom.js';
import { MS_PER_S, amount, brief, timeOfDay } from './format.js';

/** @import { Sample, Series } from './types.js' */

const MARGIN = { top: 8, right: 4, bottom: 20, left: 34 };
const LABEL_GAP = 6;
const TIME_LABEL_WIDTH = 76;
const TIME_STEPS_S = [10, 15, 20, 30, 60, 120, 180, 300, 600];
const S_PER_MINUTE = 60;
const VALUE_STEPS = [1, 2, 5, 10];
const VALUE_TICKS_MAX = 4;
const POINT_RADIUS = 3;
/** Samples that are further apart have an outage between them. */
export const SILENCE_MS = 4000;

/**
 * Round numbers from 0 to at least `most`.
 * @param {number} most
 */
function valueTicks(most) {
  const least = most / VALUE_TICKS_MAX;
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * (VALUE_STEPS.find((each) => each * power >= least) ?? 1);
  return Array.from({ length: Math.ceil(most / step) + 1 }, (_, index) => index * step);
}

export class Chart {
  #leastTop;
  #svg;
  #legend = element('div', { class: 'legend quiet' });
  #tip = element('div', { class: 'tip panel', hidden: '' });
  /** @type {Sample[]} */
  #samples = [];
  /** @type {Series[]} */
  #series = [];
  /** @type {number | null} */
  #pointerX = null;
  #frame = { fromMs: 0, toMs: 1, top: 1, right: 0, bottom: 0 };

  /**
   * @param {Element} parent
   * @param {{ title: string, unit: string, leastTop: number }} options
   */
  constructor(parent, { title, unit, leastTop }) {
    this.#leastTop = leastTop;
    this.#svg = shape('svg', { role: 'img', 'aria-label': `${title}, ${unit}` });
    const heading = element('h2', {}, title, element('small', {}, unit));
    const parts = [heading, this.#svg, this.#legend, this.#tip];
    parent.append(element('div', { class: 'chart panel' }, ...parts));

    /** @param {PointerEvent} event */
    const follow = (event) => this.#point(event.clientX - this.#svg.getBoundingClientRect().left);
    this.#svg.addEventListener('pointermove', follow);
    this.#svg.addEventListener('pointerdown', follow);
    this.#svg.addEventListener('pointerleave', () => this.#point(null));
    new ResizeObserver(() => this.#draw()).observe(this.#svg);
  }

  /**
   * @param {Sample[]} samples Those between the two times.
   * @param {Series[]} series
   * @param {number} fromMs
   * @param {number} toMs
   */
  show(samples, series, fromMs, toMs) {
    this.#samples = samples;
    this.#series = series;
    Object.assign(this.#frame, { fromMs, toMs });
    const keys = series.map(({ colour, label }) => element('span', {}, swatch(colour), label));
    update(this.#legend, ...keys);
    this.#draw();
  }

  /** @param {number | null} x */
  #point(x) {
    this.#pointerX = x;
    this.#draw();
  }

  /** @param {number} atMs */
  #x(atMs) {
    const { fromMs, toMs, right } = this.#frame;
    return MARGIN.left + ((atMs - fromMs) / (toMs - fromMs)) * (right - MARGIN.left);
  }

  /** @param {number} value */
  #y(value) {
    const { top, bottom } = this.#frame;
    return bottom - (value / top) * (bottom - MARGIN.top);
  }

  #draw() {
    const { width, height } = this.#svg.getBoundingClientRect();
    if (width === 0) {
      return;
    }
    const peaks = this.#series.map(({ read }) => {
      return Math.max(...this.#samples.map((sample) => read(sample) ?? 0));
    });
    const ticks = valueTicks(Math.max(this.#leastTop, ...peaks));
    this.#frame.top = ticks[ticks.length - 1];
    this.#frame.right = width - MARGIN.right;
    this.#frame.bottom = height - MARGIN.bottom;
    this.#svg.replaceChildren(
      ...this.#outages(),
      ...ticks.flatMap((value) => this.#valueTick(value)),
      ...this.#timeTicks(),
      ...this.#series.map((series) => this.#line(series)),
      ...this.#hover(),
    );
  }

  /** @param {number} value */
  #valueTick(value) {
    const y = Math.round(this.#y(value)) + 0.5;
    const place = { x: MARGIN.left - LABEL_GAP, y, dy: '0.32em', 'text-anchor': 'end' };
    return [
      shape('line', { class: 'grid', x1: MARGIN.left, x2: this.#frame.right, y1: y, y2: y }),
      shape('text', place, brief(value)),
    ];
  }

  #timeTicks() {
    const { fromMs, toMs, right, bottom } = this.#frame;
    const leastS = ((toMs - fromMs) / MS_PER_S / (right - MARGIN.left)) * TIME_LABEL_WIDTH;
    const stepS = TIME_STEPS_S.find((step) => step >= leastS) ?? Math.max(...TIME_STEPS_S);
    const stepMs = stepS * MS_PER_S;
    const ticks = [];
    for (let atMs = Math.ceil(fromMs / stepMs) * stepMs; atMs <= toMs; atMs += stepMs) {
      const x = this.#x(atMs);
      const time = timeOfDay(atMs);
      const label = stepS < S_PER_MINUTE ? time : time.slice(0, 'HH:MM'.length);
      ticks.push(shape('line', { class: 'grid', x1: x, x2: x, y1: bottom, y2: bottom + 4 }));
      if (x + TIME_LABEL_WIDTH / 3 < right) {
        ticks.push(shape('text', { x, y: bottom, dy: '1.45em', 'text-anchor': 'middle' }, label));
      }
    }
    return ticks;
  }

  #outages() {
    const { toMs, bottom } = this.#frame;
    return this.#samples.flatMap(({ at_ms: atMs }, index) => {
      const nextMs = this.#samples[index + 1]?.at_ms ?? toMs;
      if (nextMs - atMs <= SILENCE_MS) {
        return [];
      }
      const x = this.#x(atMs);
      const size = { width: this.#x(nextMs) - x, height: bottom - MARGIN.top };
      return shape('rect', { class: 'outage', x, y: MARGIN.top, ...size });
    });
  }

  /**
   * It breaks where nothing is known. A lone value is a dot.
   * @param {Series} series
   */
  #line({ read, colour }) {
    let path = '';
    let joinsUntilMs = 0;
    for (const sample of this.#samples) {
      const value = read(sample);
      if (value !== undefined) {
        const point = `${this.#x(sample.at_ms).toFixed(1)} ${this.#y(value).toFixed(1)}`;
        path += sample.at_ms <= joinsUntilMs ? `L${point}` : `M${point}h0`;
      }
      joinsUntilMs = value === undefined ? 0 : sample.at_ms + SILENCE_MS;
    }
    return shape('path', { class: `line ${colour}`, d: path });
  }

  /** Fills the tip, and gives the marks for the sample that is nearest to the pointer. */
  #hover() {
    const pointerX = this.#pointerX;
    this.#tip.hidden = pointerX === null || this.#samples.length === 0;
    if (pointerX === null || this.#tip.hidden) {
      return [];
    }
    const distances = this.#samples.map((sample) => Math.abs(this.#x(sample.at_ms) - pointerX));
    const sample = this.#samples[distances.indexOf(Math.min(...distances))];
    const x = this.#x(sample.at_ms);
    this.#fillTip(sample, x > this.#frame.right / 2 ? 'at-left' : 'at-right');
    const points = this.#series.flatMap(({ read, colour }) => {
      const value = read(sample);
      const point = { class: `point ${colour}`, cx: x, r: POINT_RADIUS };
      return value === undefined ? [] : shape('circle', { ...point, cy: this.#y(value) });
    });
    const ends = { x1: x, x2: x, y1: MARGIN.top, y2: this.#frame.bottom };
    return [shape('line', { class: 'cursor', ...ends }), ...points];
  }

  /**
   * @param {Sample} sample
   * @param {string} side
   */
  #fillTip(sample, side) {
    const heading = element('p', { class: 'quiet' }, timeOfDay(sample.at_ms));
    const values = this.#series.map(({ read, colour, label }) => {
      const key = element('span', {}, swatch(colour), label);
      return element('p', {}, key, element('b', {}, amount(read(sample))));
    });
    this.#tip.className = `tip panel ${side}`;
    this.#tip.replaceChildren(heading, ...values);
  }
}
