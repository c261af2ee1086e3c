// The browser client, played in Chromium against a real server.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { launchBrowser } from './support/browser.js';
import { openProfile, PHONE, PlayerPage } from './support/player-page.js';
import { join, next, PASSWORD } from './support/players.js';
import { Server } from './support/server.js';

const MARKUP = '<b>bold</b> <img src=x onerror="document.title=1">';
const TOUCH_TARGET_PIXELS = 44;
const LOG_ENTRIES_MAX = 500;
const CARRIED_MAX = 500;

let browser;
let server;

before(async () => {
  [browser, server] = await Promise.all([launchBrowser(), Server.start()]);
});

after(async () => {
  await browser?.close();
  await server?.stop();
});

async function signUp(t, name, device) {
  return PlayerPage.signUp(await openProfile(t, browser, server, device), server, name);
}

async function carry(player, name, id, room) {
  await server.admin('teleport', name, id);
  await player.isIn(room);
}

test('two players meet, explore, and carry on after the server is killed', async (t) => {
  const profile = await openProfile(t, browser, server);
  const ada = await PlayerPage.signUp(profile, server, 'Ada');
  const bo = await PlayerPage.signUp(profile, server, 'Bo');

  await t.test('they meet and chat, and markup stays text', async () => {
    await ada.sees('#here', 'Bo');
    await bo.sees('#here', 'Ada');
    await ada.type(`say ${MARKUP}`);
    await bo.reads(`Ada says, "${MARKUP}"`);
    await bo.type(`tell ada ${MARKUP}`);
    await ada.reads(`Bo tells you, "${MARKUP}"`);
    for (const { page } of [ada, bo]) {
      assert.equal(await page.locator('#log b, #log img').count(), 0);
    }
  });

  await t.test('one takes a thing and gives it to the other', async () => {
    await ada.clickScene('a storm lantern');
    await ada.click('#inventory', 'storm lantern');
    await ada.click('#menu', 'Give to');
    await ada.click('#menu', 'Bo');
    await bo.sees('#inventory', 'storm lantern');
    await ada.seesNo('#inventory', 'storm lantern');
  });

  await t.test('one talks the key out of Old Marrow, and opens the chest', async () => {
    await ada.go('Down', 'Sands');
    await ada.go('East', 'Mouth');
    await ada.go('In', "Smugglers' Cave");
    await ada.go('Down', 'Vault');
    await ada.clickScene('Old Marrow');
    await ada.click('#card', 'Could I have the key');
    await ada.click('#card', 'Leave');
    await ada.clickScene('a black chest');
    await ada.sees('#inventory', 'oak crank');
  });

  await t.test('the other rides a roller', async () => {
    await bo.go('East', 'Pier');
    await bo.go('South', 'Pavilion');
    await bo.go('West', 'Lounge');
    await bo.type('rollers 1');
    await bo.clickScene([5, 3]);
    await bo.seesAt('Bo', { x: 3, y: 3 });
  });

  await t.test('and teleports to another shard', async () => {
    const from = await server.admin('state', 'room', 'pavilion');
    const to = await server.admin('state', 'room', 'signal-hut');
    assert.ok(Number.isInteger(from.shard) && Number.isInteger(to.shard));
    assert.notEqual(from.shard, to.shard);
    await bo.go('East', 'Pavilion');
    await bo.clickScene('a brass booth');
    await bo.isIn('Signal Hut');
    await bo.seesAt('Bo', { x: 0, y: 1 });
  });

  await t.test('both come back by themselves, with their things', async () => {
    await server.kill();
    await ada.sees('#link', 'Reconnecting');
    await ada.type('say anyone there?');
    await server.start();
    await Promise.all([ada.seesNo('#link'), bo.seesNo('#link')]);
    await ada.reads('You say, "anyone there?"');
    await bo.type('tell ada back again');
    await ada.reads('Bo tells you, "back again"');
    await ada.type('drop crank');
    await ada.reads('You drop an oak crank.');
    await bo.go('Out', 'Headland');
    await bo.sees('#inventory', 'storm lantern');
  });

  await t.test('a reload keeps a tab its own player, though another logged in later', async () => {
    await ada.page.reload();
    await ada.sees('#self', 'Ada');
    await ada.isIn('Vault');
  });
});

test('a player is told plainly why they are out, and can get back in', async (t) => {
  const rival = await join(t, server, 'Cy');
  const cy = await PlayerPage.open(await openProfile(t, browser, server), server);
  await cy.sees('#welcome', 'The evening ferry has put you ashore');
  await cy.fillIn('New character', 'Cy', PASSWORD);
  await cy.sees('#login-error', 'That name is taken. If it is yours, choose Returning.');
  await cy.fillIn('Returning', 'Nobody', PASSWORD);
  await cy.sees('#login-error', 'Nobody has that name. To take it, choose New character.');
  await cy.fillIn('Returning', 'Cy', 'wrong');
  await cy.sees('#login-error', 'That password is wrong.');
  await cy.fillIn('Returning', 'Cy', PASSWORD);
  await cy.isIn('Quay');

  await rival.connect();
  await rival.login('Cy', PASSWORD);
  await cy.click('#ended', 'Play here instead');
  await cy.sees('#login-error', 'Your session has ended');
  await cy.fillIn('Returning', 'Cy', PASSWORD);
  await cy.isIn('Quay');

  await server.admin('kick', 'Cy');
  await cy.click('#ended', 'Log in again');
  await cy.fillIn('Returning', 'Cy', PASSWORD);
  await cy.page.click('#self');
  await cy.click('#menu', 'Change password');
  await cy.page.getByLabel('Old password').fill(PASSWORD);
  await cy.page.getByLabel('New password', { exact: true }).fill('new one');
  await cy.page.getByLabel('New password again').fill('new one');
  await cy.press('Enter');
  await cy.reads('Your password is changed.');
  await cy.page.reload();
  await cy.page.click('#self');
  await cy.click('#menu', 'Log out');
  await cy.sees('#welcome', 'Harbor');
  assert.equal(await cy.page.evaluate(() => sessionStorage.length), 0);

  await server.admin('ban', 'Cy', '1h', 'for piracy');
  await cy.fillIn('Returning', 'Cy', 'new one');
  await cy.sees('#ended', 'for piracy');
});

test('the keyboard alone is enough, and passwords are not shown or recalled', async (t) => {
  const di = await PlayerPage.open(await openProfile(t, browser, server), server);
  const { keyboard } = di.page;
  await di.tabTo('#command');
  await keyboard.type('conect Di secret-one\ncreate Di\n');
  await di.reads('Password:');
  assert.equal(await di.page.getAttribute('#command', 'type'), 'password');
  await keyboard.type('secret-two');
  assert.doesNotMatch(await di.page.textContent('#log'), /secret/);
  await di.press('Enter');
  await di.isIn('Quay');
  await keyboard.type('time\nconnect Di secret-two\n');
  await di.reads('> connect Di ********');
  assert.doesNotMatch(await di.page.textContent('body'), /secret/);
  await di.press('ArrowUp', 'ArrowUp', 'ArrowUp');
  assert.equal(await di.page.inputValue('#command'), 'time');
  await di.press('ArrowDown');

  // Looking round ends the prompt, and what follows must not then be taken for a command.
  await keyboard.type('password\n');
  await di.reads('Old password:');
  await di.tabTo('#here button', 'canvas satchel');
  await di.press('Tab', 'Enter', 'ArrowDown', 'Enter');
  await di.sees('#card', 'Salt has stiffened');
  await keyboard.type('/say secret\n');
  await di.reads('that was not sent');

  await di.tabTo('#exits button', 'East');
  await di.press('Enter');
  await di.isIn('Pier');
  await di.tabTo('#room-things button', 'fog bell');
  await di.press('Enter');
  await di.sees('#card', 'Green with age');
  await di.press('Escape');
  await di.seesNo('#card');
  await di.tabTo('#exits button', 'South');
  await di.press('Enter');
  await di.isIn('Pavilion');
  await di.tabTo('#scene');
  await di.press('ArrowDown', 'ArrowDown');
  await di.sees('#announcer', '3, 2: floor');
  await di.press('Enter');
  await di.seesAt('Di', { x: 3, y: 2 });
  await di.press('m');
  await di.sees('#menu', 'Sit down');
  await di.press('End', 'Enter');
  await di.seesAt('Di', { posture: 'sitting' });
  await di.press('m', 'Escape');
  await di.seesNo('#menu');
  assert.equal(await di.page.evaluate(() => document.activeElement.id), 'scene');
  await keyboard.type('say done\n');
  await di.reads('You say, "done"');
});

test('a phone can shop and fight by touch, and nothing is too wide for it', async (t) => {
  const name = 'W'.repeat(24);
  const eve = await signUp(t, name, PHONE);
  const tap = (selector, text) => eve.button(selector, text).tap();
  await eve.type(`say ${'m'.repeat(600)}`);
  await eve.reads('You say');
  await tap('#exits', 'North');
  await eve.sees('#exits', 'closed');
  await tap('#exits', 'West');
  await tap('#room-things', 'chandler');
  await tap('#card', 'cutlass');
  await eve.sees('#card', 'You have 15 copper pennies.');
  assert.deepEqual(await eve.tooWide(), []);

  await tap('#tabs', 'Carrying');
  await tap('#inventory', 'cutlass');
  const heights = await eve.page
    .locator('button:visible:not(.link)')
    .evaluateAll((buttons) => buttons.map((button) => button.offsetHeight));
  assert.ok(Math.min(...heights) >= TOUCH_TARGET_PIXELS, `heights: ${heights}`);
  await tap('#menu', 'Wield');
  await eve.sees('#inventory', 'wielded');

  await server.admin('give', name, 'lantern', String(CARRIED_MAX - 2));
  await eve.sees('#inventory', `storm lantern (x${CARRIED_MAX - 2})`);
  await carry(eve, name, 'cellar', 'Cellar');
  await tap('#room-things', 'cellar rat');
  await tap('#card', 'Attack');
  await eve.sees('#fight', 'cellar rat');
  assert.deepEqual(await eve.tooWide(), []);
});

test('furniture is bought, placed, turned, moved and picked up by pointer', async (t) => {
  const flo = await signUp(t, 'Flo');
  await carry(flo, 'Flo', 'lodgings', 'Lodgings');
  await flo.click('#room-things', 'joiner');
  await flo.click('#card', 'deal table');
  await flo.page.click('#self');
  await flo.click('#menu', 'Rooms');
  await flo.click('#menu', 'Build');
  await flo.click('#card', 'Garret');
  await flo.click('#card', 'Visit');
  await flo.sees('#here', 'tea chest');

  await flo.click('#inventory', 'deal table');
  await flo.click('#menu', 'Place');
  await flo.clickScene([2, 2]);
  await flo.seesAt('a deal table', { x: 2, y: 2, heading: 4 });
  await flo.seesNo('#placing');
  await flo.clickScene('a deal table', { button: 'right' });
  await flo.click('#menu', 'Rotate');
  await flo.seesAt('a deal table', { heading: 6 });
  await flo.clickScene('a deal table', { button: 'right' });
  await flo.click('#menu', 'Move');
  await flo.click('#placing', 'Turn');
  await flo.clickScene([0, 3]);
  await flo.seesAt('a deal table', { x: 0, y: 3, heading: 0 });
  await flo.clickScene('a deal table', { button: 'right' });
  await flo.click('#menu', 'Pick up');
  await flo.sees('#inventory', 'deal table');
});

test('a click follows a thing that moves, and a menu stays behind in its room', async (t) => {
  const jo = await signUp(t, 'Jo', { viewport: { width: 1280, height: 720 } });
  const kit = await join(t, server, 'Kit');
  await server.admin('teleport', 'Kit', 'lounge');
  await carry(jo, 'Jo', 'lounge', 'Lounge');
  const about = await jo.page.locator('#about').boundingBox();
  const scene = await jo.page.locator('#scene').boundingBox();
  assert.ok(about.x + about.width <= scene.x, 'the description hides part of the floor');

  await jo.click('#here', 'signal rocket');
  await jo.page.waitForFunction(() => {
    const { things, me } = globalThis.warren.client.state;
    return things.get(me).at.x < 9;
  });
  await kit.line('move rocket 8 6');
  await jo.reads('You set off a signal rocket');

  await jo.click('#here', 'Kit');
  await jo.sees('#menu', 'Trade');
  await carry(jo, 'Jo', 'pier', 'Pier');
  await jo.seesNo('#menu');
});

test('each kind of reply is shown, and unknown kinds do no harm', async (t) => {
  const profile = await openProfile(t, browser, server);
  let link;
  await profile.routeWebSocket(server.socketUrl, (socket) => {
    link = socket;
    socket.connectToServer();
  });
  const ivy = await PlayerPage.signUp(profile, server, 'Ivy');
  const unchanging = { updated: [], removed: [], exits: [] };
  const novelty = { kind: 'eclipse', text: 'The sky darkens.', ...unchanging };
  link.send(JSON.stringify({ event: { weather: { kind: 'hail' } } }));
  link.send(JSON.stringify({ event: { occurrence: novelty } }));
  await ivy.reads('The sky darkens.');
  await server.admin('announce', 'Closing soon');
  await ivy.reads('Announcement: Closing soon');
  await carry(ivy, 'Ivy', 'gallery', 'Gallery');
  const answers = {
    look: 'Exits: west',
    'look me': 'Health: 50/50 hp.',
    inventory: 'You are carrying: a copper penny (x40)',
    who: 'online:',
    'help talking': 'Speak to the room.',
    score: '40 copper pennies',
    list: 'The curator sells: 1. a mystery box, for',
    time: 'of the year.',
    map: '@',
    rights: 'Everybody has rights here.',
    channels: 'Leave',
    'chat anyone about?': '[chat] Ivy: anyone about?',
    'emote bows.': 'Ivy bows.',
    'good evening': 'Say it aloud instead',
  };
  for (const [line, answer] of Object.entries(answers)) {
    await ivy.type(line);
    await ivy.sees('#log > :not(.echo)', answer);
  }
  await server.admin('role', 'Ivy', 'admin');
  await ivy.reads('You are now an admin.');
  await ivy.type('admin who');
  await ivy.sees('#log pre', 'gallery');
  await ivy.click('#log', 'Say it aloud');
  await ivy.reads('You say, "good evening"');
});

test('containers, trades, matches and a busy log', async (t) => {
  const gus = await signUp(t, 'Gus');
  const hal = await join(t, server, 'Hal');

  await t.test('a word of the description can be looked at', async () => {
    await gus.page.click('#about summary');
    await gus.page.locator('#about .word', { hasText: 'boats' }).click();
    await gus.sees('#card', 'The Patience');
    await gus.page.getByRole('button', { name: 'Close' }).click();
  });

  await t.test("a container's card follows what is taken from it", async () => {
    await gus.click('#here', 'satchel', { button: 'right' });
    await gus.click('#menu', 'Look in');
    await gus.click('#card', "ship's biscuit");
    await gus.sees('#inventory', "ship's biscuit (x3)");
    await gus.seesNo('#card li', "ship's biscuit");
  });

  await t.test('part of a stack is traded', async () => {
    await gus.press('Escape');
    await hal.line('trade gus');
    await gus.click('#card', 'Agree');
    await gus.sees('#card', 'Gus offers nothing');
    await gus.click('#inventory', "ship's biscuit");
    await gus.click('#menu', 'Offer');
    await gus.page.fill('#question input', '2');
    await gus.click('#question', 'Offer');
    await gus.sees('#card', '(x2)');
    await hal.line('accept');
    await gus.sees('#card', 'Hal has accepted');
    const traded = next(hal, 'occurrence', ({ kind }) => kind === 'traded');
    await gus.click('#card', 'Accept');
    await traded;
    assert.equal(hal.state.inventory().find((thing) => thing.template === 'biscuit').quantity, 2);
    await gus.seesNo('#card');
  });

  await t.test('the log is bounded, and stays where its reader has put it', async () => {
    const log = gus.page.locator('#log');
    const lines = Array.from({ length: LOG_ENTRIES_MAX + 1 }, (_, index) => `say line ${index}.`);
    await Promise.all(lines.map((line) => hal.line(line)));
    await gus.reads(`line ${LOG_ENTRIES_MAX}.`);
    assert.equal(await log.evaluate((node) => node.childElementCount), LOG_ENTRIES_MAX);
    await log.hover();
    await gus.page.mouse.wheel(0, -1000);
    const distanceFromEnd = () => {
      const { scrollHeight, scrollTop, clientHeight } = document.getElementById('log');
      return Math.floor((scrollHeight - scrollTop - clientHeight) / clientHeight);
    };
    await gus.page.waitForFunction(distanceFromEnd);
    await hal.line('say one more');
    await gus.sees('#latest', 'New messages');
    assert.ok((await gus.page.evaluate(distanceFromEnd)) > 0);
  });

  await t.test("a match has a clock that runs down, and the teams' scores", async () => {
    await carry(gus, 'Gus', 'banzai_arena', 'Banzai');
    await gus.click('#here', 'red gate');
    await gus.sees('#match .own', 'Red 0');
    await gus.click('#match', 'Start');
    await gus.sees('#match', 'Pause');
    const shown = await gus.page.textContent('#match .clock');
    await gus.seesNo('#match .clock', shown);
  });
});
