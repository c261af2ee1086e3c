// Finds rooms and players by id or name, and anything else by its id.
import { knownRooms, refreshRooms } from './catalogue.js';
import { button, byId, element, update } from './dom.js';
import { onlinePlayers } from './online.js';

/** @typedef {{ kind: string, id: string, name: string, note: string }} Match */

const SHOWN_MAX = 8;

const form = byId('search');
const input = /** @type {HTMLInputElement} */ (form.querySelector('input'));
const list = byId('matches');
let roomsLoaded = Promise.resolve();

/**
 * The best first. The last stands for whatever no list has.
 * @param {string} query
 * @returns {Match[]}
 */
function find(query) {
  const wanted = query.toLowerCase();
  const rooms = knownRooms().map(({ id, name = id }) => {
    return { kind: 'room', id, name, note: `room ${id}` };
  });
  const players = onlinePlayers().map(({ name, room }) => {
    return { kind: 'entity', id: `@${name.toLowerCase()}`, name, note: `player in ${room}` };
  });
  /** @param {Match} match */
  const keysOf = ({ id, name }) => [id.toLowerCase(), name.toLowerCase()];
  const near = [...players, ...rooms].filter((match) => {
    return keysOf(match).some((key) => key.includes(wanted));
  });
  const exact = near.filter((match) => keysOf(match).includes(wanted));
  const begun = near.filter((match) => keysOf(match).some((key) => key.startsWith(wanted)));
  const best = [...new Set([...exact, ...begun, ...near])].slice(0, SHOWN_MAX);
  const other = { kind: 'entity', id: query, name: query, note: 'thing or offline player' };
  return exact.length > 0 ? best : [...best, other];
}

function show() {
  const query = input.value.trim();
  const choices = (query === '' ? [] : find(query)).map(({ kind, id, name, note }) => {
    return button(kind, id, element('span', {}, name), element('small', {}, note));
  });
  update(list, ...choices);
  list.hidden = choices.length === 0;
}

function close() {
  input.value = '';
  list.hidden = true;
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const stops = [input, ...list.querySelectorAll('button')];
  const at = stops.findIndex((stop) => stop === document.activeElement);
  if (event.key === 'ArrowDown' || event.key === 'ArrowUp') {
    event.preventDefault();
    stops[at + (event.key === 'ArrowDown' ? 1 : -1)]?.focus();
  } else if (event.key === 'Escape') {
    close();
  }
}

export function startSearch() {
  input.addEventListener('focus', () => {
    roomsLoaded = refreshRooms().then(show);
  });
  input.addEventListener('input', show);
  form.addEventListener('keydown', onKey);
  form.addEventListener('submit', async (event) => {
    event.preventDefault();
    await roomsLoaded;
    list.querySelector('button')?.click();
  });
  document.addEventListener('click', ({ target }) => {
    if (target !== input) {
      close();
    }
  });
}
