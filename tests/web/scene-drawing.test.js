// The scene in Chromium, with a client that is told its events by the test.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, before, test } from 'node:test';
import { launchBrowser } from './support/browser.js';
import { Server } from './support/server.js';

const schema = readFileSync(new URL('../../messages/grid.proto', import.meta.url), 'utf8');
const BEHAVIORS = schema
  .match(/enum Behavior \{([^}]*)\}/)[1]
  .toLowerCase()
  .match(/[a-z_]+/g);

let server;
let browser;
let page;
const errors = [];

/** Runs in the page. `show` puts a room on a canvas, and `picture` gives what is drawn. */
async function mountScene() {
  const { Scene } = await import('/scene/scene.js');
  const { State } = await import('/lib/state.js');
  const listeners = [];
  const client = {
    state: new State(),
    on(name, listener) {
      listeners.push({ name, listener });
      return () => {};
    },
  };
  const canvas = document.createElement('canvas');
  Object.assign(canvas.style, { width: '240px', height: '200px' });
  document.body.replaceChildren(canvas);
  window.clicks = [];
  window.scene = new Scene(canvas, client, {
    onTile: (x, y) => window.clicks.push(`tile ${x},${y}`),
    onThing: ({ id }, { secondary }) => window.clicks.push(`${secondary ? 'menu' : 'thing'} ${id}`),
    onPlace: (x, y, heading) => window.clicks.push(`place ${x},${y} ${heading}`),
  });
  window.tell = (event) => {
    const [[kind, body]] = Object.entries(event);
    client.state.apply(event);
    for (const { name, listener } of listeners) {
      if ([kind, 'event', 'change'].includes(name)) {
        listener(body);
      }
    }
  };
  window.show = (things, art) => {
    const floor = { rows: ['000', '000', '001'], entry: { x: 0, y: 0 } };
    const room = { id: 'room', name: 'Room', exits: [], things, floor, art };
    window.tell({ snapshot: { room, inventory: { things: [] } } });
  };
  window.picture = async () => {
    await new Promise(requestAnimationFrame);
    return canvas.toDataURL();
  };
}

before(async () => {
  [server, browser] = await Promise.all([Server.start(), launchBrowser()]);
  page = await browser.newPage({ reducedMotion: 'reduce' });
  page.on('pageerror', (error) => errors.push(error.stack));
  await page.goto(`${server.url}healthz`);
  await page.evaluate(mountScene);
});

after(async () => {
  await browser?.close();
  await server?.stop();
  assert.deepEqual(errors, []);
});

test('every shape has an icon', async () => {
  const blank = await page.evaluate(async () => {
    const { drawIcon } = await import('/scene/scene.js');
    const { SHAPES } = await import('/scene/shapes/catalogue.js');
    const { PEOPLE } = await import('/scene/wardrobe.js');
    const canvas = Object.assign(document.createElement('canvas'), { width: 32, height: 32 });
    const context = canvas.getContext('2d', { willReadFrequently: true });
    return [...SHAPES.keys(), ...PEOPLE.keys(), 'unheard of'].filter((shape) => {
      drawIcon(canvas, { id: 'it', kind: 'item', name: 'it', art: { shape } });
      const { data } = context.getImageData(0, 0, 32, 32);
      return data.filter((value, i) => i % 4 === 3 && value > 0).length < 40;
    });
  });
  assert.deepEqual(blank, []);
});

test('every behavior and every material has a look of its own', async () => {
  const pictures = await page.evaluate(async (behaviors) => {
    const { MATERIALS } = await import('/scene/materials.js');
    const drawn = [];
    for (const behavior of behaviors) {
      const object = { placed: true, surface: 'walkable', behavior };
      window.show([{ id: 'it', kind: 'item', name: 'it', at: { x: 1, y: 1 }, object }]);
      drawn.push(await window.picture());
    }
    for (const shape of Object.keys(MATERIALS)) {
      window.show([], { shape });
      drawn.push(await window.picture());
    }
    return drawn;
  }, BEHAVIORS);
  assert.ok(pictures.length > BEHAVIORS.length);
  assert.equal(new Set(pictures).size, pictures.length);
});

test('each mode of a piece looks different', async () => {
  const modes = {
    toggle: [0, 1],
    gate: [0, 1],
    one_way_gate: [0, 1],
    dice: [0, 1, 2, 3, 4, 5, 6, 20],
    pressure_plate: [0, 1],
    teleport: [0, 1, 2],
    firework: [1, 2],
    background_toner: [0, 1],
    scoreboard: [0, 7, 120],
    banzai_tile: [0, 3, 4, 5, 6, 14],
    freeze_tile: [0, 1],
    freeze_block: [0, 1, 2, 3, 4, 5, 6, 7, 8],
  };
  const alike = await page.evaluate(async (cases) => {
    const { drawIcon } = await import('/scene/scene.js');
    const canvas = Object.assign(document.createElement('canvas'), { width: 48, height: 48 });
    return cases.filter(([behavior, list]) => {
      const icons = list.map((mode) => {
        drawIcon(canvas, { id: 'it', kind: 'item', name: 'it', object: { behavior, mode } });
        return canvas.toDataURL();
      });
      return new Set(icons).size < list.length;
    });
  }, Object.entries(modes));
  assert.deepEqual(alike, []);
});

test('clicks reach things and tiles, a drag reaches neither, and a ghost is placed', async () => {
  const object = { placed: true, surface: 'blocked', height: 4 };
  const crate = { id: 'crate', kind: 'item', name: 'a crate', at: { x: 0, y: 2 }, object };
  const { thing, tile } = await page.evaluate((piece) => {
    window.show([piece]);
    return { thing: window.scene.pointOf('crate'), tile: window.scene.pointOfTile(2, 2) };
  }, crate);
  await page.mouse.click(thing.x, thing.y);
  await page.mouse.click(thing.x, thing.y, { button: 'right' });
  await page.mouse.click(tile.x, tile.y);
  await page.mouse.down();
  await page.mouse.move(tile.x - 30, tile.y);
  await page.mouse.up();
  const clicks = await page.evaluate((piece) => {
    window.scene.startPlacing(piece);
    window.scene.turnPlacing();
    window.scene.moveCursor(1, 0);
    window.scene.activateCursor();
    window.scene.stopPlacing();
    return window.clicks;
  }, crate);
  assert.deepEqual(clicks, ['thing crate', 'menu crate', 'tile 2,2', 'place 1,0 2']);
});

test('a room at rest asks for no frames, and speech is drawn', async () => {
  const { requests, changed } = await page.evaluate(async () => {
    window.show([{ id: '@ada', kind: 'player', name: 'Ada', at: { x: 1, y: 1 } }], {});
    const quiet = await window.picture();
    const request = window.requestAnimationFrame;
    let count = 0;
    window.requestAnimationFrame = (draw) => {
      count++;
      return request(draw);
    };
    for (let frame = 0; frame < 20; frame++) {
      await new Promise(request);
    }
    window.requestAnimationFrame = request;
    window.tell({ said: { player: '@ada', name: 'Ada', text: 'Hello' } });
    return { requests: count, changed: quiet !== (await window.picture()) };
  });
  assert.deepEqual({ requests, changed }, { requests: 0, changed: true });
});
