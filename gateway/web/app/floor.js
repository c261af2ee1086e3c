/** Joins the drawn scene to the pointer and the keyboard. */

import { Scene } from '../scene/scene.js';
import { byId } from './dom.js';
import { below, openMenu } from './menu.js';
import { announce } from './notices.js';
import { mountPlacing, placeAt, turnPiece } from './placing.js';
import { act } from './requests.js';
import { pick } from './thing_list.js';
import { client, inRoom, me } from './world.js';

/** @import { Thing } from '../lib/protocol.js' */

/** @type {Map<string, [number, number]>} */
const CURSOR_STEPS = new Map([
  ['ArrowUp', [0, -1]],
  ['ArrowRight', [1, 0]],
  ['ArrowDown', [0, 1]],
  ['ArrowLeft', [-1, 0]],
]);

const canvas = byId('scene', HTMLCanvasElement);

/** True while a key for the menu has the scene act at its cursor. */
let wantsMenu = false;

export const scene = new Scene(canvas, client, {
  onTile(x, y) {
    if (wantsMenu) {
      offerTile(x, y);
    } else {
      act({ verb: 'walk', x, y });
    }
  },
  onThing(thing, { secondary, clientX, clientY }) {
    pick(thing, { x: clientX, y: clientY }, secondary || wantsMenu);
  },
  onPlace: placeAt,
});

/**
 * The menu for a tile that has nothing on it, or only the player.
 * @param {number} x
 * @param {number} y
 */
function offerTile(x, y) {
  const player = me();
  const point = scene.pointOfTile(x, y) ?? below(canvas);
  if (player && covers(player, { x, y })) {
    pick(player, point, true);
    return;
  }
  const choices = [
    { label: 'Walk here', run: () => act({ verb: 'walk', x, y }) },
    { label: 'Face this way', run: () => act({ verb: 'face', x, y }) },
  ];
  openMenu(`Tile ${x}, ${y}`, choices, point);
}

/**
 * @param {Thing} thing
 * @param {{ x: number, y: number }} tile
 */
function covers({ at, object }, { x, y }) {
  const { width = 1, depth = 1 } = object ?? {};
  return at !== undefined && x >= at.x && x < at.x + width && y >= at.y && y < at.y + depth;
}

/** @param {[number, number]} step */
function moveCursor(step) {
  const tile = scene.moveCursor(...step);
  if (tile) {
    const names = inRoom().flatMap((thing) => (covers(thing, tile) ? [thing.name] : []));
    announce(`${tile.x}, ${tile.y}: ${names.join(', ') || 'floor'}`);
  }
}

/**
 * @param {KeyboardEvent} event
 * @returns {boolean} Whether the key meant something.
 */
function obey({ key, shiftKey }) {
  const step = CURSOR_STEPS.get(key);
  const isMenuKey = key === 'm' || key === 'ContextMenu' || (key === 'F10' && shiftKey);
  if (step) {
    moveCursor(step);
    return true;
  }
  if (isMenuKey || key === 'Enter' || key === ' ') {
    wantsMenu = isMenuKey || shiftKey;
    scene.activateCursor();
    wantsMenu = false;
    return true;
  }
  return key === 'r' && turnPiece();
}

export function mountFloor() {
  mountPlacing(scene);
  canvas.addEventListener('keydown', (event) => {
    if (!event.ctrlKey && !event.metaKey && !event.altKey && obey(event)) {
      event.preventDefault();
    }
  });
}
