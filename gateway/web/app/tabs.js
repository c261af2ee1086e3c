/** The tabs that a narrow screen has in place of side panels. */

import { byId } from './dom.js';

const STEPS = new Map([
  ['ArrowLeft', -1],
  ['ArrowRight', 1],
]);

const bar = byId('tabs');
const tabs = [...bar.querySelectorAll('button')];

/** @param {string | undefined} name */
export function showTab(name) {
  document.body.dataset.tab = name;
  for (const tab of tabs) {
    const isShown = tab.dataset.tab === name;
    tab.ariaSelected = String(isShown);
    tab.tabIndex = isShown ? 0 : -1;
    if (isShown) {
      tab.classList.remove('unread');
    }
  }
}

/**
 * Marks a tab that is not the open one.
 * @param {string} name
 */
export function markUnread(name) {
  if (document.body.dataset.tab !== name) {
    tabs.find((tab) => tab.dataset.tab === name)?.classList.add('unread');
  }
}

export function mountTabs() {
  showTab('log');
  tabs.forEach((tab, index) => {
    tab.addEventListener('click', () => showTab(tab.dataset.tab));
    tab.addEventListener('keydown', (event) => {
      const step = STEPS.get(event.key);
      const next = step && tabs.at((index + step) % tabs.length);
      if (next) {
        next.focus();
        next.click();
      }
    });
  });
}
