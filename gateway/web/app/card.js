/** The card over the stage, which holds one thing at a time that waits for a click. */

import { button, byId, element, fill, keepingFocus } from './dom.js';
import { icon } from './icons.js';

/** @import { Child } from './dom.js' */

/**
 * `subject` tells one card from another.
 * @typedef {{ subject: string, title: string, picture?: Node, body: Child[] }} Card
 */

const card = byId('card');

/** @type {string | null} */
let subject = null;

/** @type {Element | null} */
let opener = null;

export function cardSubject() {
  return subject;
}

/** @returns {boolean} Whether it was open. */
export function closeCard() {
  const wasOpen = subject !== null;
  if (card.contains(document.activeElement) && opener instanceof HTMLElement) {
    opener.focus({ preventScroll: true });
  }
  subject = null;
  card.hidden = true;
  card.replaceChildren();
  return wasOpen;
}

/**
 * A new card takes the focus, unless the player is typing. The same one again keeps its place.
 * @param {Card} shown
 */
export function showCard(shown) {
  const isNew = shown.subject !== subject;
  const scrolled = isNew ? 0 : (card.lastElementChild?.scrollTop ?? 0);
  const focused = document.activeElement;
  if (isNew && !card.contains(focused)) {
    opener = focused;
  }
  subject = shown.subject;
  const title = element('h2', { id: 'card-title' }, shown.title);
  const close = button({ class: 'bare', 'aria-label': 'Close' }, closeCard, icon('close'));
  const body = element('div', { class: 'body' }, ...shown.body);
  keepingFocus(card, () => fill(card, element('header', {}, shown.picture, title, close), body));
  card.hidden = false;
  body.scrollTop = scrolled;
  if (isNew && !(focused instanceof HTMLInputElement) && !focused?.closest('#menu')) {
    card.focus();
  }
}
