/** The log. It follows new lines only while the reader is at its end. */

import { byId, element } from './dom.js';

/** @import { Child } from './dom.js' */

const ENTRIES_MAX = 500;
const NEAR_END_PIXELS = 24;

const log = byId('log');
const latest = byId('latest');
let isFollowing = true;
let isScrollDue = false;
let lastTop = 0;

function scrollToEnd() {
  log.scrollTop = log.scrollHeight;
  lastTop = log.scrollTop;
}

export function followLog() {
  isFollowing = true;
  latest.hidden = true;
  if (!isScrollDue) {
    isScrollDue = true;
    requestAnimationFrame(() => {
      isScrollDue = false;
      if (isFollowing) {
        scrollToEnd();
      }
    });
  }
}

/**
 * @param {string} tone A class of style/log.css, or nothing.
 * @param {...Child} content
 */
export function write(tone, ...content) {
  const entry = element('div', { class: tone }, ...content);
  if (!entry.hasChildNodes()) {
    return;
  }
  // Each walk ends with a line, and a run of those would push the talk out of sight.
  if (tone === 'walk' && log.lastElementChild?.className === tone) {
    log.lastElementChild.remove();
  }
  log.append(entry);
  if (log.childElementCount > ENTRIES_MAX) {
    log.firstElementChild?.remove();
  }
  if (isFollowing) {
    followLog();
  } else {
    latest.hidden = false;
  }
}

export function clearLog() {
  log.replaceChildren();
}

function noteScroll() {
  if (log.scrollHeight - log.scrollTop - log.clientHeight <= NEAR_END_PIXELS) {
    isFollowing = true;
    latest.hidden = true;
  } else if (log.scrollTop < lastTop && !isScrollDue) {
    isFollowing = false;
  }
  lastTop = log.scrollTop;
}

/** In a busy room a scroll is always due, so the reader's own gestures must count at once. */
function letGo() {
  isFollowing &&= log.scrollHeight <= log.clientHeight;
}

export function mountLog() {
  log.addEventListener('scroll', noteScroll);
  log.addEventListener('wheel', (event) => event.deltaY < 0 && letGo(), { passive: true });
  latest.addEventListener('click', followLog);
  new ResizeObserver(() => isFollowing && scrollToEnd()).observe(log);
}
