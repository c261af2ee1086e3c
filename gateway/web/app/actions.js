/** What can be done with each thing. The server has the last word; these are the likely ones. */

import { suggest } from './command_line.js';
import { startPlacing } from './placing.js';
import { ask } from './question.js';
import { act, actNear } from './requests.js';
import { isTrading } from './trade.js';
import { capitalized } from './words.js';
import { carried, client, hasFloor, inRoom, isCarried, isMe, me } from './world.js';

/** @import { Action, Thing } from '../lib/protocol.js' */
/** @import { Choice } from './menu.js' */

/** @typedef {(Choice | false | undefined)[]} Offers */

const NOTE_COLOURS = ['yellow', 'blue', 'pink', 'green'];

/** Behaviors that work by being stood on. */
const UNDERFOOT = new Set([
  'roller',
  'pressure_plate',
  'teleport_tile',
  'stack_helper',
  'banzai_tile',
  'banzai_pad',
  'freeze_tile',
  'freeze_exit',
  'football_goal',
]);

/** Behaviors whose `use` works from anywhere, or does its own walking. */
const FROM_AFAR = new Set([
  'teleport',
  'teleport_tile',
  'game_gate',
  'game_timer',
  'scoreboard',
  'post_it',
  'trophy',
  'sticky_pole',
]);

const USE_LABELS = new Map([
  ['toggle', 'Switch'],
  ['background_toner', 'Switch'],
  ['dice', 'Roll'],
  ['one_way_gate', 'Go through'],
  ['teleport', 'Teleport'],
  ['teleport_tile', 'Teleport'],
  ['firework', 'Set off'],
  ['mystery_box', 'Open'],
  ['post_it', 'Read'],
  ['trophy', 'Read'],
  ['mannequin', 'Try on'],
  ['game_gate', 'Team'],
  ['scoreboard', 'Scores'],
  ['football', 'Kick'],
  ['banzai_puck', 'Kick'],
  ['freeze_tile', 'Throw'],
  ['freeze_block', 'Throw'],
]);

/** @param {Offers} offers */
function fitting(offers) {
  return offers.flatMap((offer) => (offer && offer.choices?.length !== 0 ? [offer] : []));
}

/**
 * @param {string} label
 * @param {string} verb
 * @param {Thing | string} [target]
 * @returns {Choice}
 */
export function plain(label, verb, target) {
  const action = { verb, target: typeof target === 'object' ? target.id : target };
  return { label, run: () => act(action) };
}

/**
 * @param {string} label
 * @param {string} verb
 * @param {Thing} thing
 * @returns {Choice}
 */
function near(label, verb, thing) {
  return { label, run: () => actNear(thing, { verb, target: thing.id }) };
}

/**
 * An action that needs some words first.
 * @param {string} label
 * @param {string} title
 * @param {(words: string) => unknown} run
 * @returns {Choice}
 */
export function worded(label, title, run) {
  return {
    label: `${label}…`,
    async run() {
      const words = await ask(title, label, {});
      return words !== null && run(words);
    },
  };
}

/**
 * Hands over an item, or as much of a stack as the player says.
 * @param {string} label
 * @param {string} verb
 * @param {Thing} thing
 * @param {Thing} [other]
 * @returns {Choice}
 */
export function parting(label, verb, thing, other) {
  /** @type {Action} */
  const action = { verb, target: thing.id, other: other?.id };
  const most = thing.quantity ?? 1;
  const field = { type: 'number', min: 1, max: most, value: most };
  return {
    label,
    async run() {
      const count = most > 1 ? await ask(`How many of ${most}?`, capitalized(verb), field) : '';
      if (count !== null) {
        const quantity = most > 1 ? Number(count) : undefined;
        await actNear(verb === 'sell' ? thing : (other ?? thing), { ...action, quantity });
      }
    },
  };
}

/** @param {Thing} thing */
function useOf(thing) {
  const { behavior = '', status, mode, locked } = thing.object ?? {};
  if (behavior === 'gate') {
    return near(mode ? 'Close' : 'Open', 'use', thing);
  }
  if (status === 'consumed' || status === 'broken') {
    return undefined;
  }
  const label = USE_LABELS.get(behavior);
  if (!label && (UNDERFOOT.has(behavior) || (!behavior && !status))) {
    return undefined;
  }
  const make = FROM_AFAR.has(behavior) ? plain : near;
  return make(label ?? (locked ? 'Open' : 'Use'), 'use', thing);
}

/**
 * The verbs that belong to one kind of furniture.
 * @param {Thing} thing
 * @returns {Offers}
 */
function specialsOf(thing) {
  const target = thing.id;
  /** @param {string} verb */
  const withText = (verb) => (/** @type {string} */ text) => actNear(thing, { verb, target, text });
  switch (thing.object?.behavior) {
    case 'dice':
      return [near('Blank', 'close', thing)];
    case 'rentable':
      return [near('Rent', 'rent', thing), near('Buy out', 'buyout', thing)];
    case 'trophy':
      return [worded('Inscribe', 'What shall it say, for good?', withText('inscribe'))];
    case 'mannequin':
      return [worded('Dress', 'What is your outfit called?', withText('dress'))];
    case 'background_toner':
      return [worded('Colour', 'Which colour? Such as purple, or 3366ff.', withText('colour'))];
    case 'post_it': {
      const choices = NOTE_COLOURS.map((colour) => ({
        label: capitalized(colour),
        run: () => withText('colour')(colour),
      }));
      const write = worded('Write', 'What shall it say?', withText('write'));
      return [write, { label: 'Colour…', choices }];
    }
    case 'love_lock': {
      const choices = otherPlayers().map((player) => ({
        label: player.name,
        run: () => actNear(thing, { verb: 'invite', target: player.name, other: target }),
      }));
      return [{ label: 'Invite…', choices }];
    }
    case 'stack_helper': {
      const set = (/** @type {string} */ other) => act({ verb: 'height', target, other });
      return [worded('Set height', 'How high, in hundredths?', set)];
    }
    case 'game_timer':
      return [plain('Reset', 'timer', 'reset')];
    default:
      return [];
  }
}

function otherPlayers() {
  return client.state.players().filter((player) => !isMe(player.id));
}

/**
 * @param {Thing} item
 * @returns {Offers}
 */
function handingsOf(item) {
  const containers = [...carried(), ...inRoom()].filter(
    (thing) => thing.capacity !== undefined && thing.id !== item.id,
  );
  const isForSale = !item.currency && inRoom().some((thing) => thing.shop);
  /** @type {(verb: string, others: Thing[]) => Choice[]} */
  const toEach = (verb, others) => others.map((other) => parting(other.name, verb, item, other));
  return [
    isTrading() && parting('Offer', 'offer', item),
    isForSale && parting('Sell', 'sell', item),
    isForSale && plain('Ask its price', 'value', item),
    { label: 'Give to…', choices: toEach('give', otherPlayers()) },
    { label: 'Put in…', choices: toEach('put', containers) },
    parting('Drop', 'drop', item),
    {
      label: 'Destroy…',
      async run() {
        const answer = await ask(`Destroy ${item.name}, for good?`, 'Destroy');
        return answer !== null && act({ verb: 'junk', target: item.id });
      },
    },
  ];
}

/**
 * @param {Thing} item
 * @returns {Offers}
 */
function ofCarried(item) {
  const look = plain(item.capacity === undefined ? 'Look' : 'Look in', 'look', item);
  if (!isMe(item.holder)) {
    return [takeOut(item), useOf(item), look];
  }
  if (item.equipped) {
    return [plain('Remove', 'remove', item), look];
  }
  const isFurniture = item.object?.surface !== undefined;
  return [
    item.slot === 'wielded' && plain('Wield', 'wield', item),
    item.slot && item.slot !== 'wielded' && plain('Wear', 'wear', item),
    isFurniture && { label: 'Place', run: () => startPlacing(item) },
    (!isFurniture || item.object?.behavior === 'mystery_box') && useOf(item),
    look,
    ...(item.object?.behavior === 'trophy' || item.object?.on_wall ? specialsOf(item) : []),
    ...handingsOf(item),
  ];
}

/**
 * @param {Thing} item
 * @returns {Choice}
 */
function takeOut(item) {
  const action = { verb: 'get', target: item.id, other: item.holder };
  return { label: 'Take out', run: () => actNear(item, action) };
}

/**
 * @param {Thing} item
 * @returns {Offers}
 */
function ofStanding(item) {
  const { placed, surface, behavior = '', locked, status } = item.object ?? {};
  const isOnTile = item.at !== undefined;
  const isOpenToView = item.capacity !== undefined && !locked;
  const isUnderfoot = UNDERFOOT.has(behavior) || (surface === 'walkable' && !behavior && !status);
  return [
    !placed && !item.fixed && near('Take', 'get', item),
    isOnTile && placed && surface === 'sit' && plain('Sit', 'sit', item),
    isOnTile && placed && surface === 'lay' && plain('Lie down', 'lie', item),
    isOpenToView && near('Look in', 'look', item),
    isOnTile && placed && isUnderfoot && plain('Step on', 'walk', item),
    (placed || surface === undefined) && useOf(item),
    !isOpenToView && plain('Look', 'look', item),
    isOnTile && !isUnderfoot && plain('Walk to', 'walk', item),
    !behavior && status === 'opened' && surface === 'walkable' && near('Close', 'close', item),
    ...specialsOf(item),
    placed && isOnTile && { label: 'Move', run: () => startPlacing(item) },
    placed && isOnTile && plain('Rotate', 'rotate', item),
    placed && plain('Pick up', 'pickup', item),
  ];
}

/**
 * A click never starts a fight: attacking comes first only against an enemy.
 * @param {Thing} creature
 * @returns {Offers}
 */
function ofCreature(creature) {
  const attack = !creature.vitals?.protected && plain('Attack', 'attack', creature);
  const isEnemy = isMe(creature.vitals?.target);
  return [
    isEnemy && attack,
    creature.shop && plain('Shop', 'list', creature),
    creature.kind === 'npc' && plain('Talk', 'talk', creature),
    plain('Look', 'look', creature),
    !isEnemy && attack,
    creature.kind !== 'npc' && plain('Talk', 'talk', creature),
    creature.at && plain('Walk to', 'walk', creature),
  ];
}

/**
 * @param {Thing} player
 * @returns {Offers}
 */
function ofPlayer(player) {
  if (isMe(player.id)) {
    const isUp = (me()?.at?.posture ?? 'standing') === 'standing';
    return [
      plain('Look', 'look', player),
      { label: 'Wave', run: () => act({ verb: 'emote', text: 'waves.' }) },
      hasFloor() && (isUp ? plain('Sit down', 'sit') : plain('Stand up', 'stand')),
    ];
  }
  const gifts = client.state.inventory().filter((item) => !item.equipped);
  return [
    plain('Look', 'look', player),
    { label: 'Tell…', run: () => suggest(`tell ${player.name} `) },
    plain('Trade', 'trade', player),
    { label: 'Give…', choices: gifts.map((item) => parting(item.name, 'give', item, player)) },
    player.at && plain('Walk to', 'walk', player),
    plain('Attack', 'attack', player),
  ];
}

/**
 * The first is what a click does, unless `opensMenu`.
 * @param {Thing} thing
 * @returns {Choice[]}
 */
export function choicesFor(thing) {
  if (thing.kind !== 'item') {
    return fitting(thing.kind === 'player' ? ofPlayer(thing) : ofCreature(thing));
  }
  if (isCarried(thing)) {
    return fitting(ofCarried(thing));
  }
  return thing.holder ? [takeOut(thing), plain('Look', 'look', thing)] : fitting(ofStanding(thing));
}

/**
 * Whether it has no obvious use, so that a click offers them all.
 * @param {Thing} thing
 */
export function opensMenu(thing) {
  return thing.kind === 'player' || isCarried(thing);
}
