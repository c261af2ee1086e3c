/** Getting in, staying in, and being put out. A reload clears away what one player has left. */

import { Refusal } from '../lib/warren.js';
import { button, byId, element, fill } from './dom.js';
import { clearLog, write } from './log.js';
import { forgetSession, keepSession, keptSession } from './memory.js';
import { prose } from './prose.js';
import { onReply } from './requests.js';
import { leaveWelcome, nameWorld, showWelcome } from './welcome.js';
import { client } from './world.js';

/** @import { Goodbye, Status } from '../lib/warren.js' */

const RETRY_MS = 2000;

/** A link that is back within this time was not worth a word. */
const GRACE_MS = 500;

const SESSION_OVER = 'Your session has ended. Please log in again.';
const ENDINGS = new Map([
  ['replaced', { title: 'You are playing somewhere else', way: 'Play here instead' }],
  ['kicked', { title: 'You have been put out of the game', way: 'Log in again' }],
  ['banned', { title: 'You are banned', way: 'Back to the start' }],
]);
const OTHER_ENDING = { title: 'The server has closed the connection', way: 'Try again' };

const banner = byId('link');
let bannerTimer = 0;

/** @type {Goodbye | undefined} */
let goodbye;

/** @type {string | undefined} */
let typedRefusal;

/** @param {string} text Empty to take it down. */
function showBanner(text) {
  clearTimeout(bannerTimer);
  banner.hidden = text === '';
  fill(banner, text);
}

function isInGame() {
  return document.body.dataset.screen === 'game';
}

function remember() {
  if (client.session) {
    keepSession(client.session);
  }
}

/**
 * At a login, a ban is explained by the refusal that comes before the goodbye.
 * @param {Goodbye} last
 */
function explanationOf({ reason, message }) {
  const refusal = typedRefusal ?? byId('login-error').textContent;
  return reason === 'banned' && !isInGame() && refusal ? refusal : message;
}

/** @param {Goodbye} last */
function showEnding(last) {
  const { title, way } = ENDINGS.get(last.reason) ?? OTHER_ENDING;
  const dialog = byId('ended', HTMLDialogElement);
  const back = button({ class: 'primary' }, () => dialog.close(), way);
  const words = element('p', { id: 'ended-text' }, explanationOf(last));
  const heading = element('h2', { id: 'ended-title' }, title);
  fill(dialog, element('form', {}, heading, words, element('div', { class: 'buttons' }, back)));
  dialog.addEventListener('close', () => location.reload());
  dialog.showModal();
  // A player in the middle of a sentence must not press the button with the next space.
  heading.tabIndex = -1;
  heading.focus();
}

function onPlaying() {
  remember();
  if (!isInGame()) {
    leaveWelcome();
    if (matchMedia('(pointer: fine)').matches) {
      byId('command').focus();
    }
  }
}

/** @param {Goodbye} last */
function onEnd(last) {
  if (!client.session || last.reason === 'banned') {
    forgetSession();
  }
  if (last.reason === 'quit') {
    location.reload();
  } else {
    showEnding(last);
  }
}

/** @param {Status} status */
function onStatus(status) {
  document.body.dataset.status = status;
  if (status === 'reconnecting') {
    bannerTimer = setTimeout(() => showBanner('Connection lost. Reconnecting…'), GRACE_MS);
  } else if (status === 'open' || status === 'playing') {
    showBanner('');
    goodbye = undefined;
  }
  if (status === 'playing') {
    onPlaying();
  } else if (status === 'open' && isInGame()) {
    location.reload(); // The token was refused, as the welcome screen will say.
  } else if (status === 'closed' && goodbye) {
    showBanner('');
    onEnd(goodbye);
  }
}

/** @returns {Promise<string>} Why the player is not in the game, if that needs saying. */
async function resume() {
  const session = keptSession();
  try {
    if (session) {
      await client.resume(session);
    }
    return '';
  } catch (error) {
    if (!(error instanceof Refusal) || ['busy', 'unavailable'].includes(error.code)) {
      throw error;
    }
    forgetSession();
    return error.code === 'bad_credentials' ? SESSION_OVER : error.message;
  }
}

async function getIn() {
  try {
    nameWorld(await client.connect());
    const reason = await resume();
    if (!isInGame()) {
      showWelcome(reason);
    }
  } catch {
    if (!byId('ended', HTMLDialogElement).open) {
      showBanner('The server cannot be reached. Trying again…');
      setTimeout(getIn, RETRY_MS);
    }
  }
}

/** The first snapshot of a login comes before its status. */
function greet() {
  if (!isInGame()) {
    clearLog();
    write('aside', ...prose(client.hello?.greeting ?? ''));
  }
}

/** Call it before other parts listen, so that the greeting heads the log. */
export function startSession() {
  client.on('status', onStatus);
  client.on('snapshot', greet);
  client.on('goodbye', (last) => {
    goodbye = last;
  });
  onReply((reply) => {
    typedRefusal = reply.code === 'not_allowed' ? reply.message : undefined;
  });
  // A change of password changes the token, with no change of status.
  addEventListener('pagehide', () => client.status !== 'closed' && remember());
  getIn();
}
