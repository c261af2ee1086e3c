// A real `warren admin dashboard`, and a real cluster for it to look at.
import { once } from 'node:events';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout } from 'node:timers/promises';
import { ROOT, WARREN, run, scratchFolder, start } from './server.js';

const LOOK_AGAIN_MS = 50;

/** Gives what `look` gives, once that is truthy. The test's timeout ends the wait. */
export async function until(look) {
  for (;;) {
    const found = await look();
    if (found) {
      return found;
    }
    await setTimeout(LOOK_AGAIN_MS);
  }
}

/** Gives the child and every NAME=VALUE of its `ready` line. It is killed when `t` ends. */
async function startWarren(t, args) {
  const child = start(WARREN, args);
  t.after(() => child.kill('SIGKILL'));
  const started = { child, log: '' };
  child.stderr.on('data', (text) => (started.log += text));
  const line = await new Promise((resolve, reject) => {
    createInterface(child.stdout).on('line', (text) => text.startsWith('ready ') && resolve(text));
    child.on('close', () => reject(new Error(`warren ${args[0]} ended:\n${started.log}`)));
  });
  const pairs = [...line.matchAll(/ (\w+)=(\S+)/g)].map(([, name, value]) => [name, value]);
  return Object.assign(started, Object.fromEntries(pairs));
}

/** `target` is the options that say which world it is for. */
export async function startDashboard(t, target) {
  const started = await startWarren(t, ['admin', ...target, 'dashboard']);
  const headers = { Authorization: `Bearer ${started.token}` };
  const origin = `http://${started.dashboard}`;
  return Object.assign(started, {
    async figures(afterMs = 0) {
      return (await fetch(`${origin}/api/figures?after_ms=${afterMs}`, { headers })).json();
    },
    /** Gives the last line of the answer. */
    async command(...words) {
      const options = { method: 'POST', headers, body: JSON.stringify({ words }) };
      const text = await (await fetch(`${origin}/api/command`, options)).text();
      return JSON.parse(text.trim().split('\n').at(-1));
    },
  });
}

async function freeUrls(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const urls = servers.map((server) => `http://127.0.0.1:${server.address().port}`);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return urls;
}

async function startEtcd(t, folder) {
  const [url, peer] = await freeUrls(2);
  const etcd = start('etcd', [
    `--data-dir=${join(folder, 'etcd')}`,
    `--listen-client-urls=${url}`,
    `--advertise-client-urls=${url}`,
    `--listen-peer-urls=${peer}`,
    `--initial-advertise-peer-urls=${peer}`,
    `--initial-cluster=default=${peer}`,
    '--heartbeat-interval=20',
    '--election-timeout=100',
  ]);
  t.after(() => etcd.kill('SIGKILL'));
  await new Promise((resolve, reject) => {
    createInterface(etcd.stderr).on('line', (text) => /ready to serve/.test(text) && resolve());
    etcd.on('close', () => reject(new Error('etcd did not start')));
  });
  return url;
}

/** Harbor on etcd. Its `startShard` and `startGateway` add processes, and give them. */
export async function startCluster(t) {
  const folder = scratchFolder();
  const key = join(folder, 'cluster.key');
  await run(WARREN, ['keygen', key]);
  const target = ['--etcd', await startEtcd(t, folder), '--key', key];
  const shard = ['shard', join(ROOT, 'worlds/harbor'), '--data', join(folder, 'shards')];
  const gateway = ['gateway', '--telnet', '127.0.0.1:0', '--web', '127.0.0.1:0'];
  return {
    target,
    startShard: (id) => startWarren(t, [...shard, '--id', String(id), ...target]),
    startGateway: () => startWarren(t, [...gateway, ...target]),
  };
}
