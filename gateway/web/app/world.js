/** The page's one client, and what it knows. */

import { Client } from '../lib/warren.js';

/** @import { Thing } from '../lib/protocol.js' */

const address = new URL('ws', location.href);
address.protocol = location.protocol === 'https:' ? 'wss:' : 'ws:';

export const client = new Client(address.href);

/** @param {string | undefined} id */
export function thingOf(id) {
  return id === undefined ? undefined : client.state.things.get(id);
}

/** @param {string | undefined} id */
export function isMe(id) {
  return id !== undefined && id === client.state.me;
}

export function me() {
  return thingOf(client.state.me ?? undefined);
}

export function hasFloor() {
  return client.state.room?.floor !== undefined;
}

/** Everybody, and everything that nothing holds. */
export function inRoom() {
  return [...client.state.things.values()].filter((thing) => thing.holder === undefined);
}

/** All that the player has, in bags too. */
export function carried() {
  return [...client.state.things.values()].filter(isCarried);
}

/** @param {Thing} thing */
export function outermost(thing) {
  let outer = thing;
  for (let holder = thingOf(outer.holder); holder; holder = thingOf(outer.holder)) {
    outer = holder;
  }
  return outer;
}

/** @param {Thing} thing */
export function isCarried(thing) {
  return thing.holder !== undefined && isMe(outermost(thing).id);
}

/**
 * Calls `draw` before the next frame after a change, however many changes there were.
 * @param {() => void} draw
 */
export function onChange(draw) {
  let isDue = false;
  client.on('change', () => {
    if (!isDue) {
      isDue = true;
      requestAnimationFrame(() => {
        isDue = false;
        draw();
      });
    }
  });
}

/**
 * Calls `listener` for a snapshot of another room than the last.
 * @param {() => void} listener
 */
export function onNewRoom(listener) {
  /** @type {string | undefined} */
  let last;
  client.on('snapshot', ({ room }) => {
    if (room.id !== last) {
      last = room.id;
      listener();
    }
  });
}
