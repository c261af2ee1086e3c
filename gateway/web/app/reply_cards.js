/** Cards for replies: a closer look, a shop's wares, lists of rooms, and what was clicked for. */

import { choicesFor, parting, plain } from './actions.js';
import { cardSubject, closeCard, showCard } from './card.js';
import { button, element, gauge } from './dom.js';
import { choiceButtons } from './menu.js';
import { prose } from './prose.js';
import { replyBody } from './reply_bodies.js';
import { act, actNear, inquire, onReply } from './requests.js';
import { picture, showThings } from './thing_list.js';
import { capitalized, counted, moneyInWords, notesOn, titleOf } from './words.js';
import { client, isMe, onNewRoom, thingOf } from './world.js';

/** @import { Action, Catalogue, Inspection, Reply, Thing, Wares } from '../lib/protocol.js' */
/** @import { Card } from './card.js' */
/** @import { Choice } from './menu.js' */
/** @import { Origin } from './requests.js' */

const CARD_CHOICES_MAX = 4;
const TITLES = new Map([
  ['who', 'Who is online'],
  ['score', 'Your character'],
  ['help', 'Commands'],
  ['channels', 'Chat channels'],
]);

/**
 * The thing that the open card is about, and the question that brings the card up to date.
 * @type {{ subject: string, id: string, action: Action } | null}
 */
let source = null;
let isRefreshing = false;

/**
 * @param {Thing} thing
 * @param {Thing[]} contents
 */
function contentsOf(thing, contents) {
  if (thing.kind !== 'item') {
    const gear = contents.map((item) => item.name).join(', ');
    return gear && element('p', { class: 'quiet' }, `Equipment: ${gear}`);
  }
  if (thing.capacity === undefined || thing.object?.locked) {
    return undefined;
  }
  const list = element('ul', { class: 'things', 'data-empty': 'It is empty.' });
  showThings(list, contents);
  return list;
}

/**
 * @param {Thing} thing
 * @param {Thing[]} contents
 */
function choicesOnCard(thing, contents) {
  const offered = choicesFor(thing).filter(({ label }) => !label.startsWith('Look'));
  /** @type {Choice[]} */
  const choices = offered.slice(0, CARD_CHOICES_MAX).map((choice) => ({
    ...choice,
    run() {
      closeCard();
      choice.run?.();
    },
  }));
  if (thing.kind === 'item' && contents.length > 0) {
    const action = { verb: 'get', target: 'all', other: thing.id };
    choices.unshift({ label: 'Take everything out', run: () => actNear(thing, action) });
  }
  return choices;
}

/**
 * @param {Inspection} inspection
 * @returns {Card}
 */
function inspectionCard({ thing, description = '', contents }) {
  const words = description !== '' && element('div', { class: 'prose' }, ...prose(description));
  if (!thing) {
    return { subject: description, title: 'A closer look', body: [words] };
  }
  const { vitals, object } = thing;
  const notes = capitalized(notesOn(thing).join(', '));
  const body = [
    words,
    object?.text && element('p', { class: 'lines' }, `It reads: ${object.text}`),
    notes && element('p', { class: 'quiet' }, notes),
    vitals && gauge(vitals.hp, vitals.hp_max),
    contentsOf(thing, contents),
    element('div', { class: 'buttons' }, ...choiceButtons(choicesOnCard(thing, contents))),
  ];
  const title = counted(titleOf(thing), thing.quantity);
  return { subject: `look ${thing.id}`, title, picture: picture(thing), body };
}

/**
 * @param {Wares} wares
 * @returns {Card}
 */
function waresCard({ keeper, purse, wares }) {
  const rows = wares.map(({ template, name, price, art }, index) => {
    const buy = button(
      { class: 'main bare' },
      () => act({ verb: 'buy', target: `#${index + 1}`, other: keeper.id }),
      picture({ id: template, kind: 'item', name, template, art }),
      element('span', { class: 'text' }, capitalized(name)),
      element('span', { class: price > purse.amount ? 'verb quiet' : 'verb' }, `Buy for ${price}`),
    );
    return element('li', {}, buy);
  });
  const goods = client.state
    .inventory()
    .filter((item) => !item.currency && !item.equipped)
    .map((item) => parting(counted(item.name, item.quantity), 'sell', item, keeper));
  const sell = goods.length > 0 ? choiceButtons([{ label: 'Sell…', choices: goods }]) : [];
  const money = element('p', {}, `You have ${moneyInWords(purse)}.`);
  const body = [
    element('div', { class: 'purse' }, money, ...sell),
    element('ul', { class: 'things', 'data-empty': 'Nothing is for sale.' }, ...rows),
  ];
  return { subject: `list ${keeper.id}`, title: titleOf(keeper), picture: picture(keeper), body };
}

/**
 * Templates to build, or built rooms to visit. Only a built room's id has a tilde.
 * @param {Catalogue} catalogue
 * @returns {Card}
 */
function roomsCard({ title, lines }) {
  const choices = lines.map(({ id = '', text }) =>
    id.includes('~')
      ? { label: `Visit ${text}`, run: () => act({ verb: 'visit', text: id }) }
      : plain(`Build ${text}`, 'build', id),
  );
  const options = element('div', { class: 'options' }, ...choiceButtons(choices));
  return { subject: title, title: 'Rooms', body: [element('p', {}, title), options] };
}

/**
 * What is typed is answered in the log alone, unless there is something to click.
 * @param {Reply} reply
 * @param {Origin} origin
 * @returns {Card | undefined}
 */
function cardFor(reply, { verb, isTyped }) {
  const { inspection, wares, catalogue } = reply;
  if (wares) {
    return waresCard(wares);
  }
  if (catalogue && (verb === 'build' || verb === 'rooms')) {
    return roomsCard(catalogue);
  }
  if (inspection) {
    const hasContents = inspection.thing?.kind === 'item' && inspection.contents.length > 0;
    return hasContents || !isTyped ? inspectionCard(inspection) : undefined;
  }
  const isTrade = verb === 'trade' || verb === 'accept';
  const body = isTrade || (isTyped && !reply.help) ? undefined : replyBody(reply);
  return body && { subject: verb, title: TITLES.get(verb) ?? capitalized(verb), body: [body] };
}

/**
 * @param {Reply} reply
 * @param {Origin} origin
 */
function present(reply, origin) {
  const card = cardFor(reply, origin);
  if (!card) {
    return;
  }
  showCard(card);
  const id = (reply.wares?.keeper ?? reply.inspection?.thing)?.id;
  const verb = reply.wares ? 'list' : 'look';
  source = id === undefined ? null : { subject: card.subject, id, action: { verb, target: id } };
}

/** @param {(string | undefined)[]} involved The ids in an event. */
async function refresh(involved) {
  const asked = source;
  if (!asked || asked.subject !== cardSubject() || isRefreshing) {
    return;
  }
  if (!involved.some((id) => id === asked.id || isMe(id))) {
    return;
  }
  // The reply follows every event that has come by then, so one question at a time is enough.
  isRefreshing = true;
  const reply = await inquire(asked.action);
  isRefreshing = false;
  if (asked.subject === cardSubject() && reply.code === 'ok') {
    present(reply, { verb: asked.action.verb, isTyped: false });
  } else if (asked.subject === cardSubject()) {
    closeCard();
  }
}

export function mountReplyCards() {
  onNewRoom(closeCard);
  onReply(present);
  client.on('item', ({ player, thing, other }) => refresh([player?.id, thing.id, other?.id]));
  client.on('occurrence', ({ kind, actor, updated, removed }) => {
    const changed = updated.map((thing) => thing.id).filter((id) => !isMe(id));
    refresh([kind === 'buy' || kind === 'sell' ? actor : undefined, ...changed, ...removed]);
  });
  client.on('left', ({ player }) => !thingOf(player) && refresh([player]));
}
