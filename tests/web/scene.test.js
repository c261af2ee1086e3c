// The scene's geometry, which needs no browser.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { wrap } from '../../gateway/web/scene/bubbles.js';
import { Camera } from '../../gateway/web/scene/camera.js';
import { Cast } from '../../gateway/web/scene/cast.js';
import { MatchClock } from '../../gateway/web/scene/clock.js';
import { sortSprites } from '../../gateway/web/scene/depth.js';
import { Ghost } from '../../gateway/web/scene/ghost.js';
import { shapeOf } from '../../gateway/web/scene/guess.js';
import { MATERIALS } from '../../gateway/web/scene/materials.js';
import { isGround, pick, pointOfThing, pointOfTile } from '../../gateway/web/scene/picking.js';
import { project, tileAt, tileCentre, UNIT } from '../../gateway/web/scene/projection.js';
import { Setting } from '../../gateway/web/scene/setting.js';
import { BEHAVIOR_SHAPES, SHAPES } from '../../gateway/web/scene/shapes/catalogue.js';
import { PEOPLE } from '../../gateway/web/scene/wardrobe.js';
import { BEING_WORDS, SLOT_SHAPES, THING_WORDS } from '../../gateway/web/scene/words.js';

const FLAT = ['00000', '00000', '00000', '00000', '00000'];
const EVERYWHERE = { left: -1e5, top: -1e5, right: 1e5, bottom: 1e5 };
const [NORTH, EAST, SOUTH] = [0, 2, 4];

const player = (id, at) => ({ id, kind: 'player', name: id, at });

function piece(name, at, object = {}) {
  const furniture = { placed: true, surface: 'blocked', height: 4, ...object };
  return { id: name, kind: 'item', name, at, object: furniture };
}

function room(rows, things) {
  const setting = new Setting({ things }, { rows, entry: { x: 0, y: 0 } });
  const cast = new Cast(setting, () => {});
  cast.update(things, undefined, 0);
  const sprites = (now = 0) => {
    const staged = cast.stage(now, { view: EVERYWHERE, clock: '', still: true });
    return sortSprites([...setting.ledges, ...staged.sprites]);
  };
  return { cast, floor: setting.floor, sprites };
}

/** Checks the order from the back to the front, whichever way round the things are listed. */
function assertOrder(things, expected) {
  for (const listed of [things, [...things].reverse()]) {
    const sprites = room(FLAT, listed).sprites();
    assert.deepEqual(
      sprites.map(({ thing }) => thing.id),
      expected,
    );
  }
}

test('the middle of a tile is found again at any height', () => {
  for (const [x, y, z] of [[0, 0, 0], [3, 1, UNIT], [127, 127, 32 * UNIT], [0, 127, 6]]) {
    assert.deepEqual(tileAt(project(tileCentre(x, y, z)), z), { x, y });
  }
});

test('east is down to the right, south down to the left, and height straight up', () => {
  assert.deepEqual(project([32, 0, 0]), [32, 16]);
  assert.deepEqual(project([0, 32, 0]), [-32, 16]);
  assert.deepEqual(project([0, 0, 24]), [0, -24]);
});

test('a stack is drawn from the bottom up', () => {
  const table = piece('table', { x: 1, y: 1 }, { width: 2, depth: 2 });
  const crate = piece('crate', { x: 1, y: 1, z: 4 });
  assertOrder([table, crate, player('ada', { x: 1, y: 1, z: 8 })], ['table', 'crate', 'ada']);
});

test('a long table hides one who is behind its near end, but not one before its far end', () => {
  const table = piece('table', { x: 0, y: 2 }, { width: 5 });
  const people = [player('behind', { x: 4, y: 1 }), player('before', { x: 0, y: 3 })];
  assertOrder([table, ...people], ['behind', 'table', 'before']);
});

test('a rug lies under one who stands on its far corner', () => {
  const rug = piece('rug', { x: 1, y: 1 }, { width: 3, depth: 3, height: 0, surface: 'walkable' });
  assertOrder([rug, player('ada', { x: 1, y: 1 })], ['rug', 'ada']);
});

test("a chair's back hides the sitter only when it is on the viewer's side", () => {
  const scene = (heading) => [
    piece('chair', { x: 1, y: 1, heading }, { surface: 'sit' }),
    player('ada', { x: 1, y: 1, z: 4, heading, posture: 'sitting' }),
  ];
  assertOrder(scene(SOUTH), ['chair', 'ada']);
  assertOrder(scene(NORTH), ['chair', 'ada', 'chair']);
});

test('a raised tile is picked where it is seen, and hides what is behind it', () => {
  const coin = { id: 'coin', kind: 'item', name: 'a coin', at: { x: 1, y: 1 } };
  const { floor, sprites } = room(['000', '000', '002'], [coin]);
  for (const point of [project(tileCentre(2, 2, 2 * UNIT)), project(tileCentre(1, 1, 4))]) {
    assert.deepEqual(pick(sprites(), floor, point), { thing: undefined, tile: { x: 2, y: 2 } });
  }
});

test('a tall thing is picked by its top, and the floor beside its stem', () => {
  const { floor, sprites } = room(FLAT, [piece('lamp', { x: 3, y: 3 })]);
  const [x, y] = project(tileCentre(3, 3, 0));
  assert.equal(pick(sprites(), floor, [x, y - 48]).thing.id, 'lamp');
  assert.deepEqual(pick(sprites(), floor, [x + 10, y - 28]), { tile: { x: 2, y: 2 } });
});

test('a hole and the space around the floor are no tile', () => {
  const { floor, sprites } = room(['000', '0x0', '000'], []);
  assert.equal(pick(sprites(), floor, project(tileCentre(1, 1, 0))).tile, undefined);
  assert.equal(pick(sprites(), floor, project(tileCentre(-1, 0, 0))).tile, undefined);
});

test('the points given for a thing and a tile reach them, though they are partly hidden', () => {
  const things = [piece('crate', { x: 1, y: 1 }), player('ada', { x: 2, y: 2 })];
  const { floor, sprites } = room(FLAT, things);
  assert.equal(pick(sprites(), floor, pointOfThing(sprites(), floor, 'crate')).thing.id, 'crate');
  const point = pointOfTile(sprites(), floor, { x: 2, y: 2 });
  assert.deepEqual(pick(sprites(), floor, point), { tile: { x: 2, y: 2 } });
});

test('rugs and rollers count as ground, but not levers and gates', () => {
  const flat = (object) => piece('it', { x: 0, y: 0 }, { surface: 'walkable', ...object });
  const kinds = [{}, { behavior: 'roller' }, { status: 'default' }, { behavior: 'gate' }];
  assert.deepEqual(kinds.map(flat).map(isGround), [true, true, false, false]);
});

test('a step is drawn on its way, and an update in the middle of it causes no jump', () => {
  const { cast } = room(FLAT, [player('ada', { x: 1, y: 1 })]);
  const [from, to] = [1, 2].map((x) => project(tileCentre(x, 1, 0)));
  const moved = player('ada', { x: 2, y: 1, heading: EAST });
  cast.noteMotion({ moves: [{ id: 'ada', to: moved.at }] }, 1000);
  cast.update([moved], undefined, 1000);
  assert.deepEqual(cast.footOf('ada', 1000), from);
  const halfway = cast.footOf('ada', 1250);
  assert.ok(halfway[0] > from[0] && halfway[0] < to[0]);
  cast.update([{ ...moved, vitals: { hp: 1, hp_max: 2 } }], undefined, 1250);
  assert.deepEqual(cast.footOf('ada', 1250), halfway);
  assert.deepEqual(cast.footOf('ada', 1600), to);
});

test('a player is not drawn between two teleport pads', () => {
  const { cast, sprites } = room(FLAT, [player('ada', { x: 1, y: 1 })]);
  const shown = ['enter', 'cross', 'arrival', 'exit'].map((key) => {
    cast.noteOccurrence({ kind: 'teleport', actor: 'ada', key });
    return sprites().length;
  });
  assert.deepEqual(shown, [1, 0, 0, 1]);
});

test('only a few of a crowd on one tile are drawn, and the player is one', () => {
  const crowd = Array.from({ length: 500 }, (_, i) => player(`p${i}`, { x: 0, y: 0 }));
  const { cast } = room(FLAT, []);
  cast.update(crowd, 'p499', 0);
  assert.equal(cast.actors.size, 10);
  assert.ok(cast.actors.has('p499'));
});

test('a ghost turns its footprint, and does not fit over an edge or the entry', () => {
  const { floor } = room(FLAT, []);
  const ghost = new Ghost(piece('table', undefined, { width: 2, placed: false }));
  assert.equal(ghost.at({ x: 4, y: 1 }, floor, []).fits, false);
  ghost.turn();
  assert.deepEqual(ghost.at({ x: 4, y: 1 }, floor, []).tiles, [{ x: 4, y: 1 }, { x: 4, y: 2 }]);
  assert.equal(ghost.at({ x: 4, y: 1 }, floor, []).fits, true);
  assert.equal(ghost.at({ x: 0, y: 0 }, floor, []).fits, false);
});

test('the camera shows all of a small room, and follows the player in a large one', () => {
  const camera = Object.assign(new Camera(), { width: 400, height: 300, density: 2 });
  const isShown = (point) => {
    const [x, y] = camera.toCanvas(point);
    return x >= 0 && x <= 400 && y >= 0 && y <= 300;
  };
  camera.enter({ left: -250, top: -90, right: 300, bottom: 280 }, [0, 0]);
  camera.follow([0, 0], 1);
  assert.ok(isShown([-250, -90]) && isShown([300, 280]));
  camera.enter({ left: -4096, top: 0, right: 4096, bottom: 4096 }, [0, 0]);
  camera.follow([2000, 3000], 1);
  assert.ok(isShown([2000, 3000]) && !isShown([0, 0]));
});

test('zooming keeps what is under the pointer there', () => {
  const camera = Object.assign(new Camera(), { width: 400, height: 300 });
  camera.enter({ left: -200, top: -150, right: 200, bottom: 150 }, [0, 0]);
  const held = camera.toScene([300, 100]);
  camera.zoomBy(2, [300, 100]);
  const [x, y] = camera.toCanvas(held);
  assert.ok(Math.hypot(x - 300, y - 100) <= 1);
});

test('speech breaks at spaces, then within words, and is cut after four lines', () => {
  const fits = (line) => line.length <= 8;
  assert.deepEqual(wrap('the tide is out', fits), ['the tide', 'is out']);
  assert.deepEqual(wrap('aaaaaaaaaa', fits), ['aaaaaaaa', 'aa']);
  assert.deepEqual(wrap('a'.repeat(4000), fits).slice(3), ['aaaaaaaa…']);
});

test('a timer counts down only while the match runs', () => {
  const clock = new MatchClock();
  clock.set({ phase: 'running', left_ms: 62000 }, 0);
  assert.equal(clock.read(3000).text, '0:59');
  clock.set({ phase: 'paused', left_ms: 59000 }, 3000);
  assert.deepEqual(clock.read(9000), { text: '0:59', restMs: Infinity });
});

test('a shape is guessed from the name, then from the use', () => {
  const cases = [
    [{ name: 'a bag of keys' }, 'bag'],
    [{ name: 'a rat-skin hat' }, 'hat'],
    [{ name: 'a key', art: { shape: 'crate' } }, 'crate'],
    [{ name: 'a key', art: { shape: 'constructor' } }, 'key'],
    [{ name: 'a bronze breast plate', slot: 'body' }, 'coat'],
    [{ name: 'a thingamy', slot: 'feet' }, 'boots'],
    [{ name: 'a log', object: { surface: 'sit' } }, 'chair'],
    [{ name: 'a thingamy' }, 'parcel'],
    [{ name: 'a herring gull', kind: 'creature' }, 'bird'],
    [{ name: 'the baker', kind: 'npc' }, 'person'],
    [{ name: 'Wolf', kind: 'player' }, 'person'],
  ];
  for (const [thing, shape] of cases) {
    assert.equal(shapeOf({ kind: 'item', ...thing }), shape, thing.name);
  }
});

test('every guess is a shape that exists', () => {
  const guesses = [THING_WORDS, BEING_WORDS].flatMap((words) => [...words.values()]);
  guesses.push(...Object.values(SLOT_SHAPES), ...Object.values(BEHAVIOR_SHAPES));
  assert.deepEqual(
    guesses.filter((shape) => !SHAPES.has(shape) && !PEOPLE.has(shape)),
    [],
  );
});

test('the manual lists every shape and material', () => {
  const manual = readFileSync(new URL('../../docs/art.md', import.meta.url), 'utf8');
  const names = [...SHAPES.keys(), ...PEOPLE.keys(), ...Object.keys(MATERIALS)];
  assert.deepEqual(
    names.filter((name) => !manual.includes(`\`${name}\``)),
    [],
  );
});
