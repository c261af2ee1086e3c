// Usage: node server.js broadcast|patches
//
// A client opens /bench/ROOM?sessionId=ID. Its room and seat are made as it connects, which spares
// Colyseus the HTTP request of matchmaking.
import { createServer } from 'node:http';
import { matchMaker, Server } from '@colyseus/core';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { BroadcastRoom, PatchRoom } from './rooms.js';

const HOST = '127.0.0.1';
const ROOM_KIND = 'chat';

/** @type {Record<string, typeof BroadcastRoom | typeof PatchRoom | undefined>} */
const MODES = { broadcast: BroadcastRoom, patches: PatchRoom };

/** @type {Map<string, ReturnType<typeof matchMaker.createRoom>>} */
const rooms = new Map();

/** @param {string} id */
function roomNamed(id) {
  const room = rooms.get(id) ?? matchMaker.createRoom(ROOM_KIND, { id });
  rooms.set(id, room);
  return room;
}

/** @param {Request} request */
async function reserveSeat(request) {
  const { pathname, searchParams } = new URL(request.url);
  const room = await roomNamed(pathname.slice(pathname.lastIndexOf('/') + 1));
  await matchMaker.reserveSeatFor(room, {}, { sessionId: searchParams.get('sessionId') });
}

const roomClass = MODES[process.argv[2]];
if (roomClass === undefined) {
  throw new Error('the mode must be broadcast or patches');
}
const listener = createServer();
const transport = new WebSocketTransport({
  server: listener,
  pingInterval: 0,
  beforeUpgrade: reserveSeat,
});
const server = new Server({ transport, greet: false, gracefullyShutdown: false });
server.define(ROOM_KIND, roomClass);
await server.listen(0, HOST);
const { port } = /** @type {import('node:net').AddressInfo} */ (listener.address());
console.log(`ready web=${HOST}:${port}`);
