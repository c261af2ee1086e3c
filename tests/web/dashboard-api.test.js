import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync, readdirSync } from 'node:fs';
import { request } from 'node:http';
import { join as joinPath } from 'node:path';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';
import { startCluster, startDashboard, until } from './support/dashboard.js';
import { join, next } from './support/players.js';
import { ROOT, Server, WARREN, run, scratchFolder } from './support/server.js';

const PAGE_FOLDER = 'cli/admin/dashboard/page';
const LIMIT = { timeout: 120000 };

/** Unlike fetch, it sends the path and the headers as they are given. */
async function send(address, path, { method = 'GET', headers = {}, body } = {}) {
  const [host, port] = address.split(':');
  const sent = request({ host, port, path, method, headers }).end(body);
  const [response] = await once(sent, 'response');
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

test('the dashboard of a `warren run`', LIMIT, async (t) => {
  const server = await Server.start({ args: ['--shards', '2'] });
  t.after(() => server.stop());
  const target = ['--data', server.data];
  const board = await startDashboard(t, target);
  const ada = await join(t, server, 'Ada');
  const bearer = { Authorization: `Bearer ${board.token}` };
  const ask = (path, options) => send(board.dashboard, path, options);
  const post = (headers, body) => ask('/api/command', { method: 'POST', headers, body });
  const kick = JSON.stringify({ words: ['kick', 'Ada'] });
  const assertNobodyWasKicked = async () => assert.equal((await server.admin('who')).count, 1);

  await t.test('gives nothing and does nothing without its token', async () => {
    const nearly = board.token.slice(0, -1);
    for (const wrong of ['', 'Bearer ', `Bearer ${nearly}`, `Bearer ${nearly}!`, board.token]) {
      const headers = wrong ? { Authorization: wrong } : {};
      assert.equal((await ask('/api/figures', { headers })).status, 401);
      assert.equal((await post(headers, kick)).status, 401);
    }
    assert.equal((await ask(`/api/figures?token=${board.token}`)).status, 401);
    await assertNobodyWasKicked();
  });

  await t.test('refuses other sites, even with the token, but not a tunnel', async () => {
    const strangers = [
      { Host: 'elsewhere.example' },
      { Host: 'localhost.elsewhere.example' },
      { Host: '127.0.0.1.elsewhere.example:80' },
      { Origin: 'http://elsewhere.example' },
      { Origin: `http://${server.web}` },
      { Origin: 'null' },
    ];
    for (const headers of strangers) {
      assert.equal((await ask('/', { headers })).status, 403);
      assert.equal((await post({ ...bearer, ...headers }, kick)).status, 403);
    }
    await assertNobodyWasKicked();
    const headers = { ...bearer, Host: 'localhost:9000', Origin: 'http://localhost:9000' };
    assert.equal((await ask('/api/figures', { headers })).status, 200);
  });

  await t.test('takes only the commands of its page, and only by POST', async () => {
    const byGet = await ask('/api/command', { headers: bearer });
    assert.deepEqual([byGet.status, byGet.headers.allow], [405, 'POST']);
    for (const words of [['give', 'Ada', 'coin'], ['backup', 'x'], ['reload'], ['dashboard']]) {
      assert.match((await board.command(...words)).error, /does not offer/);
    }
    for (const body of ['', '{', '[]', '{"words":[]}', '{"words":["kick",7]}', '{"words":[""]}']) {
      assert.equal((await post(bearer, body)).status, 400, body);
    }
    assert.equal((await post(bearer, ' '.repeat(100000) + kick)).status, 413);
    assert.equal((await ask('/api/figures?after_ms=x', { headers: bearer })).status, 400);
    assert.match((await board.command('kick', 'Nobody')).error, /Nobody|no such|not/i);
    await assertNobodyWasKicked();
  });

  await t.test('serves its page under a strict policy, and no other file', async () => {
    const { headers, body } = await ask('/');
    assert.match(headers['content-security-policy'], /^default-src 'none'; script-src 'self';/);
    assert.equal(headers['referrer-policy'], 'no-referrer');
    assert.ok(!body.includes(board.token) && !board.log.includes(board.token));
    for (const path of ['/../../../../gateway/web/index.html', '/types.d.ts', '/api']) {
      assert.equal((await ask(path)).status, 404, path);
    }
  });

  await t.test('is not on the public port', async () => {
    const folders = ['', '/dashboard', `/${PAGE_FOLDER}`, `/../../${PAGE_FOLDER}`];
    for (const name of readdirSync(joinPath(ROOT, PAGE_FOLDER))) {
      const content = readFileSync(joinPath(ROOT, PAGE_FOLDER, name), 'utf8');
      for (const folder of folders) {
        assert.notEqual((await send(server.web, `${folder}/${name}`)).body, content);
      }
    }
    for (const path of ['/api/figures', '/api/command', '/dashboard']) {
      assert.equal((await send(server.web, path, { headers: bearer })).status, 404);
    }
  });

  await t.test('keeps a history, and gives only the part that is new', async () => {
    const { samples } = await until(async () => {
      await ada.line('say hello');
      const figures = await board.figures();
      const [gateway] = Object.values(figures.samples.at(-1).gateways);
      return gateway?.commands > 0 && figures;
    });
    assert.deepEqual(Object.keys(samples[0].shards).sort(), ['0', '1']);
    assert.deepEqual((await board.figures(samples[0].at_ms)).samples[0], samples[1]);
  });

  await t.test('tells that the server is down, and finds it again', async () => {
    await server.kill();
    const down = await until(async () => {
      const figures = await board.figures();
      return figures.trouble && figures;
    });
    assert.equal((await board.command('who')).ok, false);
    await server.start();
    const first = await until(async () => (await board.figures(down.heard_at_ms)).samples[0]);
    assert.equal(first.shards[0].messages, undefined, 'a rate across a restart');
    assert.equal((await board.figures()).trouble, null);
    await until(() => ada.status === 'playing');
    const heard = next(ada, 'event', (event) => JSON.stringify(event).includes('Back again'));
    assert.equal((await board.command('announce', 'Back again')).ok, true);
    await heard;
  });

  await t.test('listens only on loopback, and says why it cannot start', async () => {
    const start = (...options) => run(WARREN, ['admin', 'dashboard', ...options]);
    for (const address of ['0.0.0.0:0', '[::]:0']) {
      await assert.rejects(start(...target, '--listen', address), { code: 2, stderr: /SSH/ });
    }
    await assert.rejects(start(...target, '--listen', board.dashboard), { code: 1, stderr: /use/ });
    await assert.rejects(start('--data', scratchFolder()), { code: 1, stdout: '' });
  });

  await t.test('has a new token each time, and ends well on a signal', async () => {
    const second = await startDashboard(t, target);
    assert.notEqual(second.token, board.token);
    for (const [{ child }, signal] of [[board, 'SIGINT'], [second, 'SIGTERM']]) {
      child.kill(signal);
      assert.deepEqual(await once(child, 'exit'), [0, null]);
    }
  });
});

test('the dashboard of a cluster outlives the shard that it asks', LIMIT, async (t) => {
  const cluster = await startCluster(t);
  const first = await cluster.startShard(0);
  const board = await startDashboard(t, cluster.target);
  await cluster.startShard(1);
  const states = async () => (await board.figures()).status.shards.map(({ state }) => state).join();
  await until(async () => (await states()) === 'up,up');
  first.child.kill('SIGKILL');
  await until(async () => (await states()) === 'down,up');
  assert.deepEqual(await board.command('who'), { ok: true, body: { count: 0, players: [] } });
});
