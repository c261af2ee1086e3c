/** A chart of the rooms around, as far as the player has explored them. */

import { COMPASS } from './compass.js';
import { shape } from './dom.js';

/** @import { ExitView, RoomView } from '../lib/protocol.js' */

/** @typedef {{ id: string, x: number, y: number, direction?: string }} Plot */

const ROOMS_MAX = 2000;
const REACH = 3;
const PITCH = 36;
const SIDE = 16;
const VIEW_BOX = '-120 -84 240 168';
const EIGHTH_TURN = Math.PI / 4;

/** @type {Map<string, { name: string, exits: ExitView[] }>} */
const visited = new Map();

/** @param {RoomView} room */
export function noteVisit({ id, name, exits }) {
  visited.delete(id);
  visited.set(id, { name, exits });
  const [oldest] = visited.keys();
  if (visited.size > ROOMS_MAX && oldest !== undefined) {
    visited.delete(oldest);
  }
}

/** @param {string} id */
export function visitedName(id) {
  return visited.get(id)?.name;
}

/**
 * Where an exit leads on the chart, if it goes by the compass and stays in sight.
 * @param {Plot} from
 * @param {ExitView} exit
 * @returns {Plot | undefined}
 */
function follow(from, { direction, to }) {
  const angle = COMPASS.indexOf(direction) * EIGHTH_TURN;
  const x = from.x + Math.round(Math.sin(angle));
  const y = from.y - Math.round(Math.cos(angle));
  const isInSight = angle >= 0 && Math.max(Math.abs(x), Math.abs(y)) <= REACH;
  const isNext = from.x === 0 && from.y === 0;
  return isInSight ? { id: to, x, y, direction: isNext ? direction : undefined } : undefined;
}

/**
 * @param {Plot} plot
 * @param {(direction: string) => void} go
 */
function drawPlot({ id, x, y, direction }, go) {
  const classes = [visited.has(id) && 'visited', !x && !y && 'current', direction && 'next'];
  const corner = { x: x * PITCH - SIDE / 2, y: y * PITCH - SIDE / 2 };
  const box = shape(
    'rect',
    { class: classes.filter(Boolean).join(' '), ...corner, width: SIDE, height: SIDE, rx: 4 },
    shape('title', {}, visitedName(id) ?? 'Unexplored'),
  );
  if (direction) {
    box.addEventListener('click', () => go(direction));
  }
  return box;
}

function drawPaper() {
  const marks = Array.from({ length: 2 * REACH + 1 }, (_, index) => (index - REACH) * PITCH);
  return marks.flatMap((cx) => marks.map((cy) => shape('circle', { cx, cy, r: 1.5 })));
}

/**
 * Worlds need not be flat, so the nearest room to claim a square keeps it.
 * @param {string} id The room in the middle.
 * @param {(direction: string) => void} go
 */
export function drawChart(id, go) {
  /** @type {Map<string, Plot>} */
  const plots = new Map([['0,0', { id, x: 0, y: 0 }]]);
  const lines = [];
  for (const from of plots.values()) {
    for (const exit of visited.get(from.id)?.exits ?? []) {
      const to = follow(from, exit);
      const holder = to && plots.get(`${to.x},${to.y}`);
      if (to && (!holder || holder.id === to.id)) {
        plots.set(`${to.x},${to.y}`, holder ?? to);
        const ends = { x1: from.x * PITCH, y1: from.y * PITCH, x2: to.x * PITCH, y2: to.y * PITCH };
        const isShut = from.id === id && (exit.door ?? 'open') !== 'open';
        lines.push(shape('line', { class: isShut ? 'shut' : undefined, ...ends }));
      }
    }
  }
  const boxes = [...plots.values()].map((plot) => drawPlot(plot, go));
  return shape('svg', { viewBox: VIEW_BOX }, ...drawPaper(), ...lines, ...boxes);
}
