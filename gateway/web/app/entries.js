/** Arranges things for a list: those that look alike together, and contents under containers. */

import { notesOn } from './words.js';

/** @import { Thing } from '../lib/protocol.js' */

/** @typedef {{ thing: Thing, count: number, depth: number }} Entry */

const GROUPS_IN_ORDER = ['player', 'npc', 'creature', 'money', 'item', 'furniture'];

/**
 * @param {Thing[]} things
 * @param {(thing: Thing) => string} keyOf
 */
function groupBy(things, keyOf) {
  /** @type {Map<string, Thing[]>} */
  const groups = new Map();
  for (const thing of things) {
    const key = keyOf(thing);
    const group = groups.get(key) ?? [];
    group.push(thing);
    groups.set(key, group);
  }
  return groups;
}

/**
 * Beings come first, then money, and furniture last.
 * @param {Thing} thing
 */
function rankOf({ kind, currency, object }) {
  const group = object?.placed ? 'furniture' : kind;
  return GROUPS_IN_ORDER.indexOf(currency ? 'money' : group);
}

/**
 * Things with the same likeness share an entry.
 * @param {Thing} thing
 */
function likeness(thing) {
  if (thing.kind === 'player' || thing.capacity !== undefined || thing.vitals?.target) {
    return thing.id;
  }
  return [thing.template, thing.name, thing.object?.placed, ...notesOn(thing)].join('\n');
}

/**
 * @param {Thing[]} things
 * @returns {Entry[]}
 */
export function entriesOf(things) {
  const ids = new Set(things.map((thing) => thing.id));
  const byHolder = groupBy(things, ({ holder = '' }) => (ids.has(holder) ? holder : ''));

  /** @type {(holder: string, depth: number) => Entry[]} */
  const heldBy = (holder, depth) =>
    [...groupBy(byHolder.get(holder) ?? [], likeness).values()].flatMap((alike) => {
      const thing = /** @type {Thing} */ (alike[0]);
      const count = alike.reduce((sum, { quantity = 1 }) => sum + quantity, 0);
      return [{ thing, count, depth }, ...heldBy(thing.id, depth + 1)];
    });

  byHolder.get('')?.sort((a, b) => rankOf(a) - rankOf(b));
  return heldBy('', 0);
}
