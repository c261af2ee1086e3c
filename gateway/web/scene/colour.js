// The palette, and arithmetic on colours written as #rrggbb or #rrggbbaa.

export const INK = '#241d2b';
export const WHITE = '#fbf8f0';
export const CREAM = '#f0e2c0';
export const WOOD = '#b9834f';
export const DARK_WOOD = '#7a4f32';
export const STONE = '#a2a7b0';
export const IRON = '#4d5566';
export const STEEL = '#c5cfdb';
export const BRASS = '#e2ad45';
export const FLAME = '#ffd875';
export const RED = '#e2574c';
export const GREEN = '#58b368';
export const BLUE = '#4a90e2';
export const YELLOW = '#f5c842';
export const TEAL = '#4fc3b0';
export const CORAL = '#ef7466';
export const LANTERN = '#f2b950';
export const PLUM = '#9166c4';
export const LEAF = '#4c9a55';
export const CLAY = '#c8704a';
export const WATER = '#62c0e3';
export const NIGHT = '#10161f';

/** @type {Record<string, string>} In the order of the protocol's numbers. */
export const TEAM_COLOURS = { red: RED, green: GREEN, blue: BLUE, yellow: YELLOW };

const SHADOW_TINT = '#1c1533';
const LIGHT_TINT = '#fffbe8';
const RGB_LENGTH = '#rrggbb'.length;

/** @type {(value: number) => string} */
const hex = (value) => Math.round(value).toString(16).padStart(2, '0');

/** @type {(from: string, to: string, share: number) => string} Keeps the first one's opacity. */
export function mix(from, to, share) {
  const channels = [1, 3, 5].map((at) => {
    const start = parseInt(from.slice(at, at + 2), 16);
    const end = parseInt(to.slice(at, at + 2), 16);
    return hex(start + (end - start) * share);
  });
  return `#${channels.join('')}${from.slice(RGB_LENGTH)}`;
}

/** @type {(colour: string, light: number) => string} From -1, darkest, to 1. Shadows are cool. */
export const shade = (colour, light) =>
  mix(colour, light < 0 ? SHADOW_TINT : LIGHT_TINT, Math.abs(light));

/** @type {(colour: string) => string} */
export const outline = (colour) => shade(colour, -0.62);

/** @type {(colour: string, opacity: number) => string} */
export const fade = (colour, opacity) => colour.slice(0, RGB_LENGTH) + hex(opacity * 255);

/** @type {(text: string | undefined) => string | undefined} Six digits, with a # or without. */
export function parseColour(text) {
  const digits = /^#?([0-9a-f]{6})$/i.exec(text ?? '');
  return digits ? `#${digits[1]}` : undefined;
}
