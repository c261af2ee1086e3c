// The gateway's WebSocket, tried with npm's `ws`.
import assert from 'node:assert/strict';
import { on, once } from 'node:events';
import { after, before, describe, test } from 'node:test';
import WebSocket from 'ws';
import { Server, scratchFolder } from './support/server.js';

const JSON_PROTOCOL = 'warren.v1.json';
const PROTOBUF = 'warren.v1.protobuf';
const MESSAGE_BYTES_MAX = 16 * 1024;
const HELP = '{"id": 7, "line": "help"}';
const world = scratchFolder({ 'world.yaml': 'world: {name: Tiny}\nrooms: [{id: yard}]' });

/** A socket whose hello has come. `next` gives each later message, and `closed` the status. */
async function open(t, server, subprotocols = [JSON_PROTOCOL], options = {}) {
  const socket = new WebSocket(server.socketUrl, subprotocols, options);
  t.after(() => socket.terminate());
  const messages = on(socket, 'message');
  socket.closed = new Promise((resolve) => socket.on('close', resolve));
  socket.next = async () => {
    const [data, isBinary] = (await messages.next()).value;
    return isBinary ? data : JSON.parse(data);
  };
  socket.hello = await socket.next();
  return socket;
}

async function until(socket, accepts) {
  return accepts(await socket.next()) || until(socket, accepts);
}

async function logIn(socket, name) {
  socket.send(JSON.stringify({ id: 0, create: { name, password: 'pw' } }));
  await until(socket, ({ reply }) => reply);
}

describe('the WebSocket', { timeout: 60000 }, () => {
  let server;
  before(async () => (server = await Server.start({ world })));
  after(() => server.stop());

  test('speaks JSON unless asked otherwise, to any origin, without compression', async (t) => {
    const socket = await open(t, server, [], { origin: 'https://elsewhere.example' });
    assert.deepEqual([socket.protocol, socket.extensions], ['', '']);
    assert.equal(socket.hello.hello.world, 'Tiny');
  });

  test('takes the first subprotocol that it knows, and refuses if there is none', async (t) => {
    const socket = await open(t, server, ['chat', JSON_PROTOCOL, PROTOBUF]);
    assert.equal(socket.protocol, JSON_PROTOCOL);
    await assert.rejects(open(t, server, ['chat']), /400/);
  });

  test('speaks protobuf in binary frames', async (t) => {
    const socket = await open(t, server, [PROTOBUF, JSON_PROTOCOL]);
    assert.deepEqual(socket.hello, Buffer.from('\x0a\x08\x08\x01\x12\x04Tiny'));
    socket.send(Buffer.from('\x08\x07\x2a\x00')); // id: 7, line: ""
    assert.deepEqual(await socket.next(), Buffer.from('\x12\x04\x08\x07\x10\x00'));
  });

  test('answers a frame of the wrong type, or an empty one, and stays open', async (t) => {
    const socket = await open(t, server);
    for (const frame of [Buffer.from(HELP), '']) {
      socket.send(frame);
      assert.equal((await socket.next()).reply.code, 'bad_request');
    }
    socket.send(HELP);
    assert.equal((await socket.next()).reply.code, 'ok');
  });

  test('joins fragments that split characters, with pings between them', async (t) => {
    const socket = await open(t, server);
    await logIn(socket, 'Ada');
    const text = 'é€𝄞';
    for (const byte of Buffer.from(JSON.stringify({ id: 1, line: `say ${text}` }))) {
      socket.send(Buffer.of(byte), { binary: false, fin: false });
      socket.ping(Buffer.of(byte));
      assert.deepEqual(await once(socket, 'pong'), [Buffer.of(byte)]);
    }
    socket.send('', { fin: true });
    assert.equal((await socket.next()).event.said.text, text);
  });

  test('echoes the largest ping, and ignores a pong that it did not ask for', async (t) => {
    const socket = await open(t, server);
    const payload = Buffer.alloc(125, 0xff);
    socket.pong('unasked');
    socket.ping(payload);
    assert.deepEqual(await once(socket, 'pong'), [payload]);
  });

  test("answers the client's close with its status, and logs the player out", async (t) => {
    const [watcher, leaver] = [await open(t, server), await open(t, server)];
    await logIn(leaver, 'Bo');
    await logIn(watcher, 'Cy');
    leaver.close(4000, 'bedtime');
    assert.equal(await leaver.closed, 4000);
    await until(watcher, ({ event }) => event.left?.name === 'Bo');
  });

  test('closes with 1000 after its goodbye', async (t) => {
    const socket = await open(t, server);
    socket.send('{"id": 1, "line": "quit"}');
    assert.equal((await socket.next()).reply.code, 'ok');
    assert.equal((await socket.next()).event.goodbye.reason, 'quit');
    assert.equal(await socket.closed, 1000);
  });

  test('closes with 1007 for text that is not UTF-8', async (t) => {
    const stray = 'ff';
    const overlong = 'c0af';
    const surrogate = 'eda080';
    const unfinished = 'e282';
    for (const hex of [stray, overlong, surrogate, unfinished]) {
      const socket = await open(t, server);
      socket.send('{', { fin: false });
      socket.send(Buffer.from(hex, 'hex'));
      assert.equal(await socket.closed, 1007, hex);
    }
  });

  test('closes with 1002 for a frame without a mask', async (t) => {
    const socket = await open(t, server);
    socket.send(HELP, { mask: false });
    assert.equal(await socket.closed, 1002);
  });

  test('takes a message of 16 KiB, and closes with 1009 for a larger frame', async (t) => {
    for (const size of [MESSAGE_BYTES_MAX + 1, 100 * MESSAGE_BYTES_MAX]) {
      const socket = await open(t, server);
      socket.send(HELP.padEnd(MESSAGE_BYTES_MAX));
      assert.equal((await socket.next()).reply.code, 'ok');
      socket.send(HELP.padEnd(size));
      assert.equal(await socket.closed, 1009);
    }
  });

  test('closes with 1009 as soon as fragments add up to more', async (t) => {
    const socket = await open(t, server);
    for (let sent = 0; sent <= MESSAGE_BYTES_MAX; sent += 1000) {
      socket.send(' '.repeat(1000), { fin: false });
    }
    assert.equal(await socket.closed, 1009);
  });

  test('pings a silent client, and drops only one that does not answer', async (t) => {
    const impatient = await Server.start({ world, settings: { 'limits.link_timeout': '1s' } });
    t.after(() => impatient.stop());
    const alive = await open(t, impatient);
    const dead = await open(t, impatient, [], { autoPong: false });
    await Promise.all([once(alive, 'ping'), once(dead, 'ping')]);
    assert.equal((await dead.next()).event.goodbye.reason, 'timed_out');
    assert.equal(await dead.closed, 1000);
    alive.send(HELP);
    assert.equal((await alive.next()).reply.code, 'ok');
  });
});
