/** Words that pass: a toast over the stage, and a line for screen readers. */

import { byId } from './dom.js';

const TOAST_BASE_MS = 2500;
const TOAST_MS_PER_CHARACTER = 40;
const TOAST_MAX_MS = 10000;

const toastBox = byId('toast');
let toastTimer = 0;

/**
 * Screen readers skip toasts, so the same words belong in the log.
 * @param {string} text
 * @param {string} [tone]
 */
export function toast(text, tone = '') {
  toastBox.textContent = text;
  toastBox.className = tone;
  toastBox.hidden = false;
  clearTimeout(toastTimer);
  const lasts = Math.min(TOAST_BASE_MS + text.length * TOAST_MS_PER_CHARACTER, TOAST_MAX_MS);
  toastTimer = setTimeout(hideToast, lasts);
}

export function hideToast() {
  toastBox.hidden = true;
}

/** @param {string} text */
export function announce(text) {
  byId('announcer').textContent = text;
}
