/** Sends what the player types or clicks, and tells the page of each reply. */

import { Refusal } from '../lib/warren.js';
import { client, outermost, me, onNewRoom, thingOf } from './world.js';

/** @import { Action, Reply, Thing } from '../lib/protocol.js' */

/** @typedef {{ verb: string, isTyped: boolean }} Origin */

const WALK_ENDINGS = ['walk_end', 'walk_blocked', 'walk_stopped'];

/** How many times the player sets out again after a thing that has moved meanwhile. */
const CHASES_MAX = 3;

/** @type {((reply: Reply, origin: Origin) => void)[]} */
const listeners = [];

/**
 * What the player will do at the end of the walk.
 * @type {{ finish: () => unknown, isWalking: boolean } | null}
 */
let errand = null;
let hasActed = false;

/** @param {(reply: Reply, origin: Origin) => void} listener */
export function onReply(listener) {
  listeners.push(listener);
}

/**
 * A refusal is a reply like any other here.
 * @param {Promise<Reply>} request
 * @returns {Promise<Reply>}
 */
async function settle(request) {
  try {
    return await request;
  } catch (error) {
    const reply = error instanceof Refusal ? error.reply : undefined;
    const message = error instanceof Error ? error.message : String(error);
    return reply ?? { id: 0, code: 'unavailable', message };
  }
}

/**
 * @param {Promise<Reply>} request
 * @param {Origin} origin
 */
async function report(request, origin) {
  const reply = await settle(request);
  listeners.forEach((listener) => listener(reply, origin));
  return reply;
}

/** @param {Action} action */
function sendAction(action) {
  hasActed = true;
  return client.act(action);
}

/** An action ends any password prompt that the last line has opened. */
export function hasActedSinceLine() {
  return hasActed;
}

/**
 * @param {string} line
 * @param {string} verb
 */
export function sendLine(line, verb) {
  hasActed = false;
  if (verb === 'walk') {
    errand = null;
  }
  return report(client.line(line), { verb, isTyped: true });
}

/** @param {Action} action */
export function act(action) {
  errand = null;
  return report(sendAction(action), { verb: action.verb, isTyped: false });
}

/**
 * For the page's own questions, whose replies the player is not shown.
 * @param {Action} action
 */
export function inquire(action) {
  return settle(sendAction(action));
}

/** @param {Thing} thing */
function isBeside({ at, object }) {
  const here = me()?.at;
  if (!at || !here) {
    return true;
  }
  const across = Math.max(at.x - here.x, here.x - (at.x + (object?.width ?? 1) - 1), 0);
  const along = Math.max(at.y - here.y, here.y - (at.y + (object?.depth ?? 1) - 1), 0);
  return across + along <= 1;
}

/**
 * Walks up to a thing if need be, and then acts. Any other action meanwhile calls that off.
 * @param {Thing} thing
 * @param {Action} action
 * @param {number} [chasesLeft]
 */
export async function actNear(thing, action, chasesLeft = CHASES_MAX) {
  const find = () => outermost(thingOf(thing.id) ?? thing);
  const goal = find();
  if (isBeside(goal)) {
    await act(action);
    return;
  }
  const { x, y } = goal.at ?? {};
  const finish = () => {
    const { at } = find();
    const hasMoved = at?.x !== x || at?.y !== y;
    return hasMoved && chasesLeft > 0 ? actNear(thing, action, chasesLeft - 1) : act(action);
  };
  const own = { finish, isWalking: false };
  errand = own;
  const reply = await inquire({ verb: 'walk', target: goal.id });
  if (errand !== own) {
    return;
  }
  if (reply.code !== 'ok') {
    errand = null;
    await report(Promise.resolve(reply), { verb: 'walk', isTyped: false });
  } else if (reply.walking) {
    own.isWalking = true;
  } else {
    await act(action);
  }
}

export function watchErrands() {
  onNewRoom(() => {
    errand = null;
  });
  client.on('occurrence', ({ kind, actor }) => {
    if (errand?.isWalking && actor === client.state.me && WALK_ENDINGS.includes(kind)) {
      const { finish } = errand;
      errand = null;
      if (kind === 'walk_end') {
        finish();
      }
    }
  });
}
