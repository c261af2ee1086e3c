// The tables of shards and gateways.
import { badge, button, byId, swatch, table, update } from './dom.js';
import { UNKNOWN, amount } from './format.js';
import { colourOf, gatewayLabel, missingGateways } from './samples.js';

/** @import { Column, Gateway, Sample, Shard, Status } from './types.js' */

const ETCD_NOTES = { none: 'in one process', in_touch: 'etcd in touch', cut_off: 'etcd cut off' };

/**
 * @param {Shard | Gateway} node
 * @param {Sample | undefined} latest Undefined while the server is out of reach.
 */
function stateOf({ state, trouble }, latest) {
  if (latest === undefined) {
    return badge('unknown', 'plain');
  }
  if (state === 'up') {
    return trouble ? badge('trouble', 'warn') : badge(state, 'good');
  }
  return badge(state, state === 'drained' ? 'plain' : 'bad');
}

/** @param {Shard} shard */
function drainButton({ shard, state }) {
  const drain = button('drain', String(shard), 'Drain…');
  drain.disabled = state === 'drained';
  drain.setAttribute('aria-label', `Drain shard ${shard}`);
  return drain;
}

/**
 * @param {Status} status
 * @param {Sample | undefined} latest
 */
export function showShards(status, latest) {
  /**
   * @param {string} title
   * @param {string} figure
   * @returns {Column<Shard>}
   */
  const column = (title, figure, style = 'right minor') => {
    return { title, style, cell: ({ shard }) => amount(latest?.shards[shard]?.[figure]) };
  };
  /** @type {Column<Shard>[]} */
  const columns = [
    { title: 'Shard', cell: ({ shard }) => [swatch(colourOf(shard)), String(shard)] },
    { title: 'State', cell: (node) => stateOf(node, latest) },
    { title: 'Rooms', style: 'right', cell: ({ rooms }) => amount(rooms) },
    column('Players', 'players', 'right'),
    column('Messages/s', 'messages'),
    column('Commits/s', 'commits'),
    column('Commit ms', 'commit_ms'),
    column('Queued', 'queued'),
    column('Mail', 'mail'),
    { title: '', style: 'right', cell: drainButton },
  ];
  update(byId('shards'), table(columns, status.shards));
  update(byId('shards-note'), ETCD_NOTES[status.etcd]);
}

/**
 * With those that have lately left.
 * @param {Status} status
 * @param {Sample[]} history
 * @returns {Gateway[]}
 */
export function listGateways({ gateways }, history) {
  const missing = missingGateways(history, gateways.map(({ gateway }) => gateway));
  /** @type {Gateway[]} */
  const gone = missing.map((gateway) => ({ gateway, state: 'gone', connections: 0, players: 0 }));
  return [...gateways, ...gone];
}

/**
 * @param {Gateway[]} gateways
 * @param {Sample | undefined} latest
 */
export function showGateways(gateways, latest) {
  /** @type {Column<Gateway>[]} */
  const columns = [
    { title: 'Gateway', cell: ({ gateway }) => gatewayLabel(gateway) },
    { title: 'State', cell: (node) => stateOf(node, latest) },
    {
      title: 'Players',
      style: 'right',
      cell: ({ gateway }) => amount(latest?.gateways[gateway]?.players),
    },
    { title: 'Web', style: 'right minor', cell: ({ web }) => web ?? UNKNOWN },
  ];
  update(byId('gateways'), table(columns, gateways, 'None is running.'));
}
