// What an operator can do to the world.
import { knownRooms, refreshRooms } from './catalogue.js';
import { ask, perform } from './dialog.js';
import { element } from './dom.js';
import { counted } from './format.js';

/** @import { Report, Shard } from './types.js' */

const SUGGESTIONS_MAX = 2000;

/**
 * @param {string} label
 * @param {string} name
 * @param {Record<string, string>} attributes
 */
function textField(label, name, attributes = {}) {
  const input = element('input', { name, required: '', autocomplete: 'off', ...attributes });
  return element('label', {}, label, input);
}

/**
 * @param {string} label
 * @param {string} name
 * @param {string[][]} choices Each is a value and its text.
 */
function choiceField(label, name, choices) {
  const options = choices.map(([value, text]) => element('option', { value }, text));
  return element('label', {}, label, element('select', { name, required: '' }, ...options));
}

/**
 * A field that suggests the ids of rooms, and of zones too if they will do.
 * @param {string} label
 * @param {{ value?: string, hasZones?: boolean }} options
 */
function placeFields(label, { value = '', hasZones = false }) {
  const suggestions = element('datalist', { id: 'places' });
  refreshRooms().then(() => {
    const rooms = knownRooms();
    const zones = hasZones ? [...new Set(rooms.map(({ zone }) => zone))] : [];
    suggestions.append(
      ...zones.map((zone) => element('option', { value: zone }, 'zone')),
      ...rooms.slice(0, SUGGESTIONS_MAX).map(({ id, name = '' }) => {
        return element('option', { value: id }, name);
      }),
    );
  });
  return [textField(label, 'id', { value, list: 'places' }), suggestions];
}

/** @param {Report} moves */
function describeMoves({ moved, rooms, account_buckets: buckets }) {
  if (moved === 0) {
    return 'Nothing had to move.';
  }
  const accounts = buckets > 0 ? ` and ${counted(buckets, 'account bucket')}` : '';
  return `Moved ${counted(rooms, 'room')}${accounts}.`;
}

export function announce() {
  ask({
    title: 'Announce',
    text: 'Everyone who is online sees it at once.',
    verb: 'Announce',
    fields: [textField('Message', 'text')],
    onConfirm: ({ text }) => perform('Announce', ['announce', text], () => `Sent: ${text}`),
  });
}

/** @param {string} player */
export function kick(player) {
  ask({
    title: `Kick ${player}?`,
    text: 'They are disconnected, and need their password to come back.',
    verb: 'Kick',
    onConfirm: () => perform(`Kick ${player}`, ['kick', player], () => 'Disconnected.'),
  });
}

/** @param {string} player */
export function teleport(player) {
  ask({
    title: `Move ${player}`,
    text: 'They arrive with all that they carry, online or not. A full room refuses.',
    verb: 'Move',
    fields: placeFields('Room', {}),
    onConfirm: ({ id }) => {
      perform(`Move ${player}`, ['teleport', player, id], () => `Now in ${id}.`);
    },
  });
}

/**
 * @param {string} room It may be empty.
 * @param {Shard[]} shards
 */
export function move(room, shards) {
  const targets = shards.filter(({ running }) => running).map(({ shard, state, rooms }) => {
    const note = state === 'drained' ? 'drained until now' : counted(rooms, 'room');
    return [String(shard), `Shard ${shard} (${note})`];
  });
  ask({
    title: 'Move to another shard',
    text: 'Rooms move with all that is in them. Nobody is disconnected.',
    verb: 'Move',
    fields: [
      choiceField('What', 'kind', [['room', 'One room'], ['zone', 'All rooms of a zone']]),
      ...placeFields('Room or zone', { value: room, hasZones: true }),
      choiceField('To', 'shard', targets),
    ],
    onConfirm: ({ kind, id, shard }) => {
      perform(`Move ${kind} ${id} to shard ${shard}`, ['move', kind, id, shard], describeMoves);
    },
  });
}

/** @param {string} shard */
export function drain(shard) {
  ask({
    title: `Drain shard ${shard}?`,
    text: 'All its rooms and accounts move to the other shards, while people play. '
      + 'It cannot be called off once it has begun.',
    verb: 'Drain',
    onConfirm: () => perform(`Drain shard ${shard}`, ['drain', shard], describeMoves),
  });
}
