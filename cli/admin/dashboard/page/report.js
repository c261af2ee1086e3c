// Lays out what `state room` and `state entity` answer, whatever their fields.
import { button, element, link, table } from './dom.js';
import { amount, moment } from './format.js';

/** @import { Content, Report } from './types.js' */

const ROOM_KEYS = ['room', 'home', 'leash_room', 'to'];
const ENTITY_KEYS = ['holder', 'target', 'quarry', 'claimant', 'alive'];
const HEADING_KEYS = ['id', 'name', 'kind'];
const THING_LISTS = ['entities', 'sleepers', 'contents'];
const FIRST_COLUMNS = ['name', 'kind', 'id'];
const ROWS_MAX = 500;

/** @param {string} key */
function titleOf(key) {
  const words = key.replace(/^(hp|id)(?=_|$)|(?<=_)id$/, (word) => word.toUpperCase())
    .replace(/_at_ms$|_ms$/, '').replaceAll('_', ' ');
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/**
 * @param {string} key
 * @param {unknown} value
 * @returns {Content[]}
 */
function describe(key, value) {
  if (Array.isArray(value)) {
    return value.flatMap((each, index) => [index > 0 ? ', ' : '', ...describe(key, each)]);
  }
  if (typeof value === 'string' && ROOM_KEYS.includes(key)) {
    return [link('room', value)];
  }
  if (typeof value === 'string' && ENTITY_KEYS.includes(key)) {
    return [link('entity', value)];
  }
  if (typeof value === 'number' && key.endsWith('_ms')) {
    return [moment(value)];
  }
  if (typeof value === 'boolean') {
    return [value ? 'yes' : 'no'];
  }
  return [typeof value === 'object' ? JSON.stringify(value) : String(value ?? '')];
}

/**
 * @param {string} key
 * @param {Report[]} rows
 */
function describeList(key, rows) {
  const shown = rows.slice(0, ROWS_MAX);
  const areThings = THING_LISTS.includes(key);
  const keys = new Set([...(areThings ? FIRST_COLUMNS : []), ...shown.flatMap(Object.keys)]);
  const columns = [...keys].map((column) => ({
    title: titleOf(column),
    cell: (/** @type {Report} */ row) => {
      const isLink = areThings && column === 'name';
      return isLink ? link('entity', row.id, row.name) : describe(column, row[column]);
    },
  }));
  const count = (shown.length < rows.length ? `first ${ROWS_MAX} of ` : '') + amount(rows.length);
  return [
    element('h3', {}, `${titleOf(key)} `, element('small', {}, count)),
    element('div', { class: 'table' }, table(columns, shown)),
  ];
}

/** @param {Report} report */
function buttonsFor({ kind, id, name, online }) {
  if (kind === undefined) {
    return [button('move', id, 'Move to a shard…')];
  }
  if (kind !== 'player') {
    return [];
  }
  const kick = online ? [button('kick', name, 'Kick…')] : [];
  return [button('teleport', name, 'Move to a room…'), ...kick];
}

/** @param {unknown} value */
function isTable(value) {
  return Array.isArray(value) && value.every((row) => typeof row === 'object');
}

/** @param {Report} report */
export function describeReport(report) {
  const fields = Object.entries(report).filter(([key, value]) => {
    return !HEADING_KEYS.includes(key) && !(key === 'quantity' && value === 1);
  });
  const facts = fields.filter(([, value]) => !isTable(value)).flatMap(([key, value]) => {
    return [element('dt', {}, titleOf(key)), element('dd', {}, ...describe(key, value))];
  });
  const lists = fields.filter(([, value]) => isTable(value) && value.length > 0);
  return [
    element('p', { class: 'quiet' }, `${titleOf(report.kind ?? 'room')} ${report.id}`),
    element('h2', {}, report.name ?? report.id),
    element('div', { class: 'buttons' }, ...buttonsFor(report)),
    element('dl', {}, ...facts),
    ...lists.flatMap(([key, rows]) => describeList(key, rows)),
  ];
}
