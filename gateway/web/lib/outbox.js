// The requests that have no reply yet. They outlive a link, and keep their ids.
/** @import * as Api from './warren.js' */
/** @import { Link } from './link.js' */
import { Disconnected, Refusal } from './errors.js';

const REQUESTS_MAX = 1000;
// The server closes a link that sends 16 KiB, and would do so again at every resend. The rest is
// room for the id.
const BODY_BYTES_MAX = 16000;
const PROMPT_LOST = 'The connection dropped at a password prompt. Please start again.';

/**
 * @typedef {Omit<Api.Request, 'id'>} Body
 *
 * @typedef {object} Entry
 * @property {Body} body
 * @property {number | null} id Null until it is first sent, and 0 if that was before a login.
 * @property {(reply: Api.Reply) => void} resolve
 * @property {(error: Error) => void} reject
 */

export class Outbox {
  /** @type {Entry[]} */
  #entries = [];
  #sentCount = 0; // On the present link.
  #lastId = 0;
  /** @type {'none' | 'open' | 'lost'} Whether the next line is meant as a password. */
  #prompt = 'none';

  /**
   * @param {Body} body
   * @returns {Promise<Api.Reply>}
   */
  async add(body) {
    const text = JSON.stringify(body);
    const isPromptLost = this.#prompt === 'lost';
    if (isPromptLost) {
      this.#prompt = 'none';
    }
    if (isPromptLost && body.line !== undefined) {
      throw new Disconnected(PROMPT_LOST);
    }
    if (new TextEncoder().encode(text).length > BODY_BYTES_MAX) {
      throw new Refusal({ id: 0, code: 'bad_request', message: 'That is too long.' });
    }
    if (this.#entries.length >= REQUESTS_MAX) {
      throw new Refusal({ id: 0, code: 'busy', message: 'Too many requests are waiting.' });
    }
    return new Promise((resolve, reject) => {
      this.#entries.push({ body: JSON.parse(text), id: null, resolve, reject });
    });
  }

  /**
   * Before a login only one request is out at a time, since any line may be the login, and ids
   * count from its welcome.
   * @param {Link} link
   * @param {boolean} isLoggedIn
   * @param {(reply: Api.Reply) => void} onReply
   */
  send(link, isLoggedIn, onReply) {
    const count = isLoggedIn ? this.#entries.length : Math.min(this.#entries.length, 1);
    for (const entry of this.#entries.slice(this.#sentCount, count)) {
      entry.id ??= isLoggedIn ? ++this.#lastId : 0;
      this.#sentCount++;
      link.send({ id: entry.id, ...entry.body }, onReply);
    }
  }

  /** @param {Api.Reply} reply To the oldest request. */
  settle(reply) {
    const entry = this.#entries.shift();
    this.#sentCount--;
    this.#prompt = reply.code === 'password_needed' ? 'open' : 'none';
    if (reply.code === 'ok') {
      entry?.resolve(reply);
    } else {
      entry?.reject(new Refusal(reply));
    }
  }

  /** @param {Api.Welcome} welcome Of a login or a resume. */
  takeWelcome({ last_request: lastRequest }) {
    if (lastRequest > this.#lastId) {
      // The server would take ours for repeats of another client's.
      this.#fail((entry) => entry.id !== null, 'Another client has used this login meanwhile.');
      this.#lastId = lastRequest;
    }
  }

  /** @param {string} cause */
  takeLoss(cause) {
    this.#sentCount = 0;
    if (this.#prompt === 'open') {
      // On another link, the password would be taken for a command.
      const [password] = this.#entries;
      this.#prompt = password ? 'none' : 'lost';
      this.#fail((entry) => entry === password, PROMPT_LOST);
    }
    // Only a login makes it safe to send a request twice.
    this.#fail((entry) => entry.id === 0, cause);
  }

  /** @param {string} cause Why the login is over. */
  clear(cause) {
    this.#fail(() => true, cause);
    this.#sentCount = 0;
    this.#lastId = 0;
    this.#prompt = 'none';
  }

  /**
   * @param {(entry: Entry) => boolean} isFailed
   * @param {string} cause
   */
  #fail(isFailed, cause) {
    for (const entry of this.#entries.filter(isFailed)) {
      entry.reject(new Disconnected(cause, entry.id !== null));
    }
    this.#entries = this.#entries.filter((entry) => !isFailed(entry));
  }
}
