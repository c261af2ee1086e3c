// What a person looks like: their own by name, and then as their outfit, art or team has it.
/** @import { Thing } from './types.js' */
import {
  BLUE,
  CORAL,
  CREAM,
  GREEN,
  IRON,
  parseColour,
  PLUM,
  RED,
  STEEL,
  TEAL,
  TEAM_COLOURS,
  YELLOW,
} from './colour.js';
import { choose } from './variety.js';
import { colourByName } from './words.js';

/**
 * @typedef {object} Dress
 * @property {string} skin
 * @property {string} hair
 * @property {string} cut One of CUTS.
 * @property {string} shirt
 * @property {string} trousers
 * @property {string} shoes
 * @property {string} [coat]
 * @property {string} [belt]
 * @property {string} [hat] 'cap', 'helmet', 'pointed' or 'scarf'.
 * @property {string} [hatColour]
 * @property {boolean} [glasses]
 * @property {boolean} [ears] Long ones.
 */

const SKINS = ['#fbd9bd', '#f3c49c', '#e0a878', '#bd8356', '#94603e'];
const HAIRS = ['#3a2c2e', '#6b4226', '#a9602c', '#e3b656', '#c94f32', '#2d3250', '#d5d2d0'];
const CUTS = ['short', 'spiky', 'long', 'bun', 'curly'];
const SHIRTS = [RED, BLUE, GREEN, YELLOW, TEAL, CORAL, PLUM, CREAM, '#f08fb5', '#f0913f'];
const TROUSERS = ['#3c4d78', '#4a4458', '#6b5340', '#3f6060', '#59699c'];
const SHOES = ['#3a2f35', '#6b4226', '#ece6da'];

/** @type {Record<string, string[]>} */
const CUTS_BY_GENDER = { female: ['long', 'bun', 'curly'], male: ['short', 'spiky', 'curly'] };

/** @type {Map<string, Partial<Dress>>} The shapes that are people. */
export const PEOPLE = new Map(
  Object.entries({
    person: {},
    guard: { hat: 'helmet', hatColour: STEEL, shirt: STEEL, trousers: IRON, belt: RED },
    wizard: { hat: 'pointed', hatColour: PLUM, coat: PLUM, cut: 'long' },
    sailor: { hat: 'scarf', hatColour: RED, shirt: CREAM, belt: RED },
    keeper: { hat: 'cap', hatColour: '#33436e', coat: '#33436e', shirt: CREAM },
    goblin: { skin: '#8db55e', ears: true, cut: 'spiky', shirt: '#8a6a48', hair: '#3a2c2e' },
  }),
);

/** @type {(words: string | undefined, choices: string[]) => string | undefined} */
const dyed = (words, choices) =>
  words ? colourByName(words) ?? choose(choices, words) : undefined;

/** @type {(thing: Thing, shape: string) => Dress} */
export function dressOf({ name, outfit = {}, art, team }, shape) {
  const { accessory, gender = '' } = outfit;
  const glasses = /glasses|spectacles|monocle/i.test(accessory ?? '');
  /** @type {Dress} */
  const dress = {
    skin: choose(SKINS, `skin ${name}`),
    hair: choose(HAIRS, `hair ${name}`),
    cut: choose(CUTS_BY_GENDER[gender] ?? CUTS, `cut ${name}`),
    shirt: dyed(outfit.shirt, SHIRTS) ?? choose(SHIRTS, `shirt ${name}`),
    trousers: dyed(outfit.trousers, TROUSERS) ?? choose(TROUSERS, `trousers ${name}`),
    shoes: dyed(outfit.shoes, SHOES) ?? choose(SHOES, `shoes ${name}`),
    coat: dyed(outfit.coat, SHIRTS),
    belt: dyed(outfit.belt, SHOES),
    hat: accessory && !glasses ? 'cap' : undefined,
    hatColour: dyed(accessory, SHIRTS),
    glasses,
    ...PEOPLE.get(shape),
  };
  const colour = TEAM_COLOURS[team ?? ''] ?? parseColour(art?.colour);
  if (colour) {
    dress.shirt = team || !dress.coat ? colour : dress.shirt;
    dress.coat &&= colour;
    dress.hatColour = colour;
  }
  dress.hair = parseColour(art?.accent) ?? dress.hair;
  return team ? { ...dress, hat: 'scarf' } : dress;
}
