// Says whether all is well, and if not, what is wrong.
import { SILENCE_MS } from './chart.js';
import { badge, byId, element, update } from './dom.js';
import { MS_PER_S, counted, timeOfDay } from './format.js';
import { gatewayLabel } from './samples.js';

/** @import { Figures, Gateway, Shard } from './types.js' */

/** @param {Shard} shard */
function shardProblems({ shard, state, rooms, trouble }) {
  if (state === 'down') {
    return [`Shard ${shard} is down, with ${counted(rooms, 'room')} out of reach.`];
  }
  return trouble ? [`Shard ${shard}: ${trouble}.`] : [];
}

/** @param {Gateway} gateway */
function gatewayProblems({ gateway, state, trouble }) {
  const name = `Gateway ${gatewayLabel(gateway)}`;
  if (state !== 'up') {
    return [`${name} ${state === 'gone' ? 'has left the cluster' : 'is down'}.`];
  }
  return trouble ? [`${name}: ${trouble}.`] : [];
}

/**
 * @param {HTMLElement} verdict
 * @param {string[]} problems
 * @param {boolean} isStale Whether the figures on the page are old.
 */
function show(verdict, problems, isStale) {
  update(byId('health'), verdict);
  update(byId('alerts'), ...problems.map((problem) => element('li', {}, problem)));
  byId('board').classList.toggle('stale', isStale);
}

/** @param {Figures} figures */
export function isOutOfTouch({ trouble, now_ms: nowMs, heard_at_ms: heardAtMs }) {
  return trouble !== null || nowMs - heardAtMs > SILENCE_MS;
}

/**
 * @param {Figures} figures
 * @param {Gateway[]} gateways
 */
export function showHealth(figures, gateways) {
  const { status, trouble, now_ms: nowMs, heard_at_ms: heardAtMs } = figures;
  if (isOutOfTouch(figures)) {
    const problem = `The server is out of reach: ${trouble ?? 'it does not answer'}.`;
    const silentS = Math.round((nowMs - heardAtMs) / MS_PER_S);
    const age = `It last answered at ${timeOfDay(heardAtMs)}, and is tried again each second.`;
    show(badge(`Server down for ${silentS} s`, 'bad'), [problem, age], true);
    return;
  }
  const problems = [...status.shards.flatMap(shardProblems), ...gateways.flatMap(gatewayProblems)];
  if (gateways.length === 0) {
    problems.push('No gateway is running, so nobody can connect.');
  }
  if (status.etcd === 'cut_off') {
    problems.push('etcd is out of reach. Play goes on, but rooms cannot move.');
  }
  const isWell = problems.length === 0;
  const verdict = isWell ? 'Healthy' : counted(problems.length, 'problem');
  show(badge(verdict, isWell ? 'good' : 'bad'), problems, false);
}

/** @param {string} reason Why this page has no figures. */
export function showDisconnected(reason) {
  show(badge('Disconnected', 'warn'), [`${reason} The world may still be running.`], true);
}
