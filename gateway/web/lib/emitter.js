/** Listeners by name. One that throws disturbs neither the others nor the caller. */
export class Emitter {
  /** @type {Map<string, Set<{ listener: (value: any) => void }>>} */
  #subscriptions = new Map();
  #onError;

  /** @param {(error: unknown) => void} onError */
  constructor(onError) {
    this.#onError = onError;
  }

  /**
   * @param {string} name
   * @param {(value: any) => void} listener
   */
  on(name, listener) {
    const subscriptions = this.#subscriptions.get(name) ?? new Set();
    const subscription = { listener };
    this.#subscriptions.set(name, subscriptions.add(subscription));
    return () => {
      subscriptions.delete(subscription);
    };
  }

  /**
   * @param {string} name
   * @param {unknown} value
   */
  emit(name, value) {
    const subscriptions = this.#subscriptions.get(name) ?? new Set();
    // The copy leaves out those that are added meanwhile, and the test those that are removed.
    for (const subscription of [...subscriptions]) {
      try {
        if (subscriptions.has(subscription)) {
          subscription.listener(value);
        }
      } catch (error) {
        this.#onError(error);
      }
    }
  }
}
