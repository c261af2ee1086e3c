// The web port's files: the browser client, and the world's images.
import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { createConnection } from 'node:net';
import { extname, join as joinPath } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { join, next } from './support/players.js';
import { ROOT, Server, scratchFolder } from './support/server.js';

const WEB = joinPath(ROOT, 'gateway/web');
const TYPES = { '.html': /^text\/html/, '.js': /^text\/javascript/, '.css': /^text\/css/ };
const IMAGE_BYTES_MAX = 1024 * 1024;
const PNG_START = Buffer.from('89504e470d0a1a0a', 'hex');
const png = (size) => Buffer.concat([PNG_START, randomBytes(size - PNG_START.length)]);
const CRATE = png(IMAGE_BYTES_MAX);
const WORLD = `
zones: [{id: town, art: {shape: planks, colour: "#ABC", accent: "#102030"}}]
items: [{id: crate, art: {shape: crate, image: art/crate.png}}]
creatures: [{id: cat, npc: true, art: {image: art/cat.gif}}]
rooms:
  - {id: yard, zone: town, art: {accent: "#fff"}, loot: [{item: crate}], spawns: [{creature: cat}]}
room_templates: [{id: hut, art: {shape: straw}}]
`;

describe('the web port', { timeout: 60000 }, () => {
  const world = scratchFolder({
    'world.yaml': WORLD,
    'art/crate.png': CRATE,
    'art/cat.gif': 'GIF89a and so on',
    'art/unused.png': png(20),
  });
  let server;
  before(async () => (server = await Server.start({ world })));
  after(() => server.stop());

  const get = (path, options) => fetch(new URL(path, server.url), options);
  const bytesOf = async (response) => Buffer.from(await response.arrayBuffer());
  const imageOf = (client, template) =>
    [...client.state.things.values()].find((thing) => thing.template === template).art.image;

  /** Sends a request and closes the sending half, as netcat does. Nothing is read yet. */
  async function ask(path) {
    const [host, port] = server.web.split(':');
    const socket = createConnection({ host, port }).end(`GET ${path} HTTP/1.1\r\n\r\n`);
    await once(socket, 'readable');
    return socket;
  }

  async function readAll(socket) {
    const pieces = [];
    for await (const piece of socket) {
      pieces.push(piece);
    }
    return Buffer.concat(pieces);
  }

  test('serves every file of the client, all at once, with its type', async () => {
    const paths = readdirSync(WEB, { recursive: true });
    const files = paths.filter((path) => statSync(joinPath(WEB, path)).isFile());
    assert.ok(files.includes('lib/warren.js'));
    const check = async (path) => {
      const response = await get(path.replace(/^index\.html$/, '/'));
      assert.ok((await bytesOf(response)).equals(readFileSync(joinPath(WEB, path))), path);
      assert.match(response.headers.get('content-type'), TYPES[extname(path)] ?? /^(?!.*octet)/);
      assert.equal(response.headers.get('x-content-type-options'), 'nosniff');
      assert.match(response.headers.get('content-security-policy'), /^default-src 'self';/);
    };
    await Promise.all(files.map(check));
  });

  test('sends no body to HEAD, or to a browser that has the file', async () => {
    const { headers } = await get('/lib/warren.js?v=1', { method: 'HEAD' });
    assert.equal(Number(headers.get('content-length')), statSync(`${WEB}/lib/warren.js`).size);
    const tag = headers.get('etag');
    for (const [path, tags, status] of [
      ['/lib/warren.js', tag, 304],
      ['/lib/warren.js', `"other", W/${tag}`, 304],
      ['/lib/client.js', tag, 200],
    ]) {
      const response = await get(path, { headers: { 'If-None-Match': tags } });
      assert.equal(response.status, status);
      assert.equal((await response.text()) === '', status === 304);
    }
  });

  test('serves nothing else, of the program or of the world', async () => {
    for (const path of [
      '/lib',
      '/lib/',
      '/../../cli/new/luarc.json',
      '/cli/new/luarc.json',
      '/world.yaml',
      '/art/crate.png',
      '/art/unused.png',
      '/art/../world.yaml',
      `/art/${'0'.repeat(32)}.png`,
    ]) {
      assert.match(String(await readAll(await ask(path))), /^HTTP\/1.1 404/, path);
    }
  });

  test("gives a room its zone's art where it has none of its own", async (t) => {
    const ada = await join(t, server, 'Ada');
    assert.deepEqual(ada.state.room.art, { shape: 'planks', colour: '#aabbcc', accent: '#ffffff' });
    await ada.line('build hut Home');
    await ada.line('home');
    assert.deepEqual(ada.state.room.art, { shape: 'straw', colour: '#aabbcc', accent: '#102030' });
  });

  test('serves the images that art names, to be cached for ever', async (t) => {
    const bo = await join(t, server, 'Bo');
    const [crate, cat] = await Promise.all([get(imageOf(bo, 'crate')), get(imageOf(bo, 'cat'))]);
    assert.ok((await bytesOf(crate)).equals(CRATE));
    assert.equal(crate.headers.get('content-type'), 'image/png');
    assert.match(crate.headers.get('cache-control'), /immutable/);
    assert.equal(cat.headers.get('content-type'), 'image/gif');
    assert.equal(await cat.text(), 'GIF89a and so on');
  });

  test('keeps a large body for a reader that pauses, and serves others meanwhile', async (t) => {
    const cy = await join(t, server, 'Cy');
    const path = imageOf(cy, 'crate');
    const [slow, quitter] = await Promise.all([ask(path), ask(path)]);
    quitter.destroy();
    assert.ok((await bytesOf(await get(path))).equals(CRATE));
    assert.ok((await readAll(slow)).subarray(-CRATE.length).equals(CRATE));
  });

  test('shows players a changed image after a reload, under a new path', async (t) => {
    const di = await join(t, server, 'Di');
    const before = imageOf(di, 'cat');
    writeFileSync(joinPath(world, 'art/cat.gif'), 'GIF87a, redrawn');
    await Promise.all([next(di, 'snapshot'), server.admin('reload')]);
    assert.notEqual(imageOf(di, 'cat'), before);
    assert.equal(await (await get(imageOf(di, 'cat'))).text(), 'GIF87a, redrawn');
  });
});
