// Every shape that content can name. docs/art.md lists them.
/** @import { Shape } from '../types.js' */
import { ANIMALS } from './animals.js';
import { BUILDINGS } from './buildings.js';
import { DEVICES } from './devices.js';
import { FURNITURE } from './furniture.js';
import { GAME_PIECES } from './games.js';
import { HANGINGS } from './hangings.js';
import { ITEMS } from './items.js';
import { SCENERY } from './scenery.js';

/** @type {Map<string, Shape>} */
export const SHAPES = new Map(
  [FURNITURE, SCENERY, BUILDINGS, DEVICES, GAME_PIECES, HANGINGS, ITEMS, ANIMALS].flatMap(
    Object.entries,
  ),
);

/** @type {Record<string, string>} The shape of each behavior that has one of its own. */
export const BEHAVIOR_SHAPES = {
  gate: 'gate',
  one_way_gate: 'turnstile',
  dice: 'die',
  pressure_plate: 'plate',
  multi_height: 'podium',
  roller: 'roller',
  teleport: 'booth',
  teleport_tile: 'teleport_tile',
  rentable: 'locker',
  love_lock: 'love_lock',
  mystery_box: 'gift',
  trophy: 'trophy',
  firework: 'firework',
  stack_helper: 'stack_helper',
  post_it: 'note',
  sticky_pole: 'pole',
  mannequin: 'mannequin',
  background_toner: 'toner',
  game_gate: 'team_gate',
  game_timer: 'timer',
  scoreboard: 'scoreboard',
  banzai_tile: 'banzai_tile',
  banzai_puck: 'puck',
  banzai_pad: 'spring',
  freeze_tile: 'snow',
  freeze_block: 'ice_block',
  freeze_exit: 'mat',
  football: 'ball',
  football_goal: 'goal',
};

/** These face as they are told. The rest turn their front to the viewer. */
export const DIRECTED = new Set([
  'chair',
  'armchair',
  'sofa',
  'bench',
  'bed',
  'roller',
  'turnstile',
  'booth',
  'teleport_tile',
  'goal',
  'boat',
]);
