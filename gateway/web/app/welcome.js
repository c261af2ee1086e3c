/** The screen on which a player signs up or logs in. */

import { Refusal } from '../lib/warren.js';
import { byId, fill } from './dom.js';
import { lastName } from './memory.js';
import { prose } from './prose.js';
import { client } from './world.js';

/** @import { Hello } from '../lib/protocol.js' */

/** The server's words for these speak of typed commands. */
const NAME_TAKEN = 'That name is taken. If it is yours, choose Returning.';
const NO_SUCH_NAME = 'Nobody has that name. To take it, choose New character.';

const form = byId('login', HTMLFormElement);
const name = byId('name', HTMLInputElement);
const password = byId('password', HTMLInputElement);
const enter = byId('enter', HTMLButtonElement);
const goal = /** @type {RadioNodeList} */ (form.elements.namedItem('goal'));

function showGoal() {
  const isNew = goal.value === 'create';
  enter.textContent = isNew ? 'Create character' : 'Log in';
  password.autocomplete = isNew ? 'new-password' : 'current-password';
}

/**
 * @param {string} message
 * @param {HTMLInputElement} [field] The one at fault.
 */
function complain(message, field) {
  fill(byId('login-error'), message);
  name.ariaInvalid = String(field === name);
  password.ariaInvalid = String(field === password);
  field?.focus();
  field?.select();
}

/** @param {unknown} error */
function explain(error) {
  const code = error instanceof Refusal ? error.code : undefined;
  const message = error instanceof Error ? error.message : String(error);
  if (code === 'name_taken') {
    complain(NAME_TAKEN, name);
  } else if (code === 'bad_credentials' && message.includes('create NAME')) {
    complain(NO_SUCH_NAME, name);
  } else if (code === 'bad_credentials' || code === 'bad_request') {
    complain(message, /password/i.test(message) ? password : name);
  } else {
    complain(message);
  }
}

async function submit() {
  const who = name.value.trim();
  if (who === '') {
    complain('Please give a name.', name);
    return;
  }
  if (password.value === '') {
    complain('Please give a password.', password);
    return;
  }
  complain('');
  enter.disabled = true;
  try {
    const isNew = goal.value === 'create';
    await (isNew ? client.create(who, password.value) : client.login(who, password.value));
  } catch (error) {
    explain(error);
  }
  enter.disabled = false;
}

/** @param {Hello} hello */
export function nameWorld({ world, greeting = '' }) {
  document.title = world;
  fill(byId('world-name'), world);
  fill(byId('greeting'), ...prose(greeting));
}

/** @param {string} reason Why the player is here again, if that needs saying. */
export function showWelcome(reason) {
  document.body.dataset.screen = 'welcome';
  const known = lastName();
  if (known) {
    goal.value = 'login';
    name.value ||= known;
  }
  showGoal();
  complain(reason);
  // On a touch screen, the keyboard would cover the greeting.
  if (matchMedia('(pointer: fine)').matches) {
    (known ? password : name).focus();
  }
}

export function leaveWelcome() {
  document.body.dataset.screen = 'game';
  form.reset();
}

export function mountWelcome() {
  form.addEventListener('change', showGoal);
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    submit();
  });
}
