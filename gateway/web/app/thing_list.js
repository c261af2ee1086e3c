/** Things as rows that can be clicked. */

import { drawIcon } from '../scene/scene.js';
import { choicesFor, opensMenu } from './actions.js';
import { button, element, gauge, showRows } from './dom.js';
import { entriesOf } from './entries.js';
import { icon } from './icons.js';
import { below, choose, openMenu } from './menu.js';
import { counted, notesOn, titleOf } from './words.js';
import { isMe, thingOf } from './world.js';

/** @import { Thing } from '../lib/protocol.js' */
/** @import { Entry } from './entries.js' */
/** @import { Point } from './menu.js' */

const ROWS_MAX = 600;
const INDENTS_MAX = 5;

/** Twice the size that each is shown at, for dense screens. */
const PICTURE_PIXELS = { row: 72, tile: 120 };

/**
 * @param {Thing} thing
 * @param {number} [pixels]
 */
export function picture(thing, pixels = PICTURE_PIXELS.row) {
  const size = { width: pixels, height: pixels };
  const canvas = element('canvas', { class: 'picture', 'aria-hidden': 'true', ...size });
  drawIcon(canvas, thing);
  return canvas;
}

/**
 * Does the obvious with a thing, or offers all that can be done.
 * @param {Thing} shown It may have changed since.
 * @param {Point} point
 * @param {boolean} wantsMenu
 */
export function pick(shown, point, wantsMenu) {
  const thing = thingOf(shown.id) ?? shown;
  const choices = choicesFor(thing);
  if (wantsMenu || opensMenu(thing)) {
    openMenu(titleOf(thing), choices, point);
  } else if (choices[0]) {
    choose(choices[0], point);
  }
}

/**
 * All that a row shows.
 * @param {Entry} entry
 * @param {boolean} isRoomy
 */
function lookOf({ thing, count, depth }, isRoomy) {
  const notes = notesOn(thing).join(', ');
  const sentence = isRoomy ? (thing.on_floor ?? '').replace(/\s+/g, ' ') : '';
  return {
    name: counted(titleOf(thing), count) + (isMe(thing.id) ? ' (you)' : ''),
    note: notes || sentence,
    verb: opensMenu(thing) ? '' : (choicesFor(thing)[0]?.label ?? ''),
    isHostile: isMe(thing.vitals?.target),
    depth: Math.min(depth, INDENTS_MAX),
    pixels: isRoomy ? PICTURE_PIXELS.tile : PICTURE_PIXELS.row,
    art: [thing.art, thing.outfit, thing.object?.mode],
  };
}

/**
 * @param {Thing} thing
 * @param {ReturnType<typeof lookOf>} look
 */
function buildRow(thing, { name, note, verb, isHostile, depth, pixels }) {
  const { hp = 0, hp_max: most = 0 } = thing.vitals ?? {};
  const text = element(
    'span',
    { class: 'text' },
    element('span', { class: 'name' }, name),
    note && element('span', { class: 'note' }, note),
    hp < most && gauge(hp, most),
  );
  const main = button(
    { class: 'main bare', 'aria-haspopup': verb ? undefined : 'menu' },
    (pressed) => pick(thing, below(pressed), false),
    picture(thing, pixels),
    text,
    verb && element('span', { class: 'verb' }, verb),
  );
  const more = button(
    { class: 'more bare', 'aria-haspopup': 'menu', 'aria-label': `More for ${thing.name}` },
    (pressed) => pick(thing, below(pressed), true),
    icon('more'),
  );
  if (!verb) {
    more.tabIndex = -1;
  }
  const row = element('li', { class: isHostile ? 'hostile' : undefined }, main, more);
  row.style.setProperty('--depth', String(depth));
  row.addEventListener('contextmenu', (event) => {
    event.preventDefault();
    pick(thing, { x: event.clientX, y: event.clientY }, true);
  });
  return row;
}

/**
 * @param {HTMLElement} list
 * @param {Thing[]} things
 */
export function showThings(list, things) {
  const isRoomy = list.classList.contains('tiles');
  const entries = entriesOf(things);
  const rows = entries.slice(0, ROWS_MAX).map((entry) => {
    const look = lookOf(entry, isRoomy);
    const build = () => /** @type {HTMLElement} */ (buildRow(entry.thing, look));
    return { key: entry.thing.id, look: JSON.stringify(look), build };
  });
  if (entries.length > ROWS_MAX) {
    const rest = `and ${entries.length - ROWS_MAX} more`;
    rows.push({ key: '', look: rest, build: () => element('li', { class: 'quiet' }, rest) });
  }
  showRows(list, rows);
}
