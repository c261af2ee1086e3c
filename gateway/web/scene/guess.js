// Chooses a shape for a thing whose content gives none, mostly by its name.
/** @import { Thing } from './types.js' */
import { ANIMALS } from './shapes/animals.js';
import { BEHAVIOR_SHAPES, SHAPES } from './shapes/catalogue.js';
import { PEOPLE } from './wardrobe.js';
import { BEING_WORDS, SLOT_SHAPES, THING_WORDS } from './words.js';

const SEATS = ['chair', 'armchair', 'sofa', 'stool', 'bench'];

/** @type {(name: string) => string[]} The likeliest noun first: "bag" in "an old bag of keys". */
function nounsOf(name) {
  const phrases = name.toLowerCase().split(/ (?:of|with|in|from|to|for) /);
  return phrases.flatMap((phrase) => (phrase.match(/[a-z]+/g) ?? []).reverse());
}

/** @type {(name: string, being: boolean) => string | undefined} */
function shapeByName(name, being) {
  /** @type {(word: string) => boolean} */
  const isShape = (word) =>
    being
      ? Object.hasOwn(ANIMALS, word) || PEOPLE.has(word)
      : SHAPES.has(word) && !Object.hasOwn(ANIMALS, word);
  const words = nounsOf(name).flatMap((word) => [word, word.replace(/s$/, '')]);
  const synonyms = being ? BEING_WORDS : THING_WORDS;
  return words.map((word) => (isShape(word) ? word : synonyms.get(word))).find(Boolean);
}

/** @type {(thing: Thing) => string} */
function shapeByUse({ object, slot, currency, capacity, fixed }) {
  if (object?.on_wall) {
    return 'picture';
  }
  if (capacity !== undefined) {
    return fixed || object ? 'chest' : 'sack';
  }
  if (object?.behavior === 'toggle') {
    return 'lamp';
  }
  if (object?.surface) {
    return object.height ? 'block' : 'rug';
  }
  return SLOT_SHAPES[slot ?? ''] ?? (currency ? 'coin' : 'parcel');
}

/** @type {(thing: Thing) => string} One of SHAPES, or of PEOPLE. */
export function shapeOf(thing) {
  const { art, kind, name, object, slot } = thing;
  if (art?.shape && (SHAPES.has(art.shape) || PEOPLE.has(art.shape))) {
    return art.shape;
  }
  if (kind !== 'item') {
    return (kind !== 'player' && shapeByName(name, true)) || 'person';
  }
  const named = BEHAVIOR_SHAPES[object?.behavior ?? ''] ?? shapeByName(name, false);
  if (object?.surface === 'sit' && !SEATS.includes(named ?? '')) {
    return (object.width ?? 1) * (object.depth ?? 1) > 1 ? 'sofa' : 'chair';
  }
  if (object?.surface === 'lay') {
    return 'bed';
  }
  return named === 'plate' && slot ? shapeByUse(thing) : named ?? shapeByUse(thing);
}
