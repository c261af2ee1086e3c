/** Writes events and replies to the log. Kinds that are not known here are passed over. */

import { element } from './dom.js';
import { write } from './log.js';
import { hideToast, toast } from './notices.js';
import { replyBody } from './reply_bodies.js';
import { onReply } from './requests.js';
import { markUnread } from './tabs.js';
import { arrivalInWords, departureInWords, itemChangeInWords, occurrenceInWords } from './words.js';
import { client, isMe, onNewRoom } from './world.js';

/** @import { ItemChange, Occurrence, Reply } from '../lib/protocol.js' */
/** @import { Origin } from './requests.js' */

const WOUNDS = new Set(['attack', 'hit', 'harm', 'death', 'frozen', 'knocked_out']);
const GAINS = new Set(['experience', 'level', 'grant', 'heal', 'find', 'traded', 'rested']);
const SET_BACKS = new Set(['locked', 'teleport_failed', 'effects_failed', 'script_failed']);
const HEADLINES = new Set(['level', 'return', 'match_ended', 'goal']);

/**
 * The names and words are isolated, so that right-to-left text cannot reorder the line.
 * @param {string} tone
 * @param {string} name
 * @param {string} verb
 * @param {string} text
 */
function writeSpeech(tone, name, verb, text) {
  write(tone, element('bdi', {}, name), ` ${verb}, "`, element('bdi', {}, text), '"');
  markUnread('log');
}

/** @param {Occurrence} occurrence */
function toneOf({ kind, target }) {
  if (kind === 'walk_end') {
    return 'walk';
  }
  if (SET_BACKS.has(kind) || (WOUNDS.has(kind) && isMe(target))) {
    return 'bad';
  }
  return GAINS.has(kind) ? 'good' : '';
}

/**
 * Tells the player what has come of a click, where the log is on another tab.
 * @param {string} text
 */
function toastIfLogIsHidden(text) {
  if (text && document.getElementById('log')?.offsetParent === null) {
    toast(text);
  }
}

/** @param {Occurrence} occurrence */
function onOccurrence(occurrence) {
  const { kind, actor } = occurrence;
  const text = occurrenceInWords(occurrence);
  const tone = toneOf(occurrence);
  write(tone, text);
  if (text && (HEADLINES.has(kind) || (SET_BACKS.has(kind) && isMe(actor)))) {
    toast(text, tone);
  } else if (kind === 'text' || (isMe(actor) && tone !== 'walk')) {
    toastIfLogIsHidden(text);
  }
}

/** @param {ItemChange} change */
function onItemChange(change) {
  const text = itemChangeInWords(change);
  write('', text);
  if (isMe(change.player?.id) || isMe(change.other?.id)) {
    markUnread('carried');
    toastIfLogIsHidden(text);
  }
}

/**
 * @param {Reply} reply
 * @param {Origin} origin
 */
function writeReply(reply, { isTyped }) {
  const isRefused = reply.code !== 'ok' && reply.code !== 'password_needed';
  const message = reply.message?.trimEnd() ?? '';
  const body = replyBody(reply);
  if (!isTyped && reply.walking) {
    return;
  }
  write(isRefused ? 'bad' : '', message);
  // The answer to a click is on a card.
  write('', isTyped && body);
  if (!isTyped && isRefused && message) {
    toast(message, 'bad');
  } else if (!body) {
    toastIfLogIsHidden(message);
  }
}

function listenToTalk() {
  client.on('said', ({ player, name, text }) => {
    writeSpeech('speech', isMe(player) ? 'You' : name, isMe(player) ? 'say' : 'says', text);
  });
  client.on('told', ({ name, text }) => writeSpeech('whisper', name, 'tells you', text));
  client.on('emoted', ({ name, text }) => {
    write('speech', element('bdi', {}, name), ' ', element('bdi', {}, text));
  });
  client.on('chat', ({ channel, name, text }) => {
    write('channel', `[${channel}] ${name}: `, element('bdi', {}, text));
  });
  client.on('announcement', (text) => {
    write('notice', `Announcement: ${text}`);
    toast(text);
  });
  client.on('notice', (text) => write('notice', text.trimEnd()));
}

export function mountTranscript() {
  listenToTalk();
  onReply(writeReply);
  onNewRoom(() => {
    const { name, description } = client.state.room ?? {};
    hideToast();
    // The stage shows the description, but only the log is read out.
    write('place', name, description && element('span', { class: 'unseen' }, `. ${description}`));
  });
  client.on('arrived', (way) => !isMe(way.player) && write('aside', arrivalInWords(way)));
  client.on('left', (way) => !isMe(way.player) && write('aside', departureInWords(way)));
  client.on('item', onItemChange);
  client.on('occurrence', onOccurrence);
  client.on('goodbye', ({ message }) => client.session && write('notice', message));
}
