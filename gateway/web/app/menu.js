/** The pop-up menu. */

import { button, byId, element, fill } from './dom.js';
import { onNewRoom } from './world.js';

/** @typedef {{ x: number, y: number }} Point */

/**
 * Something that the player can pick. It is done, or it leads to a further menu.
 * @typedef {{ label: string, run?: () => unknown, choices?: Choice[] }} Choice
 */

const MARGIN_PIXELS = 8;
const STEPS = new Map([
  ['ArrowUp', -1],
  ['ArrowDown', 1],
]);

const menu = byId('menu');

/** @type {Element | null} */
let opener = null;

/** @param {Element} anchor */
export function below(anchor) {
  const { left, bottom } = anchor.getBoundingClientRect();
  return { x: left, y: bottom };
}

/** @returns {boolean} Whether it was open. */
export function closeMenu() {
  if (menu.hidden) {
    return false;
  }
  menu.hidden = true;
  if (opener instanceof HTMLElement) {
    opener.focus({ preventScroll: true });
  }
  return true;
}

/**
 * @param {Choice} choice
 * @param {Point} point Where a further menu goes.
 */
export function choose(choice, point) {
  if (choice.choices) {
    openMenu(choice.label, choice.choices, point);
  } else {
    closeMenu();
    choice.run?.();
  }
}

/**
 * @param {string} title
 * @param {Choice[]} choices
 * @param {Point} point
 */
export function openMenu(title, choices, point) {
  if (menu.hidden) {
    opener = document.activeElement;
  }
  const items = choices.map((choice) => {
    const attributes = { role: 'menuitem', class: 'bare', tabindex: -1 };
    return button(attributes, () => choose(choice, point), choice.label);
  });
  fill(menu, element('p', { 'aria-hidden': 'true' }, title), ...items);
  menu.ariaLabel = title;
  menu.hidden = false;
  const left = Math.min(point.x, innerWidth - menu.offsetWidth - MARGIN_PIXELS);
  const top = Math.min(point.y, innerHeight - menu.offsetHeight - MARGIN_PIXELS);
  menu.style.setProperty('--left', `${Math.max(left, MARGIN_PIXELS)}px`);
  menu.style.setProperty('--top', `${Math.max(top, MARGIN_PIXELS)}px`);
  items[0]?.focus();
}

/**
 * A row of buttons, for choices that stay in sight.
 * @param {Choice[]} choices
 */
export function choiceButtons(choices) {
  return choices.map((choice) =>
    button({}, (pressed) => choose(choice, below(pressed)), choice.label),
  );
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const items = [...menu.querySelectorAll('button')];
  const step = STEPS.get(event.key);
  if (step) {
    event.preventDefault();
    const place = items.findIndex((item) => item === document.activeElement);
    items.at((place + step) % items.length)?.focus();
  } else if (event.key === 'Home' || event.key === 'End') {
    items.at(event.key === 'Home' ? 0 : -1)?.focus();
  } else if (event.key === 'Tab') {
    closeMenu();
  }
}

export function mountMenu() {
  let isPressed = false;
  onNewRoom(closeMenu);
  menu.addEventListener('keydown', onKey);
  menu.addEventListener('contextmenu', (event) => event.preventDefault());
  // The finger whose long press opened the menu must not pick from it as it lifts.
  menu.addEventListener(
    'click',
    (event) => event.detail > 0 && !isPressed && event.stopPropagation(),
    { capture: true },
  );
  document.addEventListener('click', () => {
    isPressed = false;
  });
  document.addEventListener(
    'pointerdown',
    (event) => {
      isPressed = event.target instanceof Node && menu.contains(event.target);
      if (!isPressed && closeMenu() && event.target instanceof HTMLCanvasElement) {
        event.stopPropagation(); // A press that closes the menu is no order to walk.
      }
    },
    { capture: true },
  );
}
