/** The card of a conversation, whose answers can be clicked. */

import { cardSubject, closeCard, showCard } from './card.js';
import { button, element } from './dom.js';
import { prose } from './prose.js';
import { act } from './requests.js';
import { picture } from './thing_list.js';
import { occurrenceInWords, titleOf } from './words.js';
import { client, thingOf } from './world.js';

/** @import { Occurrence } from '../lib/protocol.js' */

const SUBJECT = 'dialogue';

/** @type {HTMLElement | undefined} */
let answers;

/** @param {Occurrence} occurrence */
function begin(occurrence) {
  const speaker = thingOf(occurrence.thing);
  const title = speaker ? titleOf(speaker) : 'You hear';
  const words = occurrenceInWords(occurrence).replace(`${title} says: `, '');
  answers = element('div', { class: 'options' });
  if (!occurrence.amount) {
    answers.append(button({}, closeCard, 'Leave'));
  }
  const body = [element('div', { class: 'prose' }, ...prose(words)), answers];
  showCard({ subject: SUBJECT, title, picture: speaker && picture(speaker), body });
}

export function mountDialogue() {
  client.on('occurrence', (occurrence) => {
    if (occurrence.kind === 'dialogue') {
      begin(occurrence);
    } else if (occurrence.kind === 'choice') {
      const answer = () => act({ verb: 'answer', target: String(occurrence.amount) });
      answers?.append(button({}, answer, occurrenceInWords(occurrence).trim()));
    } else if (occurrence.kind === 'answer' && cardSubject() === SUBJECT) {
      closeCard();
    }
  });
}
