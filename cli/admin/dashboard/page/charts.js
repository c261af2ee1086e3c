// Which charts there are, and the totals above them.
import { Chart } from './chart.js';
import { byId, element, update, valueOf } from './dom.js';
import { amount } from './format.js';
import { colourOf, gatewayLabel, meanCommitTime, total } from './samples.js';

/** @import { NodeFigures, Sample, Series, Status } from './types.js' */

const MS_PER_MINUTE = 60000;
const LINES_MAX = 8;
const NAME_LETTERS = 4;

/**
 * A line for each shard, or for the highest few if there are many.
 * @param {Sample[]} samples
 * @param {(shard: NodeFigures) => number | undefined} figure
 * @returns {Series[]}
 */
function byShard(samples, figure) {
  const names = new Set(samples.flatMap((sample) => Object.keys(sample.shards)));
  const lines = [...names].map((name) => {
    /** @param {Sample} sample */
    const read = (sample) => figure(sample.shards[name] ?? {});
    const peak = Math.max(...samples.map((sample) => read(sample) ?? 0));
    return { label: `Shard ${name}`, colour: colourOf(Number(name)), read, peak, name };
  });
  const highest = lines.sort((a, b) => b.peak - a.peak).slice(0, LINES_MAX);
  return highest.sort((a, b) => Number(a.name) - Number(b.name));
}

/**
 * @param {string} label
 * @param {string} figure
 * @returns {Series}
 */
function allGateways(label, figure, colour = 'series-all') {
  return { label, colour, read: (sample) => total(sample.gateways, figure) };
}

/**
 * @param {Sample[]} samples
 * @returns {Series[]}
 */
function traffic(samples) {
  const commands = allGateways('Commands', 'commands');
  if (samples.every((sample) => Object.keys(sample.gateways).length <= 1)) {
    return [commands, allGateways('Events', 'events', colourOf(LINES_MAX - 2))];
  }
  const names = [...new Set(samples.flatMap((sample) => Object.keys(sample.gateways)))];
  const events = names.slice(-LINES_MAX).map((name, index) => ({
    label: `Events, ${gatewayLabel(name).slice(0, NAME_LETTERS)}`,
    colour: colourOf(LINES_MAX - 1 - index),
    read: (/** @type {Sample} */ sample) => sample.gateways[name]?.events,
  }));
  return [commands, ...events];
}

/** @param {NodeFigures} shard */
function waiting({ queued, mail = 0 }) {
  return queued === undefined ? undefined : queued + mail;
}

/**
 * @type {{
 *   title: string, unit: string, leastTop: number, lines: (samples: Sample[]) => Series[]
 * }[]}
 */
const CHARTS = [
  {
    title: 'Players',
    unit: 'online',
    leastTop: 4,
    lines: (samples) => [allGateways('All', 'players'), ...byShard(samples, (s) => s.players)],
  },
  {
    title: 'Messages',
    unit: 'handled per second',
    leastTop: 4,
    lines: (samples) => byShard(samples, (shard) => shard.messages),
  },
  { title: 'Gateway traffic', unit: 'per second', leastTop: 4, lines: traffic },
  {
    title: 'Handoffs',
    unit: 'arrivals per second',
    leastTop: 4,
    lines: (samples) => byShard(samples, (shard) => shard.handoffs),
  },
  {
    title: 'Commit time',
    unit: 'mean, ms',
    leastTop: 1,
    lines: (samples) => byShard(samples, (shard) => shard.commit_ms),
  },
  {
    title: 'Queue depth',
    unit: 'messages and mail waiting',
    leastTop: 4,
    lines: (samples) => byShard(samples, waiting),
  },
];

const charts = CHARTS.map((options) => ({ ...options, chart: new Chart(byId('charts'), options) }));

/**
 * A history that is shorter than the chosen range is spread over the whole width.
 * @param {Sample[]} history
 * @param {number} nowMs
 */
export function showCharts(history, nowMs) {
  const earliestMs = nowMs - Number(valueOf('range')) * MS_PER_MINUTE;
  const beganMs = Math.min(history[0]?.at_ms ?? nowMs, nowMs - MS_PER_MINUTE);
  const fromMs = Math.max(earliestMs, beganMs);
  const samples = history.filter((sample) => sample.at_ms >= fromMs);
  for (const { chart, lines } of charts) {
    chart.show(samples, lines(samples), fromMs, nowMs);
  }
}

/**
 * @param {Status} status
 * @param {Sample | undefined} latest
 */
export function showTotals(status, latest) {
  const totals = [
    ['Players online', amount(total(latest?.gateways, 'players')), ''],
    ['Commands', amount(total(latest?.gateways, 'commands')), '/s'],
    ['Events sent', amount(total(latest?.gateways, 'events')), '/s'],
    ['Handoffs', amount(total(latest?.shards, 'handoffs')), '/s'],
    ['Commit time', amount(meanCommitTime(latest)), 'ms'],
    ['Rooms loaded', amount(latest && status.rooms_loaded), `of ${amount(status.rooms)}`],
  ];
  const tiles = totals.map(([label, value, unit]) => {
    const figure = element('strong', {}, value, element('small', {}, unit));
    return element('div', { class: 'panel' }, element('small', {}, label), figure);
  });
  update(byId('totals'), ...tiles);
}
