// Images from a world's folder.
/** @import { Part } from './types.js' */
import { cutout, onFront, onTop, panel, shadow } from './parts.js';
import { TILE } from './projection.js';

const LOOSE_SIZE = 26;
const BEING_SIZE = 56;
const WALL_SIZE = 30;
/** An upright image is at most this many times as high as its space is wide. */
const TALLNESS_MAX = 2;

/** @type {Map<string, { image: HTMLImageElement, loaded: Promise<unknown> }>} */
const images = new Map();

/**
 * @param {string} url
 * @param {() => void} onLoad Called later, if the image is still on its way.
 * @returns {HTMLImageElement | undefined} Nothing until it has come, or if it cannot be had.
 */
export function imageAt(url, onLoad) {
  let entry = images.get(url);
  if (!entry) {
    const image = new Image();
    const loaded = new Promise((resolve) => image.addEventListener('load', resolve));
    image.src = url;
    entry = { image, loaded };
    images.set(url, entry);
  }
  if (!entry.image.complete) {
    entry.loaded.then(onLoad);
    return undefined;
  }
  return entry.image.naturalWidth > 0 ? entry.image : undefined;
}

/**
 * @param {HTMLImageElement} image
 * @param {'wall' | 'flat' | 'furniture' | 'being' | 'loose'} use
 * @param {{ width: number, depth: number }} footprint
 * @returns {Part[]}
 */
export function imageModel(image, use, { width, depth }) {
  if (use === 'flat') {
    return [onTop(0, [{ ...panel(0, 0, width, depth, ''), image }])];
  }
  const [across, down] = {
    wall: [WALL_SIZE, WALL_SIZE],
    furniture: [width + depth, (width + depth) * TALLNESS_MAX],
    being: [BEING_SIZE, BEING_SIZE],
    loose: [LOOSE_SIZE, LOOSE_SIZE],
  }[use];
  const scale = Math.min(across / image.naturalWidth, down / image.naturalHeight);
  const [wide, high] = [image.naturalWidth * scale, image.naturalHeight * scale];
  const foot = use === 'furniture' ? (width + depth) / 4 : 0;
  const marks = [{ ...panel(0, foot - high / 2, wide, high, ''), image }];
  if (use === 'wall') {
    return [onFront([0, 1, 0], marks)];
  }
  return [shadow(Math.min(wide, TILE) / 2), cutout([0, 0, 0], marks)];
}
