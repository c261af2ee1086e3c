// What the client library makes of events must be what a fresh `look` and `inventory` show.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import WebSocket from 'ws';
import { Refusal } from '../../gateway/web/lib/warren.js';
import { join, next } from './support/players.js';
import { Server, scratchFolder } from './support/server.js';

const TURNS_PER_ROOM = 40;
const ROOMS = ['quay', 'chandler-street', 'chandlery', 'gannet', 'vault', 'gallery', 'lounge'];
const HOMES = `
rules: {grid: {tick: 20ms}}
objects: [{id: toner, behavior: background_toner}]
rooms: [{id: yard}]
room_templates: [{id: hut, description: Bare., floor: "000\\n000\\n000"}]
`;

// It lets a reply be looked at before the next message changes the state.
class Stepwise extends WebSocket {
  constructor(url, subprotocol) {
    super(url, subprotocol, { allowSynchronousEvents: false });
  }
}

let seed = 1;
function pick(choices) {
  seed = (seed * 48271) % 0x7fffffff;
  return choices[seed % choices.length];
}

/** Without what changes with time alone, of which no event tells. */
function timeless(thing) {
  const copy = structuredClone(thing);
  delete copy.claimant;
  delete copy.vitals?.stance;
  if (copy.object?.behavior === 'rentable') {
    delete copy.object.state;
  }
  return copy;
}

const byId = (things) => Object.fromEntries(things.map((thing) => [thing.id, timeless(thing)]));
const comparable = (room) => ({
  ...room,
  colour: room.colour,
  description: room.description,
  game: room.game && { ...room.game, left_ms: 0 },
  things: byId(room.things),
});

async function compare(client, deed) {
  const { state } = client;
  const { room } = await client.line('look');
  assert.deepEqual(comparable(state.room), comparable(room), `the room, after ${deed}`);
  const { inventory } = await client.line('inventory');
  const within = (thing) => [thing, ...state.heldBy(thing.id).flatMap(within)];
  assert.deepEqual(byId(state.inventory().flatMap(within)), byId(inventory.things), deed);
  const reachable = state.room.things.flatMap(within);
  assert.equal(state.things.size, reachable.length, `things without a holder, after ${deed}`);
}

function chooseAction({ state }, friend) {
  const around = pick(state.room.things).id;
  const own = pick(state.inventory())?.id;
  const bag = pick([...state.things.values()].filter((thing) => thing.capacity))?.id;
  const exit = pick(state.room.exits)?.direction;
  return pick([
    ...['get', 'get', 'use', 'use', 'walk', 'sit'].map((verb) => ({ verb, target: around })),
    ...['drop', 'wear', 'wield', 'remove', 'sell'].map((verb) => ({ verb, target: own })),
    ...['open', 'close'].map((verb) => ({ verb, target: exit })),
    { verb: 'put', target: own, other: bag },
    { verb: 'get', target: 'all', other: bag },
    { verb: 'give', target: own, other: friend.state.me },
    { verb: 'drop', target: 'pennies', quantity: 2 },
    { verb: 'junk', target: 'pennies', quantity: 1 },
    { verb: 'buy', target: '#1' },
  ]);
}

async function startWithPlayers(t, options) {
  const server = await Server.start(options);
  t.after(() => server.stop());
  const joining = ['Ada', 'Bo'].map((name) => join(t, server, name, { WebSocket: Stepwise }));
  return [server, ...(await Promise.all(joining))];
}

const occurrence = (client, kind) => next(client, 'occurrence', (each) => each.kind === kind);

describe("the client library's state", { timeout: 120000 }, () => {
  test('follows a room that a player builds, furnishes and shares', async (t) => {
    const world = scratchFolder({ 'world.yaml': HOMES });
    const [server, ada, bo] = await startWithPlayers(t, { world });
    await server.admin('give', 'Ada', 'toner');
    await ada.line('build hut');
    await ada.line('home');
    await bo.line('visit Ada');
    await Promise.all([occurrence(bo, 'walk_end'), bo.line('walk 2 2')]);
    for (const line of [
      'rename The Snug',
      'describe Warm & <dry>.',
      'place toner 1 0',
      'use toner',
      'colour toner red',
      'move toner 1 1',
      'describe',
      'pickup toner',
      'out',
    ]) {
      await ada.line(line);
      await Promise.all([compare(ada, line), compare(bo, line)]);
    }
    assert.equal(bo.state.room.name, 'The Snug');
    assert.deepEqual(bo.state.players(), [bo.state.things.get('@bo')]);
  });

  test('follows two players through a match and mixed play in Harbor', async (t) => {
    const [server, ...players] = await startWithPlayers(t);
    const [ada] = players;
    const gatherIn = (room) =>
      Promise.all(players.map(({ session }) => server.admin('teleport', session.name, room)));
    const compareBoth = (deed) => Promise.all(players.map((each) => compare(each, deed)));
    const pennies = ['drop 3 pennies', 'get pennies', 'give 2 pennies to Bo', 'junk 1 pennies'];
    for (const line of pennies) {
      await ada.line(line);
      await compareBoth(line);
    }

    await gatherIn('football_pitch');
    await ada.line('timer start');
    assert.equal(ada.state.room.game.phase, 'running');
    await compareBoth('the start of a match');

    for (const room of ROOMS) {
      await gatherIn(room);
      for (let turn = 0; turn < TURNS_PER_ROOM; turn++) {
        const [player, friend] = turn % 2 === 0 ? players : [...players].reverse();
        const action = chooseAction(player, friend);
        await player.act(action).catch((error) => assert.ok(error instanceof Refusal));
        await compareBoth(JSON.stringify(action));
      }
    }
    await gatherIn('cellar');
    const wound = occurrence(ada, 'hit');
    await ada.line('attack rat');
    await wound;
    await compareBoth('a wound');
  });
});
