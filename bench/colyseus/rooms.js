// A chat room in each of the two ways that Colyseus offers. A line goes out bare, with no speaker's
// name and no acknowledgement.
import { Room } from '@colyseus/core';
import { schema, t } from '@colyseus/schema';

const SAY = 0;

// Fewer patches mean fewer writes, but at 80 ms a busy server misses a p99 of 100 ms.
const PATCH_INTERVAL_MS = 60;

const Chat = schema({ lines: t.array('string') }, 'Chat');

/** Sends each line to everybody at once. */
export class BroadcastRoom extends Room {
  /** @param {{ id: string }} options */
  onCreate({ id }) {
    this.roomId = id;
    this.patchRate = null;
    this.onMessage(SAY, (_client, line) => this.broadcast(SAY, line));
  }
}

/** Keeps the lines since the last patch in its state, so each patch delivers them all. */
export class PatchRoom extends Room {
  state = new Chat();
  #unsent = 0;

  /** @param {{ id: string }} options */
  onCreate({ id }) {
    this.roomId = id;
    this.patchRate = PATCH_INTERVAL_MS;
    this.onMessage(SAY, (_client, line) => {
      this.state.lines[this.#unsent++] = line;
    });
  }

  // Old lines are overwritten, since removing them would take patches of its own.
  onBeforePatch() {
    this.#unsent = 0;
  }
}
