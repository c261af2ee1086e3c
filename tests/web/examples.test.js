// The programs in examples/, run as their readers would run them.
import assert from 'node:assert/strict';
import { on } from 'node:events';
import { createInterface } from 'node:readline';
import { after, before, describe, test } from 'node:test';
import { PASSWORD, connect, join, next, untilStatus } from './support/players.js';
import { ROOT, Server, WARREN, run, scratchFolder, start } from './support/server.js';

// The one for which the system's packages are installed.
const PYTHON = process.env.PYTHON ?? '/usr/bin/python3';

describe('the examples', { timeout: 60000 }, () => {
  let server;
  before(async () => (server = await Server.start()));
  after(() => server.stop());

  const announce = (...args) =>
    run(PYTHON, [`${ROOT}examples/announce.py`, '--data', server.data, ...args]);

  test('the bot greets, and answers after a restart', async (t) => {
    const args = [`${ROOT}examples/bot.js`, server.socketUrl, 'Porter', 'pw'];
    const bot = start(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'] });
    t.after(() => bot.kill());
    const lines = on(createInterface(bot.stdout), 'line');
    const untilPlaying = async () => {
      const [line] = (await lines.next()).value;
      return line === 'playing' || untilPlaying();
    };
    await untilPlaying();
    const ada = await connect(t, server);
    const [greeting] = await Promise.all([next(ada, 'said'), ada.create('Ada', PASSWORD)]);
    assert.equal(greeting.text, 'Welcome to The Quay, Ada!');

    await server.restart();
    await Promise.all([untilPlaying(), untilStatus(ada, 'playing')]);
    const answer = next(ada, 'said', ({ text }) => text.startsWith('Ada gets'));
    await ada.line('say Roll for me');
    assert.match((await answer).text, /^Ada gets a [1-6]\.$/);
  });

  test('the Python program makes an announcement', async (t) => {
    const bo = await join(t, server, 'Bo');
    const [text] = await Promise.all([next(bo, 'announcement'), announce('Café at five.')]);
    assert.equal(text, 'Café at five.');
  });

  test('with another key, it gets nowhere and says so', async () => {
    const key = `${scratchFolder()}/other.key`;
    await run(WARREN, ['keygen', key]);
    await assert.rejects(announce('--key', key, '--wait', '0.3', 'Hello'), { stderr: /its key/ });
  });
});
