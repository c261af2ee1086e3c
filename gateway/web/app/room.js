/** Keeps the stage and the side panels in step with the room. */

import { drawChart, noteVisit } from './chart.js';
import { byId, fill } from './dom.js';
import { goThrough, showExits } from './exits.js';
import { drawHorizon } from './horizon.js';
import { learnVerbs, prose } from './prose.js';
import { act } from './requests.js';
import { showThings } from './thing_list.js';
import { carried, client, hasFloor, inRoom, onChange } from './world.js';

/** @import { RoomView } from '../lib/protocol.js' */

const COOL_HUES = { first: 175, count: 55 };
const HASH_FACTOR = 31;
const ROOMY = '(min-width: 1200px) and (min-height: 700px)';

let shownWords = '';
let shownChart = '';

/**
 * A toner's colour, or else one that its zone shares.
 * @param {RoomView} room
 */
function tintOf({ colour, zone = '' }) {
  const codes = [...zone].map((letter) => letter.charCodeAt(0));
  const hue = codes.reduce((sum, code) => (sum * HASH_FACTOR + code) % COOL_HUES.count, 0);
  const ofZone = `hsl(${COOL_HUES.first + hue} 50% 56%)`;
  return colour ? `#${colour}` : ofZone;
}

/** @param {string} description */
function showDescription(description) {
  const text = prose(description, { marksWords: true });
  fill(byId('about-text'), ...(hasFloor() ? text : []));
  fill(byId('description'), ...(hasFloor() ? [] : text));
}

/** @param {RoomView} room */
async function showWords(room) {
  const { id, name, description = '', zone_name: zone } = room;
  const words = [id, name, description, hasFloor()].join('\n');
  if (words === shownWords) {
    return;
  }
  shownWords = words;
  const world = byId('world-name').textContent;
  document.title = `${name} - ${world}`;
  fill(byId('bar-world'), zone && zone !== world ? `${world} · ${zone}` : world);
  fill(byId('room-name'), name);
  fill(byId('room-title'), name);
  fill(byId('horizon'), !hasFloor() && drawHorizon(room));
  byId('room').scrollTop = 0;
  showDescription(description);
  await learnVerbs(description);
  if (words === shownWords) {
    showDescription(description);
  }
}

/** @param {RoomView} room */
function showChart(room) {
  const chart = JSON.stringify([room.id, room.exits]);
  if (chart !== shownChart) {
    shownChart = chart;
    fill(byId('chart'), drawChart(room.id, goThrough));
  }
}

function draw() {
  const { room } = client.state;
  if (!room) {
    return;
  }
  byId('scene').hidden = !hasFloor();
  byId('about').hidden = !hasFloor() || !room.description;
  byId('room').hidden = hasFloor();
  byId('horizon').hidden = hasFloor();
  byId('horizon').style.setProperty('--tint', tintOf(room));
  noteVisit(room);
  showWords(room);
  showChart(room);
  showExits(room.exits);

  const things = inRoom();
  const others = things.filter((thing) => thing.id !== client.state.me);
  showThings(byId('room-things'), hasFloor() ? [] : others);
  showThings(byId('here-list'), hasFloor() ? things : things.filter(({ kind }) => kind !== 'item'));
  showThings(byId('inventory'), carried());
}

/**
 * A world's details are not listed, so any word of the description may be one.
 * @param {MouseEvent} event
 */
function lookAtWord({ target }) {
  if (target instanceof HTMLElement && target.matches('.word') && getSelection()?.isCollapsed) {
    act({ verb: 'look', target: target.innerText });
  }
}

export function mountRoom() {
  byId('about', HTMLDetailsElement).open = matchMedia(ROOMY).matches;
  byId('view').addEventListener('click', lookAtWord);
  client.on('snapshot', ({ room }) => noteVisit(room));
  onChange(draw);
}
