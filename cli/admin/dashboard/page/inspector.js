// The side panel that shows one room or entity, and remembers the way back.
import { command, reasonOf } from './api.js';
import { byId, element, update } from './dom.js';
import { describeReport } from './report.js';

const TRAIL_MAX = 50;

const panel = byId('inspector');
const back = /** @type {HTMLButtonElement} */ (byId('inspector-back'));

/** @type {{ kind: string, id: string }[]} The last is the one that is shown. */
let trail = [];

/**
 * @param {string} id
 * @param {string} note
 */
function describeAbsence(id, note) {
  return [element('h2', {}, id), element('p', { class: 'empty' }, note)];
}

export async function refreshInspector() {
  const subject = trail.at(-1);
  if (subject === undefined) {
    return;
  }
  const report = command(['state', subject.kind, subject.id]);
  const content = await report.then(describeReport, (error) => {
    return describeAbsence(subject.id, reasonOf(error));
  });
  if (subject === trail.at(-1)) {
    update(byId('inspected'), ...content);
  }
}

/** @param {typeof trail} steps */
function follow(steps) {
  trail = steps.slice(-TRAIL_MAX);
  const subject = trail.at(-1);
  panel.hidden = subject === undefined;
  back.disabled = trail.length < 2;
  if (subject !== undefined) {
    update(byId('inspected'), ...describeAbsence(subject.id, 'Looking…'));
    panel.focus();
    refreshInspector();
  }
}

/**
 * @param {'room' | 'entity'} kind
 * @param {string} id
 */
export function inspect(kind, id) {
  follow([...trail, { kind, id }]);
}

back.addEventListener('click', () => follow(trail.slice(0, -1)));
byId('inspector-close').addEventListener('click', () => follow([]));
panel.addEventListener('keydown', ({ key }) => {
  if (key === 'Escape') {
    follow([]);
  }
});
