// Passing effects: fireworks, sparkles, flying snow, and numbers that float from the wounded.
/** @import { Cast } from './cast.js' */
/** @import { Floor } from './floor.js' */
/** @import { Mark, Occurrence, Point } from './types.js' */
import {
  CORAL,
  fade,
  FLAME,
  INK,
  LANTERN,
  PLUM,
  TEAL,
  TEAM_COLOURS,
  WATER,
  WHITE,
} from './colour.js';
import { dot, ellipse, line, patch, shift } from './marks.js';
import { lettering, panel } from './parts.js';
import { project, tileCentre } from './projection.js';
import { chance, range } from './variety.js';

const EFFECTS_MAX = 64;
const SPARK_COLOURS = [CORAL, FLAME, TEAL, PLUM, WHITE];
const ROCKET_HEIGHT = 105;
/** The share of a firework's time in which it climbs. */
const CLIMB = 0.28;
const ICE = '-14,2 -16,-34 -8,-56 9,-58 16,-36 14,2 0,8';

/** @typedef {{ ms: number, draw: (age: number) => Mark[] }} Effect `age` runs from 0 to 1. */

/** @type {(age: number, reach: number, colours: string[]) => Mark[]} */
const sparks = (age, reach, colours) =>
  range(36).map((i) => {
    const angle = chance(`${i} angle`) * 2 * Math.PI;
    const speed = reach * (0.45 + 0.55 * chance(`${i} speed`));
    /** @type {(time: number) => Point} */
    const at = (time) => {
      const flown = speed * (1 - (1 - time) ** 3);
      return [Math.cos(angle) * flown, Math.sin(angle) * flown + time * time * reach * 0.35];
    };
    return line([at(age * 0.72), at(age)], fade(colours[i % colours.length], 1 - age * age), 2);
  });

/** @type {(colours: string[], reach: number, height: number) => Effect} */
const burst = (colours, reach, height) => ({
  ms: 800,
  draw: (age) => shift(sparks(age, reach, colours), [0, -height]),
});

/** @type {Effect} */
const FIREWORK = {
  ms: 2000,
  draw: (age) => {
    if (age < CLIMB) {
      const y = (-ROCKET_HEIGHT * age) / CLIMB;
      return [line(`0,${y} 0,${y * 0.7}`, fade(FLAME, 0.6), 2), dot(0, y, 2.5, WHITE)];
    }
    const since = (age - CLIMB) / (1 - CLIMB);
    const flash = { points: ellipse(0, 0, 1 + 80 * (1 - since)), glow: FLAME };
    return shift([flash, ...sparks(since, 66, SPARK_COLOURS)], [0, -ROCKET_HEIGHT]);
  },
};

/** @type {Effect} */
const BLAST = {
  ms: 700,
  draw: (age) => [
    { points: ellipse(0, 0, 70 * age, 35 * age), stroke: fade(WATER, 1 - age), width: 5 },
    ...shift(sparks(age, 54, [WHITE, WATER]), [0, -10]),
  ],
};

/** @type {(text: string, colour: string) => Effect} */
const floating = (text, colour) => ({
  ms: 1200,
  draw: (age) => {
    const opacity = Math.min(1, 3 * (1 - age));
    const y = -46 - 30 * Math.sqrt(age);
    return [
      lettering(panel(15, y + 1, 70, 15, fade(INK, opacity)), text),
      lettering(panel(14, y, 70, 15, fade(colour, opacity)), text),
    ];
  },
});

/** @type {Record<string, (occurrence: Occurrence) => [string | undefined, Effect] | undefined>} */
const CAUSES = {
  hit: ({ target, amount = 0 }) => [target, floating(`-${amount}`, CORAL)],
  harm: ({ target, amount = 0 }) => [target, floating(`-${Math.abs(amount)}`, CORAL)],
  heal: ({ target, actor, amount = 0 }) => [target ?? actor, floating(`+${amount}`, TEAL)],
  miss: ({ target }) => [target, floating('miss', WHITE)],
  death: ({ target }) => [target, burst([WHITE, PLUM], 26, 20)],
  level: ({ actor }) => [actor, burst([FLAME, WHITE], 40, 30)],
  dice_result: ({ thing, amount }) => [thing, floating(`${amount}`, LANTERN)],
  firework_fired: ({ thing }) => [thing, FIREWORK],
  box_opened: ({ actor }) => [actor, burst(SPARK_COLOURS, 36, 30)],
  love_sealed: ({ thing }) => [thing, burst([CORAL, WHITE], 36, 16)],
  goal: ({ thing, key = '' }) => [thing, burst([TEAM_COLOURS[key] ?? FLAME, WHITE], 70, 24)],
  power_up_taken: ({ actor, key = '' }) => [actor, floating(key, LANTERN)],
  teleport: ({ actor, key }) =>
    key === 'cross' || key === 'exit' ? [actor, burst([WATER, WHITE], 34, 28)] : undefined,
};

/** @type {Record<string, Mark[]>} What surrounds a player, from the occurrence of that kind. */
const AURAS = {
  frozen: [
    { ...patch(ICE, fade(WATER, 0.55)), stroke: fade(WHITE, 0.85), width: 1.2 },
    line('-10,-30 -5,-48', fade(WHITE, 0.8), 2),
  ],
  shielded: [{ points: ellipse(0, -25, 22, 32), fill: fade(TEAL, 0.2), stroke: TEAL, width: 1.4 }],
};
const AURA_ENDS = ['thawed', 'unshielded', 'knocked_out'];
const MATCH_ENDS = ['match_ended', 'match_called_off'];

export class Effects {
  /** @type {(Effect & { at: Point, start: number })[]} */
  #running = [];
  /** @type {Map<string, Mark[]>} */
  #auras = new Map();
  #cast;
  #floor;

  /**
   * @param {Cast} cast
   * @param {Floor} floor
   */
  constructor(cast, floor) {
    this.#cast = cast;
    this.#floor = floor;
  }

  get active() {
    return this.#running.length > 0;
  }

  /** @type {(occurrence: Occurrence, now: number) => void} */
  noteOccurrence(occurrence, now) {
    const { kind, key = '' } = occurrence;
    this.#noteAura(occurrence);
    if (kind === 'burst') {
      const [x, y] = key.split(',').map(Number);
      const z = this.#floor.heightAt(x, y);
      this.#start(BLAST, z === undefined ? undefined : project(tileCentre(x, y, z)), now);
    }
    const [id, effect] = (Object.hasOwn(CAUSES, kind) && CAUSES[kind](occurrence)) || [];
    if (effect) {
      this.#start(effect, this.#cast.footOf(id, now), now);
    }
  }

  /** @param {Occurrence} occurrence */
  #noteAura({ kind, target, actor, key }) {
    const who = target ?? actor ?? '';
    if (Object.hasOwn(AURAS, kind)) {
      this.#auras.set(who, AURAS[kind]);
    } else if (kind === 'power_up_taken' && key === 'shield') {
      this.#auras.set(who, AURAS.shielded);
    } else if (AURA_ENDS.includes(kind)) {
      this.#auras.delete(who);
    } else if (MATCH_ENDS.includes(kind)) {
      this.#auras.clear();
    }
  }

  /** @type {(effect: Effect, at: Point | undefined, now: number) => void} */
  #start(effect, at, now) {
    if (at) {
      this.#running = [...this.#running.slice(1 - EFFECTS_MAX), { ...effect, at, start: now }];
    }
  }

  /** @type {(now: number) => Mark[]} */
  marks(now) {
    this.#running = this.#running.filter(({ start, ms }) => now < start + ms);
    const auras = [...this.#auras].flatMap(([id, marks]) => {
      const foot = this.#cast.footOf(id, now);
      if (!foot || !this.#cast.actors.get(id)?.thing.team) {
        this.#auras.delete(id);
        return [];
      }
      return shift(marks, foot);
    });
    const passing = this.#running.flatMap(({ draw, at, start, ms }) =>
      shift(draw(Math.max(0, now - start) / ms), at),
    );
    return [...auras, ...passing];
  }
}
