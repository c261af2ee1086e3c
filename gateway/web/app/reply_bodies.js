/** Each kind of reply, as the log shows it. */

import { suggest } from './command_line.js';
import { button, element, facts } from './dom.js';
import { entriesOf } from './entries.js';
import { prose } from './prose.js';
import { act } from './requests.js';
import { capitalized, counted, moneyInWords, notesOn, titleOf } from './words.js';
import { isMe } from './world.js';

/**
 * @import { Catalogue, ChatChannels, Help, Inspection, Reply, RoomView, Score, Thing, Wares, Who,
 *   WorldTime } from '../lib/protocol.js'
 */
/** @import { Child } from './dom.js' */

const COLUMN_GAP = /\S {2,}\S/;
const DAYS_PER_YEAR = 365;
const MS_PER_SECOND = 1000;
const DAY_PARTS = {
  dawn: 'at dawn',
  morning: 'in the morning',
  afternoon: 'in the afternoon',
  dusk: 'at dusk',
  night: 'at night',
};

/** @param {...Child} lines */
function block(...lines) {
  const rows = lines.map((line) => line && element('div', {}, line));
  return element('div', { class: 'lines' }, ...rows);
}

/**
 * @param {Thing} thing
 * @param {number} [count]
 */
function described(thing, count) {
  const notes = notesOn(thing).join(', ');
  const place = thing.at ? ` at ${thing.at.x},${thing.at.y}` : '';
  return counted(thing.name, count) + place + (notes && ` (${notes})`);
}

/** @param {Thing[]} things */
function nested(things) {
  const lines = entriesOf(things).map(
    ({ thing, count, depth }) => '  '.repeat(depth + 1) + described(thing, count),
  );
  return lines.join('\n');
}

/**
 * @param {number} shown
 * @param {number} [total]
 */
function remainder(shown, total = 0) {
  return total > shown && `  and ${total - shown} more`;
}

/** @param {RoomView} room */
function roomBody({ name, description = '', exits, things }) {
  const ways = exits.map(({ direction, door = 'open' }) =>
    door === 'open' ? direction : `${direction} (${door})`,
  );
  const others = things.filter((thing) => !isMe(thing.id) && !thing.holder);
  return block(
    element('strong', {}, name),
    ...prose(description),
    `Exits: ${ways.join(', ') || 'none'}`,
    others.length > 0 && `You see:\n${nested(others)}`,
  );
}

/** @param {Inspection} inspection */
function inspectionBody({ thing, description = '', contents }) {
  const heading = thing?.kind === 'item' ? 'It holds' : 'Equipment';
  const isEmpty = thing?.capacity !== undefined && !thing.object?.locked && 'It is empty.';
  return block(
    thing && `You see ${described(thing, thing.quantity)}.`,
    ...prose(description),
    thing?.object?.text && `It reads: ${thing.object.text}`,
    thing?.vitals && `Health: ${thing.vitals.hp}/${thing.vitals.hp_max} hp.`,
    contents.length > 0 ? `${heading}:\n${nested(contents)}` : isEmpty,
  );
}

/** @param {Who} who */
function whoBody({ names, total }) {
  const links = names.flatMap((name) => [
    button({ class: 'link', title: `Tell ${name}` }, () => suggest(`tell ${name} `), name),
    '  ',
  ]);
  const heading = `${total} ${total === 1 ? 'player' : 'players'} online:`;
  return block(heading, element('span', {}, ...links), remainder(names.length, total));
}

/** @param {Help} help */
function helpBody({ entries }) {
  const cells = entries.flatMap(({ usage, summary }) => {
    const explain = () => act({ verb: 'help', target: usage });
    const isSubject = /^[a-z ]+$/.test(summary);
    return [
      element('dt', {}, isSubject ? button({ class: 'link' }, explain, usage) : usage),
      element('dd', {}, summary),
    ];
  });
  return element('dl', { class: 'facts' }, ...cells);
}

/** @param {Score} score */
function scoreBody(score) {
  const { vitals } = score.player;
  const next = score.next_level_at ? ` (next level at ${score.next_level_at})` : '';
  const seconds = (score.swing_ms / MS_PER_SECOND).toFixed(2);
  /** @type {(term: string, value: string) => [string, string]} */
  const pair = (term, value) => [term, value];
  return facts([
    pair(score.player.name, `level ${score.level}`),
    pair('Experience', `${score.experience}${next}`),
    pair('Health', `${vitals?.hp}/${vitals?.hp_max} hp`),
    pair('Damage', `${score.damage_min}-${score.damage_max} every ${seconds} s`),
    pair('Attack', `accuracy ${score.accuracy}, critical ${score.critical}`),
    pair('Defence', `dodge ${score.dodge}, armour ${score.armour}`),
    pair('Kills, deaths', `${score.kills}, ${score.deaths}`),
    ...score.money.map((money) => pair('Money', moneyInWords(money))),
    ...score.equipment.map((item) => pair(capitalized(item.slot ?? ''), described(item))),
  ]);
}

/** @param {Wares} wares */
function waresBody({ keeper, purse, wares }) {
  return block(
    `${titleOf(keeper)} ${wares.length > 0 ? 'sells:' : 'has nothing to sell.'}`,
    ...wares.map(({ name, price }, index) => `  ${index + 1}. ${name}, for ${price}`),
    `Your money: ${moneyInWords(purse)}.`,
  );
}

/** @param {WorldTime} time */
function timeBody({ day, hour, minute, part }) {
  const clock = [hour, minute].map((figure) => String(figure).padStart(2, '0')).join(':');
  const date = (day % DAYS_PER_YEAR) + 1;
  return block(`It is ${clock} ${DAY_PARTS[part]}, on day ${date} of the year.`);
}

/** @param {Catalogue} catalogue */
function catalogueBody({ title, lines, total }) {
  const rows = lines.map(({ text }) => `  ${text}`).join('\n');
  const isTable = COLUMN_GAP.test(rows);
  return block(title, isTable ? element('pre', {}, rows) : rows, remainder(lines.length, total));
}

/** @param {ChatChannels} channels */
function channelsBody({ entries }) {
  const cells = entries.flatMap(({ name, description = '', joined, command }) => {
    const verb = joined ? 'leave' : 'join';
    const toggle = async () => {
      await act({ verb, target: name });
      await act({ verb: 'channels' });
    };
    return [
      element('dt', {}, button({ class: 'link' }, () => suggest(`${command} `), name)),
      element('dd', {}, `${description} `, button({ class: 'link' }, toggle, capitalized(verb))),
    ];
  });
  return element('dl', { class: 'facts' }, ...cells);
}

/** @param {Thing[]} things */
function inventoryBody(things) {
  const isEmpty = things.length === 0;
  return block(isEmpty ? 'You are carrying nothing.' : `You are carrying:\n${nested(things)}`);
}

/**
 * Undefined if the reply has no body, or one of a kind that is not known here.
 * @param {Reply} reply
 * @returns {HTMLElement | undefined}
 */
export function replyBody(reply) {
  return (
    (reply.room && roomBody(reply.room)) ??
    (reply.inspection && inspectionBody(reply.inspection)) ??
    (reply.inventory && inventoryBody(reply.inventory.things)) ??
    (reply.who && whoBody(reply.who)) ??
    (reply.help && helpBody(reply.help)) ??
    (reply.score && scoreBody(reply.score)) ??
    (reply.wares && waresBody(reply.wares)) ??
    (reply.time && timeBody(reply.time)) ??
    (reply.catalogue && catalogueBody(reply.catalogue)) ??
    (reply.channels && channelsBody(reply.channels)) ??
    (reply.map && element('pre', {}, [...reply.map.rows, ...reply.map.legend].join('\n')))
  );
}
