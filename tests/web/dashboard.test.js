import assert from 'node:assert/strict';
import { test } from 'node:test';
import { launchBrowser } from './support/browser.js';
import { startDashboard, until } from './support/dashboard.js';
import { join, next, untilStatus } from './support/players.js';
import { Server } from './support/server.js';

const HOSTILE = '<img src=x onerror=alert(1)><i>hi</i>';

test('an operator on the dashboard', { timeout: 120000 }, async (t) => {
  const server = await Server.start({ args: ['--shards', '2'] });
  t.after(() => server.stop());
  const board = await startDashboard(t, ['--data', server.data]);
  const ada = await join(t, server, 'Ada');
  const bo = await join(t, server, 'Bo');
  const room = (await server.admin('state', 'entity', 'Ada')).room;
  await server.admin('set', 'variable', 'room', room, 'sign', HOSTILE);

  const browser = await launchBrowser();
  t.after(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 } });
  const errors = [];
  page.on('pageerror', (error) => errors.push(error));
  const press = (name, within = page) => within.getByRole('button', { name, exact: true }).click();
  const see = (selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
  const dialog = page.getByRole('dialog');
  const inspector = page.locator('#inspector');

  await t.test('is asked for the token, which leaves the address bar', async () => {
    await page.goto(`http://${board.dashboard}/#token=stale`);
    await see('#gate', 'refused');
    await page.goto(board.url);
    await see('#health', 'Healthy');
    assert.equal(page.url(), `http://${board.dashboard}/`);
  });

  await t.test('sees the charts and the busiest rooms fill', async () => {
    await until(async () => {
      await ada.line('say hello');
      return page.locator('#busiest').getByText(room, { exact: true }).isVisible();
    });
    await page.locator('.chart', { hasText: 'Messages' }).locator('.line[d*="L"]').first()
      .waitFor({ state: 'attached' });
    const players = page.locator('.chart').first();
    const { width } = await players.locator('svg').boundingBox();
    await players.locator('svg').hover({ position: { x: width - 2, y: 40 } });
    await see('.tip p', /^All2$/);
  });

  await t.test('finds a room, and clicks through to a player and back', async () => {
    await page.getByLabel('Search').fill(ada.state.room.name);
    await page.keyboard.press('Enter');
    await see('#inspected td', HOSTILE);
    await press('Ada', inspector);
    await see('#inspected', 'Player @ada');
    await press('Back', inspector);
  });

  await t.test('moves the room', async () => {
    const other = 1 - (await server.admin('state', 'room', room)).shard;
    await press('Move to a shard…');
    await dialog.locator('[name=shard]').selectOption(String(other));
    await press('Move', dialog);
    await see('.result.good', 'Moved 1 room.');
    assert.equal((await server.admin('state', 'room', room)).shard, other);
    await press('Close', inspector);
  });

  await t.test('announces', async () => {
    const heard = next(ada, 'event', (event) => JSON.stringify(event).includes(HOSTILE));
    await press('Announce…');
    await dialog.getByLabel('Message').fill(HOSTILE);
    await press('Announce', dialog);
    await heard;
    await see('.result.good', HOSTILE);
    assert.equal(await page.locator('i, img[src=x]').count(), 0);
  });

  await t.test('kicks only after confirming', async () => {
    await press('Kick Ada');
    await press('Cancel', dialog);
    await press('Kick Bo');
    await press('Kick', dialog);
    await untilStatus(bo, 'closed');
    await see('#online-note', '1 player');
    assert.equal(ada.status, 'playing');
  });

  await t.test('drains a shard, and is told why the last cannot be', async () => {
    await press('Drain shard 1');
    await press('Drain', dialog);
    await see('.result.good', 'account buckets');
    await see('#shards .badge', 'drained');
    await press('Drain shard 0');
    await press('Drain', dialog);
    await see('.result.bad', 'Failed.');
  });

  await t.test('finds those actions in the log, as the dashboard’s', async () => {
    await see('#log tr', /dashboardkick Bo.*ok$/);
    await see('#log tr', /cliset variable/);
    await see('#log td', `announce ${HOSTILE}`);
    assert.equal(await page.locator('i, img[src=x]').count(), 0);
  });

  await t.test('can reach Kick on a phone, however long the name', async () => {
    const name = 'W'.repeat(24);
    await join(t, server, name);
    await server.admin('teleport', name, 'football_pitch');
    await page.setViewportSize({ width: 360, height: 680 });
    await see('#online', 'football_pitch');
    const excess = (list) => list.scrollWidth - list.clientWidth;
    assert.equal(await page.locator('#online').evaluate(excess), 0);
  });

  await t.test('sees the server go and come back', async () => {
    await server.kill();
    await see('#health', 'Server down');
    await server.start();
    await see('#health', 'Healthy');
    assert.deepEqual(errors, []);
  });
});
