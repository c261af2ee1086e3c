/** How the player stands: health, the fight, and the menu that goes with the character. */

import { plain, worded } from './actions.js';
import { showCard } from './card.js';
import { byId, element, facts, fill, gauge } from './dom.js';
import { icon } from './icons.js';
import { below, choiceButtons, openMenu } from './menu.js';
import { changePassword } from './password.js';
import { act } from './requests.js';
import { picture } from './thing_list.js';
import { conditionOf, titleOf } from './words.js';
import { inRoom, isMe, me, onChange, thingOf } from './world.js';

/** @import { Thing } from '../lib/protocol.js' */

/** @type {[string, string][]} */
const CONTROLS = [
  ['Click or tap', 'Walk to a tile, use a thing, or look at a word of the description'],
  ['Right click, long press', 'All that can be done with a thing'],
  ['Drag, wheel, pinch', 'Move and zoom a floor'],
  ['/', 'Go to the command line, where Up and Down recall commands'],
  ['Tab', 'Go to the next control'],
  ['Arrows', 'On a floor, move the cursor. Enter acts there, and M opens the menu'],
  ['R', 'Turn furniture while placing it'],
  ['Escape', 'Close or cancel'],
];

const badge = byId('self');
const fight = byId('fight');
const enemyBox = element('div', { class: 'text' });
let shownBadge = '';

function showControls() {
  showCard({ subject: 'controls', title: 'Controls', body: [facts(CONTROLS)] });
}

function openOwnMenu() {
  const rooms = [
    { label: 'Go home', run: () => act({ verb: 'home' }) },
    { label: 'Visit', run: () => act({ verb: 'rooms', text: 'all' }) },
    plain('Build', 'build'),
    worded('Rename', 'What shall this room be called?', (text) => act({ verb: 'rename', text })),
    plain('Reclaim furniture', 'reclaim'),
  ];
  const choices = [
    plain('Character', 'score'),
    plain('Who is online', 'who'),
    plain('Chat channels', 'channels'),
    { label: 'Rooms…', choices: rooms },
    plain('Commands', 'help'),
    { label: 'Controls', run: showControls },
    { label: 'Change password', run: changePassword },
    plain('Log out', 'quit'),
  ];
  openMenu(me()?.name ?? '', choices, below(badge));
}

/** @param {Thing} player */
function showBadge(player) {
  const { hp = 0, hp_max: most = 0, statuses = [] } = player.vitals ?? {};
  const look = JSON.stringify([player.name, hp, most, statuses, player.outfit, player.team]);
  if (look === shownBadge) {
    return;
  }
  shownBadge = look;
  const figures = element(
    'span',
    { class: 'figures' },
    element('span', { class: 'name' }, [player.name, ...statuses].join(', ')),
    element('span', { id: 'health' }, `${hp}/${most}`),
  );
  const text = element('span', { class: 'text' }, figures, gauge(hp, most));
  fill(badge, picture(player), text, icon('menu'));
  badge.ariaLabel = `${player.name}, health ${hp} of ${most}`;
}

/** @param {Thing} player */
function showFight({ vitals }) {
  const enemy = thingOf(vitals?.target) ?? inRoom().find((thing) => isMe(thing.vitals?.target));
  fight.hidden = !enemy?.vitals;
  if (enemy?.vitals && vitals) {
    const { hp, hp_max: most } = enemy.vitals;
    const own = conditionOf(vitals).join(', ');
    const words = `${titleOf(enemy)}, ${hp}/${most} hp. ${own && `You: ${own}.`}`;
    fill(enemyBox, words, gauge(hp, most));
  }
}

export function mountStanding() {
  const moves = [plain('Advance', 'advance'), plain('Retreat', 'retreat'), plain('Flee', 'flee')];
  fill(fight, enemyBox, ...choiceButtons(moves));
  badge.addEventListener('click', openOwnMenu);
  onChange(() => {
    const player = me();
    if (player) {
      showBadge(player);
      showFight(player);
    }
  });
}
