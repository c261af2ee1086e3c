/** Line icons for the controls. */

import { COMPASS } from './compass.js';
import { shape } from './dom.js';

const ARROW = 'M12 19V5M6 11l6-6 6 6';
const DEGREES_PER_POINT = 45;

const PATHS = new Map([
  ['up', 'M6 12l6-6 6 6M6 19l6-6 6 6'],
  ['down', 'M6 5l6 6 6-6M6 12l6 6 6-6'],
  ['in', 'M14 4h6v16h-6M3 12h11M10 8l4 4-4 4'],
  ['out', 'M10 4H4v16h6M10 12h11M17 8l4 4-4 4'],
  ['open', 'M3 21h4M18 21h3M18 21V3H7v18l7-3V6L7 3'],
  ['closed', 'M6 21V3h12v18M3 21h18M14 12v1'],
  ['locked', 'M5 11h14v10H5zM8 11V7a4 4 0 0 1 8 0v4'],
  ['more', 'M11.5 5h1v1h-1zM11.5 11.5h1v1h-1zM11.5 18h1v1h-1z'],
  ['close', 'M6 6l12 12M18 6L6 18'],
  ['menu', 'M6 9l6 6 6-6'],
]);

/** @param {string} name An icon's, or any direction. */
export function icon(name) {
  const point = COMPASS.indexOf(name);
  const path =
    point >= 0
      ? shape('path', { d: ARROW, transform: `rotate(${point * DEGREES_PER_POINT} 12 12)` })
      : shape('path', { d: PATHS.get(name) ?? PATHS.get('in') });
  return shape('svg', { class: 'icon', viewBox: '0 0 24 24', 'aria-hidden': 'true' }, path);
}
