/** The card of a trade between two players. */

import { cardSubject, closeCard, showCard } from './card.js';
import { element } from './dom.js';
import { choiceButtons } from './menu.js';
import { act, inquire, onReply } from './requests.js';
import { client, isMe, onNewRoom, thingOf } from './world.js';

/** @import { Catalogue, Occurrence } from '../lib/protocol.js' */

const SUBJECT = 'trade';

/** Accept is off for so long after a change, so that a click meant for the old offers misses. */
const SECOND_LOOK_MS = 1200;

let isOpen = false;
let acceptsFrom = 0;
/** @type {number | undefined} */
let shownRound;

export function isTrading() {
  return isOpen;
}

/** @param {Catalogue} offers */
function showOffers({ title, lines, round }) {
  if (round !== shownRound) {
    shownRound = round;
    acceptsFrom = performance.now() + SECOND_LOOK_MS;
  }
  isOpen = true;
  const buttons = choiceButtons([
    { label: 'Accept', run: () => act({ verb: 'accept', target: String(round) }) },
    { label: 'Withdraw all', run: () => act({ verb: 'withdraw' }) },
    { label: 'Call off', run: () => act({ verb: 'trade', target: 'cancel' }) },
  ]);
  const [accept] = buttons;
  if (accept && performance.now() < acceptsFrom) {
    accept.disabled = true;
    setTimeout(() => accept.removeAttribute('disabled'), acceptsFrom - performance.now());
  }
  const body = [
    element('p', { class: 'lines' }, lines.map((line) => line.text).join('\n')),
    element('p', { class: 'quiet' }, 'Pick something that you carry to offer it.'),
    element('div', { class: 'buttons' }, ...buttons),
  ];
  showCard({ subject: SUBJECT, title: title.replace(/:$/, ''), body });
}

function end() {
  isOpen = false;
  shownRound = undefined;
  if (cardSubject() === SUBJECT) {
    closeCard();
  }
}

async function refresh() {
  const { catalogue } = await inquire({ verb: 'trade' });
  if (catalogue) {
    showOffers(catalogue);
  } else {
    end();
  }
}

/** @param {Occurrence} occurrence */
function onOccurrence({ kind, actor, target }) {
  if (!kind.startsWith('trade') || !(isMe(actor) || isMe(target))) {
    return;
  }
  if (kind !== 'trade_asked') {
    refresh();
  } else if (isMe(target) && cardSubject() === null) {
    const buttons = choiceButtons([
      { label: 'Agree', run: () => act({ verb: 'trade', target: actor }) },
      { label: 'Decline', run: () => act({ verb: 'trade', target: 'cancel' }) },
    ]);
    const title = `${thingOf(actor)?.name ?? 'Somebody'} asks to trade`;
    showCard({ subject: SUBJECT, title, body: [element('div', { class: 'buttons' }, ...buttons)] });
  }
}

export function mountTrade() {
  onNewRoom(end);
  client.on('occurrence', onOccurrence);
  client.on('status', (status) => status === 'playing' && isOpen && refresh());
  onReply(({ catalogue }, { verb }) => {
    if (catalogue && (verb === 'trade' || verb === 'accept')) {
      showOffers(catalogue);
    }
  });
}
