/** The form that changes a password. */

import { button, byId, element, fill } from './dom.js';
import { write } from './log.js';
import { toast } from './notices.js';
import { inquire } from './requests.js';
import { client } from './world.js';

const dialog = byId('question', HTMLDialogElement);

/**
 * @param {string} words
 * @param {string} autocomplete
 */
function field(words, autocomplete) {
  const input = element('input', { type: 'password', autocomplete, required: '' });
  return { input, label: element('label', {}, words, input) };
}

export function changePassword() {
  const old = field('Old password', 'current-password');
  const fresh = field('New password', 'new-password');
  const again = field('New password again', 'new-password');
  const fault = element('p', { class: 'fault', role: 'alert' });
  const cancel = button({}, () => dialog.close(), 'Cancel');
  const confirm = element('button', { class: 'primary' }, 'Change');
  const form = element(
    'form',
    { method: 'post' },
    element('h2', { id: 'question-title' }, 'Change your password'),
    // It tells a password manager which entry to update.
    element('input', { autocomplete: 'username', value: client.session?.name, hidden: '' }),
    old.label,
    fresh.label,
    again.label,
    fault,
    element('div', { class: 'buttons' }, cancel, confirm),
  );

  async function submit() {
    if (fresh.input.value !== again.input.value) {
      fill(fault, 'The new passwords differ.');
      return;
    }
    confirm.disabled = true;
    const action = { verb: 'password', target: old.input.value, text: fresh.input.value };
    const { code, message = '' } = await inquire(action);
    confirm.disabled = false;
    if (code !== 'ok') {
      fill(fault, message);
      return;
    }
    dialog.close();
    write('good', message);
    toast(message);
  }

  form.addEventListener('submit', (event) => {
    event.preventDefault();
    submit();
  });
  dialog.addEventListener('close', () => form.remove(), { once: true });
  fill(dialog, form);
  dialog.showModal();
}
