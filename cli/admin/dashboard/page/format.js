// Numbers and times, for people.

export const UNKNOWN = '–';
export const MS_PER_S = 1000;

const FRACTIONS_BELOW = 100;
const NS_PER_US = 1e3;
const NS_PER_MS = 1e6;

const whole = new Intl.NumberFormat('en', { maximumFractionDigits: 0 });
const fine = new Intl.NumberFormat('en', { maximumSignificantDigits: 2 });
const short = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });
const clock = new Intl.DateTimeFormat('en-GB', { timeStyle: 'medium' });
const calendar = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'medium' });

/** @param {number | undefined} value */
export function amount(value) {
  if (value === undefined) {
    return UNKNOWN;
  }
  return (value < FRACTIONS_BELOW ? fine : whole).format(value);
}

/** @param {number} value Such as 12K, for an axis. */
export function brief(value) {
  return short.format(value);
}

/** @param {number} ns */
export function duration(ns) {
  return ns < NS_PER_MS ? `${amount(ns / NS_PER_US)} µs` : `${amount(ns / NS_PER_MS)} ms`;
}

/** @param {number} atMs */
export function timeOfDay(atMs) {
  return clock.format(atMs);
}

/** @param {number} atMs */
export function moment(atMs) {
  return Number.isNaN(new Date(atMs).getTime()) ? 'never' : calendar.format(atMs);
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${amount(count)} ${noun}${count === 1 ? '' : 's'}`;
}
