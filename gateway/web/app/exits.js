/** The ways out of the room. */

import { plain } from './actions.js';
import { visitedName } from './chart.js';
import { COMPASS } from './compass.js';
import { button, byId, element, showRows } from './dom.js';
import { icon } from './icons.js';
import { below, openMenu } from './menu.js';
import { act } from './requests.js';
import { capitalized } from './words.js';
import { client } from './world.js';

/** @import { ExitView } from '../lib/protocol.js' */
/** @import { Point } from './menu.js' */

const DOOR_VERBS = { open: ['close'], closed: ['open', 'lock'], locked: ['unlock'] };

/** What it takes to get through, by the state of the door. */
const WAYS_THROUGH = { open: ['go'], closed: ['open', 'go'], locked: ['unlock', 'open', 'go'] };

/**
 * Takes an exit, working its door on the way.
 * @param {string} direction
 */
export async function goThrough(direction) {
  const room = client.state.room;
  const door = room?.exits.find((exit) => exit.direction === direction)?.door;
  for (const verb of WAYS_THROUGH[door ?? 'open']) {
    const reply = await act({ verb, target: direction });
    if (reply.code !== 'ok' || client.state.room?.id !== room?.id) {
      return;
    }
  }
}

/**
 * @param {ExitView} exit
 * @param {Point} point
 */
function offerChoices({ direction, door }, point) {
  const verbs = [...(door ? DOOR_VERBS[door] : []), 'look'];
  const choices = verbs.map((verb) => plain(capitalized(verb), verb, direction));
  openMenu(capitalized(direction), choices, point);
}

/** @param {ExitView} exit */
function buildExit(exit) {
  const { direction, to, door } = exit;
  const beyond = visitedName(to);
  const go = button(
    {},
    () => goThrough(direction),
    icon(direction),
    capitalized(direction),
    beyond && element('span', { class: 'beyond' }, beyond),
  );
  const doorLabel = `Door ${direction}: ${door}`;
  const doorButton =
    door &&
    button(
      { class: `door ${door}`, 'aria-haspopup': 'menu', 'aria-label': doorLabel },
      (pressed) => offerChoices(exit, below(pressed)),
      icon(door),
      door,
    );
  const group = element('div', { class: 'exit' }, go, doorButton);
  group.addEventListener('contextmenu', (event) => {
    event.preventDefault();
    offerChoices(exit, { x: event.clientX, y: event.clientY });
  });
  return group;
}

/**
 * Exits go by the compass and then as the world lists them, so that the hand learns where to look.
 * @param {ExitView} exit
 */
function rankOf({ direction }) {
  return COMPASS.includes(direction) ? COMPASS.indexOf(direction) : COMPASS.length;
}

/** @param {ExitView[]} exits */
export function showExits(exits) {
  const rows = exits.toSorted((a, b) => rankOf(a) - rankOf(b)).map((exit) => ({
    key: exit.direction,
    look: `${exit.to} ${exit.door}`,
    build: () => buildExit(exit),
  }));
  showRows(byId('exits'), rows);
}
