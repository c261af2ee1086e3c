// The world's rooms, which are asked for only when someone needs them.
import { command } from './api.js';

/** @import { Room } from './types.js' */

/** @type {Room[]} */
let rooms = [];

export function knownRooms() {
  return rooms;
}

/** The old list stays if the server does not answer. It only makes suggestions. */
export async function refreshRooms() {
  ({ rooms } = await command(['rooms']).catch(() => ({ rooms })));
}
