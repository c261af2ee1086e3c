// Who is online.
import { command, reasonOf } from './api.js';
import { button, byId, link, table, update, valueOf } from './dom.js';
import { amount, counted } from './format.js';

/** @import { Column, Player } from './types.js' */

const SHOWN_MAX = 100;

/** @type {Player[]} */
let players = [];
let trouble = '';

/** @param {Player} player */
function kickButton({ name }) {
  const kick = button('kick', name, 'Kick…');
  kick.setAttribute('aria-label', `Kick ${name}`);
  return kick;
}

/** @type {Column<Player>[]} */
const COLUMNS = [
  { title: 'Player', cell: ({ name }) => link('entity', `@${name.toLowerCase()}`, name) },
  { title: 'Room', cell: ({ room }) => link('room', room) },
  { title: '', style: 'right', cell: kickButton },
];

function show() {
  const filter = valueOf('online-filter').trim().toLowerCase();
  const matches = players.filter(({ name, room }) => {
    return name.toLowerCase().includes(filter) || room.toLowerCase().includes(filter);
  });
  const shown = matches.slice(0, SHOWN_MAX);
  const all = counted(players.length, 'player');
  const nobody = players.length > 0 ? 'Nobody matches.' : 'Nobody is online.';
  update(byId('online'), table(COLUMNS, shown, trouble || nobody));
  const note = shown.length < players.length ? `${amount(shown.length)} of ${all}` : all;
  update(byId('online-note'), note);
}

export function onlinePlayers() {
  return players;
}

export async function refreshOnline() {
  try {
    ({ players } = await command(['who']));
    trouble = '';
  } catch (error) {
    players = [];
    trouble = reasonOf(error);
  }
  show();
}

byId('online-filter').addEventListener('input', show);
