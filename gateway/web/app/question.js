/** Asks the player for words, a number or a yes, before an action. */

import { button, byId, element, fill } from './dom.js';

/** @import { Attributes } from './dom.js' */

const dialog = byId('question', HTMLDialogElement);

/**
 * @param {string} title
 * @param {string} verb The words on the button that goes ahead.
 * @param {Attributes} [field] The input's attributes. Without them it is a yes or a no.
 * @returns {Promise<string | null>} Null if the player thought better of it.
 */
export function ask(title, verb, field) {
  const input = field && element('input', { 'aria-label': title, required: '', ...field });
  const cancel = button({}, () => dialog.close(), 'Cancel');
  const confirm = element('button', { class: 'primary', value: 'yes' }, verb);
  const heading = element('h2', { id: 'question-title' }, title);
  const buttons = element('div', { class: 'buttons' }, cancel, confirm);
  fill(dialog, element('form', { method: 'dialog' }, heading, input, buttons));
  dialog.returnValue = '';
  dialog.showModal();
  input?.select();
  return new Promise((resolve) => {
    const answer = () => resolve(dialog.returnValue === 'yes' ? (input?.value ?? '') : null);
    dialog.addEventListener('close', answer, { once: true });
  });
}
