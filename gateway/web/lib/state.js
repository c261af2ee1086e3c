// The last snapshot, with all later events applied.
/** @import * as Api from './warren.js' */

/** @implements {Api.State} */
export class State {
  /** @type {Api.RoomView | null} */
  room = null;
  /** @type {string | null} */
  me = null;
  /** @type {Map<string, Api.Thing>} */
  things = new Map();

  /** @param {string} id */
  heldBy(id) {
    return [...this.things.values()].filter((thing) => thing.holder === id);
  }

  inventory() {
    return this.me === null ? [] : this.heldBy(this.me);
  }

  players() {
    return [...this.things.values()].filter((thing) => thing.kind === 'player');
  }

  clear() {
    this.room = null;
    this.me = null;
    this.things.clear();
  }

  /** @param {Api.Event} event */
  apply(event) {
    if (event.snapshot) {
      this.#takeSnapshot(event.snapshot);
    } else if (event.arrived?.thing) {
      this.#update([event.arrived.thing], []);
    } else if (event.left) {
      this.#update([], [event.left.player]);
    } else if (event.item) {
      this.#update(event.item.updated, event.item.removed);
    } else if (event.motion) {
      this.#takeMotion(event.motion);
    } else if (event.occurrence) {
      return this.#takeOccurrence(event.occurrence);
    } else {
      return false;
    }
    return true;
  }

  /** @param {Api.Snapshot} snapshot */
  #takeSnapshot({ room, inventory }) {
    const { things } = this;
    this.room = {
      ...room,
      get things() {
        return [...things.values()].filter((thing) => thing.holder === undefined);
      },
    };
    things.clear();
    this.#update([...room.things, ...inventory.things], []);
  }

  /** @param {Api.Motion} motion */
  #takeMotion({ moves }) {
    for (const { id, to } of moves) {
      const thing = this.things.get(id);
      if (thing) {
        this.things.set(id, { ...thing, at: to });
      }
    }
  }

  /** @param {Api.Occurrence} occurrence */
  #takeOccurrence(occurrence) {
    const { updated, removed } = occurrence;
    const changes = this.room ? changesToRoom(this.room, occurrence) : {};
    Object.assign(this.room ?? {}, changes);
    this.#update(updated, removed);
    return updated.length + removed.length + Object.keys(changes).length > 0;
  }

  /**
   * @param {Api.Thing[]} updated
   * @param {string[]} removed
   */
  #update(updated, removed) {
    for (const thing of updated) {
      this.things.set(thing.id, thing);
    }
    for (const id of removed) {
      this.things.delete(id);
    }
    if (removed.length > 0 || updated.some((thing) => thing.holder !== undefined)) {
      this.#forgetWhatIsOutOfSight();
    }
  }

  // Nobody is told what becomes of the things that others carry, so those are not kept.
  #forgetWhatIsOutOfSight() {
    for (const thing of this.things.values()) {
      if (!this.#isInSight(thing)) {
        this.things.delete(thing.id);
      }
    }
  }

  /**
   * @param {Api.Thing} thing
   * @returns {boolean}
   */
  #isInSight({ holder }) {
    if (holder === undefined || holder === this.me) {
      return true;
    }
    const container = this.things.get(holder);
    return container?.kind === 'item' && this.#isInSight(container);
  }
}

/**
 * @param {Api.RoomView} room
 * @param {Api.Occurrence} occurrence
 */
function changesToRoom(room, { kind, key, exits, game }) {
  /** @type {Partial<Api.RoomView>} */
  const changes = {};
  if (exits.length > 0) {
    changes.exits = room.exits.map(
      (known) => exits.find((exit) => exit.direction === known.direction) ?? known,
    );
  }
  if (game) {
    changes.game = game;
  }
  if (kind === 'background') {
    changes.colour = key;
  } else if (kind === 'renamed' && key !== undefined) {
    changes.name = key;
  } else if (kind === 'described') {
    changes.description = key;
  }
  return changes;
}
