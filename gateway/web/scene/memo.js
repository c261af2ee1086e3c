/**
 * Remembers what has been made. When it is full, the oldest is forgotten.
 * @template T
 */
export class Memo {
  /** @type {Map<string, T>} */
  #made = new Map();
  #size;

  /** @param {number} size */
  constructor(size) {
    this.#size = size;
  }

  /** @type {(key: string, make: () => T) => T} */
  get(key, make) {
    const known = this.#made.get(key);
    if (known !== undefined) {
      return known;
    }
    if (this.#made.size >= this.#size) {
      const [oldest] = this.#made.keys();
      this.#made.delete(oldest);
    }
    const made = make();
    this.#made.set(key, made);
    return made;
  }
}
