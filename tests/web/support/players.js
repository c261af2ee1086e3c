// Players on the client library.
import WebSocket from 'ws';
import { Client } from '../../../gateway/web/lib/warren.js';

export const PASSWORD = 'open-sesame';

/** A connected client that is closed when the test `t` ends. `server` needs only a `socketUrl`. */
export async function connect(t, server, options = {}) {
  const quick = { WebSocket, retryFirstMs: 10, retryMaxMs: 50 };
  const client = new Client(server.socketUrl, { ...quick, ...options });
  t.after(() => client.close());
  await client.connect();
  return client;
}

/** As `connect`, logged in as a new character. */
export async function join(t, server, name, options = {}) {
  const client = await connect(t, server, options);
  await client.create(name, PASSWORD);
  return client;
}

/** The next value of that name that `accepts` takes. Ask before causing it. */
export function next(client, name, accepts = () => true) {
  return new Promise((resolve) => {
    const off = client.on(name, (value) => {
      if (accepts(value)) {
        off();
        resolve(value);
      }
    });
  });
}

export async function untilStatus(client, status) {
  if (client.status !== status) {
    await next(client, 'status', (now) => now === status);
  }
}
