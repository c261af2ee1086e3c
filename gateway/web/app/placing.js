/** Setting furniture down: the scene shows a ghost of it, and a strip says what to do. */

import { COMPASS } from './compass.js';
import { byId, element, fill } from './dom.js';
import { choiceButtons } from './menu.js';
import { act } from './requests.js';
import { client, hasFloor, onChange, onNewRoom, thingOf } from './world.js';

/** @import { Thing } from '../lib/protocol.js' */
/** @import { Scene } from '../scene/scene.js' */

const strip = byId('placing');
const canvas = byId('scene');

/** @type {Scene | undefined} */
let scene;

/** @type {Thing | null} */
let piece = null;

/** @returns {boolean} Whether anything was being placed. */
export function stopPlacing() {
  const wasPlacing = piece !== null;
  piece = null;
  strip.hidden = true;
  scene?.stopPlacing();
  return wasPlacing;
}

/** @returns {boolean} Whether anything is being placed. */
export function turnPiece() {
  if (piece) {
    scene?.turnPlacing();
  }
  return piece !== null;
}

/** @param {Thing} thing Carried, or placed already. */
export function startPlacing(thing) {
  if (!hasFloor() || thing.object?.on_wall) {
    act({ verb: 'place', target: thing.id });
    return;
  }
  piece = thing;
  const buttons = choiceButtons([
    { label: 'Turn', run: turnPiece },
    { label: 'Cancel', run: stopPlacing },
  ]);
  fill(strip, element('span', { class: 'text' }, `Pick a tile for ${thing.name}.`), ...buttons);
  strip.hidden = false;
  scene?.startPlacing(thing);
  canvas.focus();
}

/**
 * After a refusal the player still holds the ghost, and can try another tile.
 * @param {number} x
 * @param {number} y
 * @param {number} heading
 */
export async function placeAt(x, y, heading) {
  const placed = piece;
  if (!placed) {
    return;
  }
  const verb = placed.object?.placed ? 'move' : 'place';
  const reply = await act({ verb, target: placed.id, x, y, facing: COMPASS[heading] });
  if (reply.code === 'ok' && piece === placed) {
    stopPlacing();
  }
}

/** @param {Scene} drawnBy */
export function mountPlacing(drawnBy) {
  scene = drawnBy;
  onNewRoom(stopPlacing);
  onChange(() => piece && !thingOf(piece.id) && stopPlacing());
  client.on('goodbye', stopPlacing);
}
