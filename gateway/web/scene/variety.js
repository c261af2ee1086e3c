// Variety that is the same for everybody, and on each visit.

const FNV_OFFSET = 0x811c9dc5;
const FNV_PRIME = 0x01000193;

/** @type {(seed: string) => number} From 0, and less than 1. */
export function chance(seed) {
  let hash = FNV_OFFSET;
  for (let i = 0; i < seed.length; i++) {
    hash = Math.imul(hash ^ seed.charCodeAt(i), FNV_PRIME);
    hash ^= hash >>> 15;
  }
  return (Math.imul(hash, FNV_PRIME) >>> 0) / 2 ** 32;
}

/** @type {<T>(choices: T[], seed: string) => T} */
export const choose = (choices, seed) => choices[Math.floor(chance(seed) * choices.length)];

/** @type {(count: number) => number[]} */
export const range = (count) => Array.from({ length: count }, (_, i) => i);
