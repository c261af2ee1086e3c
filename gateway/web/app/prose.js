/** A world's descriptions, which were wrapped for a terminal and name commands in capitals. */

import { suggest } from './command_line.js';
import { button, element } from './dom.js';
import { inquire } from './requests.js';

/** A shorter line was ended on purpose. */
const WRAPPED_LINE_MIN = 50;
const DRAWING = /\S {4,}\S|[-=_*#~|+/\\]{4,}/;
const BEFORE_INDENT = /\n(?= )/;
const SHOUT = /\b[A-Z]{2,}\b/;
const SHOUT_OR_WORD = /(\b[A-Z]{2,}(?: (?:[A-Z]{2,}|\d+))*\b|\p{L}{3,})/u;
const PLACEHOLDERS = / (?:TEXT|NAME|THING|ITEM|PLAYER)\b.*/;

/** @type {Set<string>} */
let verbs = new Set();

/**
 * Asks which commands work in this room, if `text` may name one.
 * @param {string} text
 */
export async function learnVerbs(text) {
  if (verbs.size > 0 && !SHOUT.test(text)) {
    return;
  }
  const { help } = await inquire({ verb: 'help' });
  // A subject lists its verbs in lower case. A script's verb has a sentence, and begins its usage.
  const named = help?.entries.flatMap(({ usage, summary }) =>
    /^[a-z ]+$/.test(summary) ? summary.split(' ') : usage.split(' ', 1),
  );
  verbs = new Set(named ?? verbs);
}

/** @param {string} paragraph */
function unwrapped(paragraph) {
  const lines = paragraph.split('\n');
  const ended = lines.map((line) => line + (line.length >= WRAPPED_LINE_MIN ? ' ' : '\n'));
  return ended.join('').trim();
}

/**
 * @param {string} words
 * @param {boolean} marksWords
 */
function marked(words, marksWords) {
  const command = words.replace(PLACEHOLDERS, '').toLowerCase();
  if (SHOUT.test(words) && verbs.has(command.split(' ')[0] ?? '')) {
    const attributes = { class: 'link', title: 'Put this in the command line' };
    return button(attributes, () => suggest(`${command} `), words);
  }
  return marksWords ? element('span', { class: 'word' }, words) : words;
}

/**
 * Paragraphs that fit any width, but for signs and maps, which keep their shape.
 * @param {string} text
 * @param {{ marksWords?: boolean }} [options] To put each longer word in a `.word`.
 */
export function prose(text, { marksWords = false } = {}) {
  const paragraphs = text.split(/\n\s*\n/).filter((paragraph) => paragraph.trim() !== '');
  return paragraphs.flatMap((paragraph) => {
    if (DRAWING.test(paragraph) && paragraph.trim().includes('\n')) {
      return /** @type {HTMLElement[]} */ ([element('pre', {}, paragraph)]);
    }
    return paragraph.split(BEFORE_INDENT).map((lines) => {
      const parts = unwrapped(lines).split(SHOUT_OR_WORD);
      const nodes = parts.map((part, index) => (index % 2 ? marked(part, marksWords) : part));
      return element('p', {}, ...nodes);
    });
  });
}
