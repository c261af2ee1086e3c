// Asks for a frame only when one is due. A hidden tab gets none, as the browser holds them back.

export class Pacer {
  #request = 0;
  #timer = 0;
  #draw;

  /** @param {() => number} draw Returns the milliseconds until the next frame, or Infinity. */
  constructor(draw) {
    this.#draw = draw;
  }

  wake() {
    clearTimeout(this.#timer);
    this.#request ||= requestAnimationFrame(() => this.#frame());
  }

  stop() {
    clearTimeout(this.#timer);
    cancelAnimationFrame(this.#request);
    this.#draw = () => Infinity;
  }

  #frame() {
    this.#request = 0;
    const restMs = this.#draw();
    if (restMs === 0) {
      this.wake();
    } else if (restMs < Infinity) {
      this.#timer = window.setTimeout(() => this.wake(), restMs);
    }
  }
}
