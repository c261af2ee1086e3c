// The client library's requests and links, against a real server.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, before, describe, test } from 'node:test';
import WebSocket from 'ws';
import { Client, Refusal } from '../../gateway/web/lib/warren.js';
import { PASSWORD, connect, join, next, untilStatus } from './support/players.js';
import { TYPES_FILE, protocolTypes } from './support/protocol-types.js';
import { startRelay } from './support/relay.js';
import { Server, scratchFolder } from './support/server.js';

const WORLD = 'items: [{id: bean, stackable: true}]\nrooms: [{id: yard, name: The Yard}]';
const BEANS = 100;

const junkBean = (client) => client.act({ verb: 'junk', target: 'bean', quantity: 1 });
const beansOf = (client) => client.state.inventory()[0].quantity;
const codeOf = (request) => request.catch((error) => error).then(({ code }) => code);

test('protocol.d.ts follows the schemas', () => {
  const isCurrent = readFileSync(TYPES_FILE, 'utf8') === protocolTypes();
  assert.ok(isCurrent, 'gateway/web/lib/protocol.d.ts is stale. Run `make web-types`.');
});

describe('the client library', { timeout: 60000 }, () => {
  let server;
  before(async () => {
    server = await Server.start({ world: scratchFolder({ 'world.yaml': WORLD }) });
  });
  after(() => server.stop());

  async function joinWithBeans(t, way, name, options) {
    const client = await join(t, way, name, options);
    await Promise.all([next(client, 'occurrence'), server.admin('give', name, 'bean', `${BEANS}`)]);
    return client;
  }

  test('knows the player by the first snapshot, and queues requests behind a login', async (t) => {
    const ada = await connect(t, server);
    assert.equal(ada.status, 'open');
    const seen = [];
    ada.on('snapshot', () => seen.push(ada.state.me));
    const [welcome, look] = await Promise.all([ada.create('Ada', PASSWORD), ada.line('look')]);
    assert.deepEqual(seen, ['@ada']);
    assert.deepEqual(ada.session, { name: 'Ada', token: welcome.token });
    assert.equal(look.room.name, 'The Yard');
    assert.equal(ada.status, 'playing');
  });

  test('rejects what is refused, unreadable or too long, and carries on', async (t) => {
    const bo = await join(t, server, 'Bo');
    const refusal = await bo.line('north').catch((error) => error);
    assert.ok(refusal instanceof Refusal);
    assert.deepEqual([refusal.code, refusal.message], ['not_found', refusal.reply.message]);
    const requests = [bo.act({ verb: 'walk', x: 0.5 }), bo.line('é'.repeat(9000)), bo.line('look')];
    assert.deepEqual(await Promise.all(requests.map(codeOf)), ['bad_request', 'bad_request', 'ok']);
  });

  test('logs in by typed lines, with a password prompt', async (t) => {
    const cy = await connect(t, server);
    const lines = ['create Cy', PASSWORD, 'look'].map((line) => codeOf(cy.line(line)));
    assert.deepEqual(await Promise.all(lines), ['password_needed', 'ok', 'ok']);
    assert.equal(cy.session.name, 'Cy');
  });

  test('never sends a password to a link that did not ask for it', async (t) => {
    const relay = await startRelay(t, server);
    const client = await connect(t, relay);
    assert.equal(await codeOf(client.line('create Di')), 'password_needed');
    relay.cut();
    await next(client, 'status', (status) => status === 'open');
    await assert.rejects(client.line(PASSWORD), { code: 'disconnected', wasSent: false });
    await client.create('Di', PASSWORD);
  });

  test('applies each request once, whether it or its reply was lost', async (t) => {
    const relay = await startRelay(t, server);
    const ed = await joinWithBeans(t, relay, 'Ed');
    const witness = await join(t, server, 'Witness');
    relay.deafen();
    const requests = [junkBean(ed), junkBean(ed), ed.line('say done')].map(codeOf);
    await next(witness, 'said');
    relay.gag();
    requests.push(codeOf(junkBean(ed)));
    relay.cut();
    await untilStatus(ed, 'reconnecting');
    requests.push(codeOf(junkBean(ed)));
    const codes = await Promise.all(requests);
    assert.deepEqual(codes, ['already_handled', 'already_handled', 'ok', 'ok', 'ok']);
    assert.equal(beansOf(ed), BEANS - 4);
  });

  test('numbers its requests past those of a stored session', async (t) => {
    const first = await joinWithBeans(t, server, 'Flo');
    await junkBean(first);
    await junkBean(first);
    first.close();
    const second = await connect(t, server);
    await second.resume(first.session);
    await junkBean(second);
    assert.equal(beansOf(second), BEANS - 3);
  });

  test('keeps the token that a change of password gives', async (t) => {
    const first = await connect(t, server);
    await first.create('Pia', 'old secret');
    await first.act({ verb: 'password', target: 'old secret', text: 'new secret' });
    first.close();
    const second = await connect(t, server);
    assert.equal((await second.resume(first.session)).name, 'Pia');
  });

  test("does not take another client's requests for its own", async (t) => {
    const relay = await startRelay(t, server);
    const gus = await joinWithBeans(t, relay, 'Gus');
    relay.isDown = true;
    relay.gag();
    const lost = codeOf(junkBean(gus));
    relay.cut();
    const other = await connect(t, server);
    await other.resume(gus.session);
    await Promise.all([other.line('look'), other.line('look')]);
    relay.isDown = false;
    assert.equal(await lost, 'disconnected');
    await junkBean(gus);
    assert.equal(beansOf(gus), BEANS - 1);
  });

  test('leaves a link that is dead but never closes', async (t) => {
    const relay = await startRelay(t, server);
    const hal = await join(t, relay, 'Hal', { patienceMs: 300 });
    relay.deafen();
    await untilStatus(hal, 'reconnecting');
    assert.equal(hal.reason.message, 'The server does not answer.');
    await hal.line('look');
  });

  test('probes a quiet link, and keeps its replies in step', async (t) => {
    let onProbe;
    const probed = new Promise((resolve) => (onProbe = resolve));
    class Spy extends WebSocket {
      send(text) {
        super.send(text);
        if (text === '{"id":0}') {
          onProbe();
        }
      }
    }
    const ivy = await join(t, server, 'Ivy', { WebSocket: Spy, patienceMs: 300 });
    await probed;
    assert.equal((await ivy.line('look')).room.id, 'yard');
  });

  test('refuses more than 1,000 waiting requests, and fails the rest on closing', async (t) => {
    const relay = await startRelay(t, server);
    const jo = await join(t, relay, 'Jo');
    relay.gag();
    const waiting = Array.from({ length: 1000 }, () => codeOf(jo.line('look')));
    assert.equal(await codeOf(jo.line('look')), 'busy');
    jo.close();
    assert.deepEqual(new Set(await Promise.all(waiting)), new Set(['disconnected']));
    await assert.rejects(jo.line('look'), { code: 'disconnected', wasSent: false });
  });

  test('stays away once it is replaced, is kicked or has quit', async (t) => {
    const endings = {
      replaced: async (name) => (await connect(t, server)).login(name, PASSWORD),
      kicked: (name) => server.admin('kick', name),
      quit: (name, client) => client.line('quit'),
    };
    for (const [reason, end] of Object.entries(endings)) {
      const client = await join(t, server, reason);
      const [goodbye] = await Promise.all([next(client, 'goodbye'), end(reason, client)]);
      assert.deepEqual([goodbye.reason, client.status], [reason, 'closed']);
      assert.equal(client.session === null, reason !== 'replaced');
    }
  });

  test('is left logged out if its token ended while it was away', async (t) => {
    const relay = await startRelay(t, server);
    const kit = await join(t, relay, 'Kit');
    relay.isDown = true;
    relay.cut();
    await untilStatus(kit, 'reconnecting');
    const waiting = codeOf(kit.line('look'));
    await (await connect(t, server)).login('Kit', PASSWORD);
    relay.isDown = false;
    assert.equal(await waiting, 'disconnected');
    assert.deepEqual([kit.status, kit.session, kit.state.room], ['open', null, null]);
    assert.equal(kit.reason.code, 'bad_credentials');
    await kit.login('Kit', PASSWORD);
    await kit.line('look');
  });

  test('reports a listener that throws, and calls the others', async (t) => {
    const errors = [];
    const lee = await join(t, server, 'Lee', { onListenerError: (error) => errors.push(error) });
    const failure = new Error('a bug');
    const off = lee.on('said', () => {
      throw failure;
    });
    await Promise.all([next(lee, 'said'), lee.line('say once')]);
    off();
    await lee.line('say twice');
    assert.deepEqual(errors, [failure]);
  });

  test('gives up a first connection that fails, and can try again', async (t) => {
    const relay = await startRelay(t, server);
    relay.isDown = true;
    const client = new Client(relay.socketUrl, { WebSocket });
    t.after(() => client.close());
    await assert.rejects(client.connect(), { code: 'disconnected' });
    assert.equal(client.status, 'closed');
    relay.isDown = false;
    assert.equal((await client.connect()).protocol, 1);
  });

  test('carries on after the server has stopped, and after it has crashed', async (t) => {
    const max = await joinWithBeans(t, server, 'Max');
    const [goodbye] = await Promise.all([next(max, 'goodbye'), server.stop()]);
    assert.deepEqual([goodbye.reason, max.status], ['shutdown', 'reconnecting']);
    await Promise.all([junkBean(max), server.start()]);

    const requests = Array.from({ length: 20 }, () => codeOf(junkBean(max)));
    await requests[0];
    await server.kill();
    await server.start();
    for (const code of await Promise.all(requests)) {
      assert.match(code, /^(ok|already_handled)$/);
    }
    assert.equal(beansOf(max), BEANS - 21);
  });
});
