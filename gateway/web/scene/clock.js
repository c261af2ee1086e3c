// What a match timer shows.
/** @import { RoomView } from './types.js' */

const SECOND_MS = 1000;
const MINUTE = 60;

export class MatchClock {
  #told = '';
  #toldAt = 0;
  #leftMs = 0;
  #running = false;

  /** @type {(game: RoomView['game'], now: number) => void} */
  set(game, now) {
    const told = `${game?.phase} ${game?.left_ms}`;
    if (told !== this.#told) {
      this.#told = told;
      this.#toldAt = now;
      this.#leftMs = game?.left_ms ?? 0;
      this.#running = game?.phase === 'running';
    }
  }

  /** @type {(now: number) => { text: string, restMs: number }} And how long that holds. */
  read(now) {
    const leftMs = Math.max(0, this.#leftMs - (this.#running ? now - this.#toldAt : 0));
    const seconds = Math.ceil(leftMs / SECOND_MS);
    return {
      text: `${Math.floor(seconds / MINUTE)}:${String(seconds % MINUTE).padStart(2, '0')}`,
      restMs: this.#running && leftMs > 0 ? leftMs % SECOND_MS : Infinity,
    };
  }
}
