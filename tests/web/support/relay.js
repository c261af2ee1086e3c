// A TCP relay in front of a server, with which a test spoils the network.
import { once } from 'node:events';
import { createConnection, createServer } from 'node:net';

/** It has a `socketUrl` as a Server has, and closes when the test `t` ends. */
export async function startRelay(t, server) {
  const [host, port] = server.web.split(':');
  const pairs = new Set();
  const relay = {
    connections: 0,
    /** While it is set, new connections are closed at once. */
    isDown: false,
    /** The present connections lose all that the server sends, and stay open. */
    deafen: () => pairs.forEach((pair) => (pair.isDeaf = true)),
    /** They lose all that the clients send. */
    gag: () => pairs.forEach((pair) => (pair.isGagged = true)),
    cut: () => pairs.forEach((pair) => pair.cut()),
  };
  const listener = createServer((near) => {
    relay.connections++;
    const far = createConnection({ host, port });
    const cut = () => [near, far].forEach((socket) => socket.destroy());
    const pair = { cut };
    pairs.add(pair);
    near.on('data', (bytes) => pair.isGagged || far.write(bytes));
    far.on('data', (bytes) => pair.isDeaf || near.write(bytes));
    near.on('error', cut).on('close', cut);
    far.on('error', cut).on('close', () => near.end());
    if (relay.isDown) {
      cut();
    }
  });
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  t.after(() => {
    listener.close();
    relay.cut();
  });
  return Object.assign(relay, { socketUrl: `ws://127.0.0.1:${listener.address().port}/ws` });
}
