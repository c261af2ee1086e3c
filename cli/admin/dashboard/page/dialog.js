// The question that comes before an action, and the note that shows how it went.
import { command, reasonOf } from './api.js';
import { byId, element } from './dom.js';
import { amount } from './format.js';

/** @import { Report } from './types.js' */

const SUCCESS_SHOWN_MS = 10000;
const RESULTS_MAX = 4;

const dialog = /** @type {HTMLDialogElement} */ (byId('dialog'));
const form = /** @type {HTMLFormElement} */ (byId('dialog-form'));

/**
 * @typedef {object} Question
 * @property {string} title
 * @property {string} text
 * @property {string} verb
 * @property {HTMLElement[]} [fields] A question without any asks to confirm something drastic.
 * @property {(answers: Record<string, string>) => void} onConfirm
 */

/** @param {Question} question */
export function ask({ title, text, verb, fields = [], onConfirm }) {
  const isDrastic = fields.length === 0;
  byId('dialog-title').textContent = title;
  byId('dialog-text').textContent = text;
  byId('dialog-fields').replaceChildren(...fields);
  byId('dialog-confirm').textContent = verb;
  byId('dialog-confirm').className = isDrastic ? 'danger' : 'primary';
  form.onsubmit = (event) => {
    event.preventDefault();
    const answers = [...new FormData(form)].map(([name, value]) => [name, String(value).trim()]);
    dialog.close();
    onConfirm(Object.fromEntries(answers));
  };
  dialog.showModal();
}

/** @param {string} title */
function addResult(title) {
  const detail = element('p', { class: 'quiet' }, 'Under way…');
  const dismiss = element('button', {}, 'Dismiss');
  const words = element('div', {}, element('b', {}, title), detail);
  const note = element('div', { class: 'result panel' }, words, dismiss);
  dismiss.addEventListener('click', () => note.remove());
  const results = byId('results');
  if (results.childElementCount >= RESULTS_MAX) {
    results.querySelector('.good, .bad')?.remove();
  }
  results.append(note);
  return { note, detail };
}

/**
 * Gives a command, and shows its progress and its end. A failure stays until it is dismissed.
 * @param {string} title
 * @param {string[]} words
 * @param {(body: Report) => string} describeSuccess
 */
export async function perform(title, words, describeSuccess) {
  const { note, detail } = addResult(title);
  const bar = element('progress');
  try {
    const body = await command(words, ({ moved, rooms, account_buckets: buckets }) => {
      detail.textContent = `Moved ${amount(moved)} of ${amount(rooms + buckets)}…`;
      bar.max = rooms + buckets;
      bar.value = moved;
      note.append(bar);
    });
    detail.textContent = describeSuccess(body);
    note.classList.add('good');
    setTimeout(() => note.remove(), SUCCESS_SHOWN_MS);
  } catch (error) {
    detail.textContent = `Failed. ${reasonOf(error)}`;
    note.classList.add('bad');
  }
  bar.remove();
  document.dispatchEvent(new Event('acted'));
}

byId('dialog-cancel').addEventListener('click', () => dialog.close());
