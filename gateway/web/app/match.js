/** The clock and the scores of a room's game. */

import { button, byId, element, fill } from './dom.js';
import { act } from './requests.js';
import { capitalized } from './words.js';
import { client, me, onChange } from './world.js';

const MS_PER_SECOND = 1000;
const SECONDS_PER_MINUTE = 60;
const TIMER_LABELS = { waiting: 'Start a match', running: 'Pause', paused: 'Resume' };

const board = byId('match');
const clock = element('span', { class: 'clock', role: 'timer' });
const teams = element('span', { class: 'buttons' });
const timer = button({}, () => {
  const isRunning = client.state.room?.game?.phase === 'running';
  act({ verb: 'timer', target: isRunning ? 'pause' : 'start' });
});

let endsAt = 0;
let nextTick = 0;

/** @param {{ game?: { left_ms: number } }} carrier */
function setClock({ game }) {
  if (game) {
    endsAt = performance.now() + game.left_ms;
  }
}

function draw() {
  const game = client.state.room?.game;
  clearTimeout(nextTick);
  board.hidden = !game;
  if (!game) {
    return;
  }
  const isRunning = game.phase === 'running';
  const left = isRunning ? Math.max(endsAt - performance.now(), 0) : game.left_ms;
  const seconds = Math.ceil(left / MS_PER_SECOND);
  const minutes = Math.floor(seconds / SECONDS_PER_MINUTE);
  fill(clock, `${minutes}:${String(seconds % SECONDS_PER_MINUTE).padStart(2, '0')}`);
  clock.hidden = game.phase === 'waiting';
  const scores = game.teams.map(({ team, score }) => {
    const classes = `team ${team}${team === me()?.team ? ' own' : ''}`;
    return element('span', { class: classes }, `${capitalized(team)} ${score}`);
  });
  fill(teams, ...scores);
  teams.hidden = scores.length === 0;
  if (timer.textContent !== TIMER_LABELS[game.phase]) {
    timer.textContent = TIMER_LABELS[game.phase];
  }
  if (isRunning && left > 0) {
    nextTick = setTimeout(draw, (left % MS_PER_SECOND) + 1);
  }
}

export function mountMatch() {
  fill(board, clock, teams, timer);
  client.on('snapshot', ({ room }) => setClock(room));
  client.on('occurrence', setClock);
  onChange(draw);
}
