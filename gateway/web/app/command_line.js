/** The command line and its history. A password is neither shown in the log nor remembered. */

import { button, byId } from './dom.js';
import { followLog, write } from './log.js';
import { act, hasActedSinceLine, sendLine } from './requests.js';
import { showTab } from './tabs.js';
import { client } from './world.js';

const HISTORY_MAX = 200;
const MASK = '********';
const PROMPT_LOST = 'Something else came between, so that was not sent. Please start again.';
const LOGIN_HINT = 'Or type a command: help';
const PLAY_HINT = 'Try: say hello, look, help';

/** The verbs that take a password, and how many words may be shown before it. */
const OPEN_WORDS = new Map([
  ['create', 2],
  ['connect', 2],
  ['password', 1],
]);

const input = byId('command', HTMLInputElement);

/** @type {string[]} */
const history = [];
let place = 0;
let draft = '';
let linesSent = 0;

/**
 * Starts a command, for the player to finish or send.
 * @param {string} text
 */
export function suggest(text) {
  if (input.type !== 'password') {
    input.value = text;
  }
  input.focus();
}

/** @param {string | null} prompt Null for commands again. */
function askForPassword(prompt) {
  const hint = client.session ? PLAY_HINT : LOGIN_HINT;
  input.type = prompt === null ? 'text' : 'password';
  input.placeholder = prompt ?? hint;
  input.ariaLabel = prompt ?? 'Command';
}

/** @param {string} line */
function remember(line) {
  if (line.trim() !== '' && line !== history.at(-1)) {
    history.push(line);
    history.splice(0, history.length - HISTORY_MAX);
  }
}

/** @param {-1 | 1} step */
function recall(step) {
  if (place === history.length) {
    draft = input.value;
  }
  place = Math.min(Math.max(place + step, 0), history.length);
  input.value = history[place] ?? draft;
}

/**
 * How many of a line's words are safe to show, or undefined if it can hold no password.
 * @param {string} verb
 */
function countOpenWords(verb) {
  if (input.type === 'password') {
    return 0;
  }
  // Before a login, any other line may be a slip of `connect`, or a password that came too soon.
  const isGuarded = !client.session && verb !== 'help' && verb !== 'quit';
  return OPEN_WORDS.get(verb) ?? (isGuarded ? 0 : undefined);
}

/** @param {string} line */
async function submit(line) {
  const words = line.trim().split(/\s+/);
  const verb = words[0]?.toLowerCase() ?? '';
  const open = countOpenWords(verb);
  if (open === undefined) {
    remember(line);
    write('echo', `> ${line}`);
  } else {
    write('echo', ['>', ...words.slice(0, open), words.length > open ? MASK : ''].join(' '));
  }
  place = history.length;

  // A quick typist starts on the password before the prompt has come.
  const mayBeAsked = open === 0 ? input.type === 'password' : open === words.length;
  askForPassword(mayBeAsked ? 'Password:' : null);
  linesSent += 1;
  const number = linesSent;
  const reply = await sendLine(line, open === 0 ? '' : verb);
  if (number === linesSent) {
    askForPassword(reply.code === 'password_needed' ? (reply.message ?? '').trim() : null);
  }
  if (reply.code === 'unknown_verb' && open === undefined) {
    const say = () => act({ verb: 'say', text: line });
    write('', button({ class: 'link' }, say, 'Say it aloud instead'));
  }
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if ((event.key === 'ArrowUp' || event.key === 'ArrowDown') && input.type !== 'password') {
    event.preventDefault();
    recall(event.key === 'ArrowUp' ? -1 : 1);
  }
}

export function mountCommandLine() {
  askForPassword(null);
  client.on('status', () => input.type !== 'password' && askForPassword(null));
  input.addEventListener('keydown', onKey);
  byId('console').addEventListener('submit', (event) => {
    event.preventDefault();
    const line = input.value;
    input.value = '';
    showTab('log');
    followLog();
    if (input.type === 'password' && hasActedSinceLine()) {
      askForPassword(null); // The password would be taken for a command.
      write('bad', PROMPT_LOST);
    } else if (line !== '' || input.type === 'password') {
      submit(line);
    }
  });
}
