// The tables of the busiest and the slowest rooms.
import { byId, link, swatch, table, update } from './dom.js';
import { MS_PER_S, amount, duration } from './format.js';
import { colourOf } from './samples.js';

/** @import { Column, RoomWork, Status } from './types.js' */
/** @typedef {RoomWork & { shard: number, rate: number }} Row */

const SHOWN = 9;

/** @type {Column<Row>[]} */
const PLACE = [
  { title: 'Room', cell: ({ room }) => link('room', room) },
  { title: 'Shard', cell: ({ shard }) => [swatch(colourOf(shard)), String(shard)] },
];

/** @type {Column<Row>[]} */
const BUSIEST = [
  ...PLACE,
  { title: 'Players', style: 'right', cell: ({ players }) => amount(players) },
  { title: 'Messages/s', style: 'right', cell: ({ rate }) => amount(rate) },
];

/** @type {Column<Row>[]} */
const SLOWEST = [
  ...PLACE,
  { title: 'Mean', style: 'right', cell: (row) => duration(row.busy_ns / row.turns) },
  { title: 'Longest', style: 'right', cell: (row) => duration(row.longest_turn_ns) },
];

/** @param {Status} status */
export function showRooms(status) {
  const rows = status.stats.workers.flatMap(({ shard, recent }) => {
    const spanS = Math.max((recent?.span_ms ?? 0) / MS_PER_S, 1);
    return (recent?.rooms ?? []).map((room) => ({ ...room, shard, rate: room.messages / spanS }));
  });
  const quiet = 'No room has done anything lately.';
  const busiest = rows.filter(({ rate }) => rate > 0).sort((a, b) => b.rate - a.rate);
  update(byId('busiest'), table(BUSIEST, busiest.slice(0, SHOWN), quiet));
  const slowest = rows.sort((a, b) => b.longest_turn_ns - a.longest_turn_ns);
  update(byId('slowest'), table(SLOWEST, slowest.slice(0, SHOWN), quiet));
}
