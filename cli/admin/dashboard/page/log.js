// The latest lines of the admin log.
import { command, reasonOf } from './api.js';
import { badge, byId, table, update } from './dom.js';
import { UNKNOWN, moment } from './format.js';

/** @import { Column, LogEntry } from './types.js' */

/** @param {LogEntry} entry */
function outcomeOf({ outcome }) {
  if (outcome === 'unknown') {
    return badge(outcome, 'plain');
  }
  return badge(outcome.replaceAll('_', ' '), outcome === 'ok' ? 'good' : 'bad');
}

/** @type {Column<LogEntry>[]} */
const COLUMNS = [
  { title: 'When', style: 'minor', cell: (entry) => moment(entry.given_at_ms) },
  { title: 'Who', cell: ({ who }) => who ?? UNKNOWN },
  { title: 'From', style: 'minor', cell: ({ tool }) => tool ?? UNKNOWN },
  { title: 'Command', style: 'prose', cell: (entry) => entry.command ?? UNKNOWN },
  { title: 'Outcome', style: 'right', cell: outcomeOf },
];

export async function refreshLog() {
  try {
    const { entries } = await command(['log']);
    update(byId('log'), table(COLUMNS, entries.reverse(), 'Nothing has been done yet.'));
  } catch (error) {
    update(byId('log'), table(COLUMNS, [], reasonOf(error)));
  }
}
