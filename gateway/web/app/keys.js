/** Keys that work anywhere on the page. */

import { closeCard } from './card.js';
import { byId } from './dom.js';
import { closeMenu } from './menu.js';
import { stopPlacing } from './placing.js';
import { hasFloor } from './world.js';

const command = byId('command');

/** Closes what is uppermost. With nothing to close, it leaves the command line for the room. */
function escape() {
  if (closeMenu() || stopPlacing() || closeCard()) {
    return;
  }
  const first = document.querySelector('#room-things button, #exits button');
  const next = hasFloor() ? byId('scene') : first;
  if (next instanceof HTMLElement) {
    next.focus();
  }
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const isTaken = event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey;
  if (isTaken || document.querySelector('dialog[open]')) {
    return;
  }
  if (event.key === 'Escape') {
    escape();
  } else if (event.target instanceof HTMLInputElement || document.body.dataset.screen !== 'game') {
    return;
  } else if (event.key === '/') {
    event.preventDefault();
    closeMenu();
    command.focus();
  } else if (/^[\p{L}\d']$/u.test(event.key)) {
    closeMenu();
    command.focus(); // The letter lands there, so one can just start typing.
  }
}

export function mountKeys() {
  document.addEventListener('keydown', onKey);
}
