// Reads figures out of the history.

/** @import { NodeFigures, Sample } from './types.js' */

const COLOURS = 8;

/** @param {number} index Such as a shard's number. */
export function colourOf(index) {
  return `series-${index % COLOURS}`;
}

/**
 * @param {Record<string, NodeFigures> | undefined} nodes
 * @param {string} figure
 * @returns {number | undefined} Undefined if no node has it.
 */
export function total(nodes, figure) {
  const known = Object.values(nodes ?? {}).flatMap((node) => node[figure] ?? []);
  return known.length > 0 ? known.reduce((sum, value) => sum + value) : undefined;
}

/**
 * Over all shards, in milliseconds.
 * @param {Sample | undefined} sample
 */
export function meanCommitTime(sample) {
  const commits = total(sample?.shards, 'commits');
  const times = Object.values(sample?.shards ?? {}).map((shard) => {
    return (shard.commit_ms ?? 0) * (shard.commits ?? 0);
  });
  return commits ? times.reduce((sum, time) => sum + time) / commits : undefined;
}

/**
 * The gateways that have left the cluster and that no other has replaced. A gateway has a new name
 * each time that it starts, so they are told by how many there have been at once.
 * @param {Sample[]} samples
 * @param {string[]} listed
 */
export function missingGateways(samples, listed) {
  const newestFirst = samples.map((sample) => Object.keys(sample.gateways)).reverse();
  const most = Math.max(listed.length, ...newestFirst.map((names) => names.length));
  const gone = [...new Set(newestFirst.flat())].filter((name) => !listed.includes(name));
  return gone.slice(0, most - listed.length);
}

/** @param {string} name */
export function gatewayLabel(name) {
  return name.replace(/^gateway:/, '');
}
