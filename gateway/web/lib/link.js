// One WebSocket connection. It pairs replies with requests, and notices when it has died.
/** @import * as Api from './warren.js' */

const SUBPROTOCOL = 'warren.v1.json';

// Scripts cannot see a WebSocket's pings. The gateway itself refuses an empty request, which
// changes nothing and shows that it is there.
const PROBE = { id: 0 };

/**
 * @typedef {object} Handlers None is called after `onLoss` or `drop`.
 * @property {(hello: Api.Hello) => void} onHello
 * @property {(event: Api.Event) => void} onEvent
 * @property {(cause: string) => void} onLoss
 */

export class Link {
  #socket;
  #handlers;
  #watch;
  /**
   * Replies come in the order of their requests. Their ids cannot be relied on, as the reply to a
   * request that could not be read has none.
   * @type {((reply: Api.Reply) => void)[]}
   */
  #awaited = [];
  #hasHeard = false;
  #mayProbe = false;
  #isDropped = false;

  /**
   * @param {string} url
   * @param {Required<Pick<Api.Options, 'WebSocket' | 'patienceMs'>>} options
   * @param {Handlers} handlers
   */
  constructor(url, { WebSocket, patienceMs }, handlers) {
    this.#handlers = handlers;
    this.#socket = new WebSocket(url, SUBPROTOCOL);
    this.#socket.addEventListener('message', ({ data }) => this.#receive(String(data)));
    this.#socket.addEventListener('close', () => this.#lose('The connection closed.'));
    this.#socket.addEventListener('error', (event) => {
      const detail = 'message' in event && event.message ? `: ${event.message}` : '';
      this.#lose(`The connection to ${url} failed${detail}.`);
    });
    this.#watch = setInterval(() => this.#checkSilence(), patienceMs);
  }

  /**
   * @param {Api.Request} request
   * @param {(reply: Api.Reply) => void} onReply
   */
  send(request, onReply) {
    this.#awaited.push(onReply);
    this.#socket.send(JSON.stringify(request));
  }

  drop() {
    this.#isDropped = true;
    clearInterval(this.#watch);
    if (this.#socket.terminate) {
      this.#socket.terminate(); // `ws` would wait long for a dead peer to answer a close.
    } else {
      this.#socket.close();
    }
  }

  /** @param {string} cause */
  #lose(cause) {
    if (!this.#isDropped) {
      this.drop();
      this.#handlers.onLoss(cause);
    }
  }

  #checkSilence() {
    if (this.#hasHeard) {
      this.#hasHeard = false;
      this.#mayProbe = true;
    } else if (this.#mayProbe) {
      this.#mayProbe = false;
      this.send(PROBE, () => {});
    } else {
      this.#lose('The server does not answer.');
    }
  }

  /** @param {string} text */
  #receive(text) {
    if (this.#isDropped) {
      return;
    }
    this.#hasHeard = true;
    const message = parse(text);
    if (!message) {
      this.#lose('The server sent something that is not a Warren message.');
    } else if (message.hello) {
      this.#handlers.onHello(message.hello);
    } else if (message.event) {
      this.#handlers.onEvent(message.event);
    } else if (message.reply) {
      this.#awaited.shift()?.(message.reply);
    }
  }
}

/**
 * @param {string} text
 * @returns {Api.ServerMessage | null}
 */
function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}
