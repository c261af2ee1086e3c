/** How things and events are put into words. Where telnet has words for them, these match. */

import { COMPASS } from './compass.js';
import { isMe } from './world.js';

/** @import { ItemChange, Money, Occurrence, Passage, Thing, Vitals } from '../lib/protocol.js' */

const NOTABLE_STANCES = ['supporting', 'disengaging', 'exposed'];
const PREPOSITIONS = new Map([
  ['put', 'in'],
  ['drop', 'in'],
  ['give', 'to'],
]);

/** @param {string} text */
export function capitalized(text) {
  return text.replace(/^\p{Ll}/u, (first) => first.toUpperCase());
}

/**
 * @param {string} name
 * @param {number} [count]
 */
export function counted(name, count = 1) {
  return count > 1 ? `${name} (x${count})` : name;
}

/** @param {string} noun */
function plural(noun) {
  if (/[^aeiou]y$/.test(noun)) {
    return `${noun.slice(0, -1)}ies`;
  }
  return /([sxz]|[cs]h)$/.test(noun) ? `${noun}es` : `${noun}s`;
}

/**
 * Such as "3 pieces of eight". A name with no article is left as it is.
 * @param {Money} money
 */
export function moneyInWords({ amount, name }) {
  const [, noun, rest = ''] = /^an? (.+?)( of .*)?$/i.exec(name) ?? [];
  if (noun === undefined) {
    return `${amount} ${name}`;
  }
  return `${amount} ${amount === 1 ? noun : plural(noun)}${rest}`;
}

/**
 * A name that stands alone. A player's keeps its case.
 * @param {Thing} thing
 */
export function titleOf(thing) {
  return thing.kind === 'player' ? thing.name : capitalized(thing.name);
}

/**
 * Outside a fight "engaged" would mislead, so no band shows.
 * @param {Vitals} vitals
 */
export function conditionOf(vitals) {
  const band = vitals.target === undefined ? [] : [vitals.band ?? 'far'];
  const stance = NOTABLE_STANCES.filter((notable) => notable === vitals.stance);
  return [...band, ...stance, ...vitals.statuses];
}

/**
 * What sets a thing apart from others of its name.
 * @param {Thing} thing
 * @returns {string[]}
 */
export function notesOn(thing) {
  const { vitals, durability = 0, durability_max: soundness = 0 } = thing;
  const manner = thing.slot === 'wielded' || thing.slot === 'held' ? thing.slot : 'worn';
  return [
    thing.equipped && manner,
    durability < soundness && `durability ${durability}/${soundness}`,
    thing.object?.state,
    thing.link_lost && 'out of touch',
    thing.team && `${thing.team} team`,
    vitals && vitals.hp < vitals.hp_max && `${vitals.hp}/${vitals.hp_max} hp`,
    ...(vitals ? conditionOf(vitals) : []),
  ].flatMap((note) => (note ? [note] : []));
}

/** @param {string} direction An exit can have any name, and most do not fit after "from the". */
function origin(direction) {
  if (COMPASS.includes(direction)) {
    return ` from the ${direction}`;
  }
  if (direction === 'up' || direction === 'down') {
    return direction === 'up' ? ' from above' : ' from below';
  }
  return '';
}

/** @param {Passage} passage */
export function arrivalInWords({ name, way, direction = '' }) {
  if (way === 'teleport') {
    return `${name} appears out of thin air.`;
  }
  return way === 'sleep' ? `${name} has entered the game.` : `${name} arrives${origin(direction)}.`;
}

/** @param {Passage} passage */
export function departureInWords({ name, way, direction }) {
  if (way === 'teleport') {
    return `${name} vanishes.`;
  }
  if (way === 'sleep') {
    return `${name} has left the game.`;
  }
  return direction ? `${name} leaves ${direction}.` : `${name} leaves.`;
}

/**
 * Empty if nobody would see it.
 * @param {ItemChange} change
 */
export function itemChangeInWords({ cause, player, thing, other }) {
  const what = counted(thing.name, thing.quantity);
  if (!player) {
    return cause === 'appear' && !thing.holder ? `${capitalized(what)} appears.` : '';
  }
  const deed = isMe(player.id) ? `You ${cause}` : `${player.name} ${cause}s`;
  if (!other) {
    return `${deed} ${what}.`;
  }
  const preposition = PREPOSITIONS.get(cause) ?? 'from';
  return `${deed} ${what} ${preposition} ${isMe(other.id) ? 'you' : other.name}.`;
}

/** @param {Occurrence} occurrence */
export function occurrenceInWords(occurrence) {
  const asTarget = isMe(occurrence.target) ? occurrence.target_text : undefined;
  const personal = isMe(occurrence.actor) ? occurrence.actor_text : asTarget;
  return (personal ?? occurrence.text ?? '').trimEnd();
}
