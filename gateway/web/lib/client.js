// A login that outlives its links: the client reconnects, resumes, and resends.
/** @import * as Api from './warren.js' */
/** @import { Body } from './outbox.js' */
import { Emitter } from './emitter.js';
import { Disconnected, Refusal } from './errors.js';
import { Link } from './link.js';
import { Outbox } from './outbox.js';
import { State } from './state.js';

const PATIENCE_MS = 15000;
const RETRY_FIRST_MS = 250;
const RETRY_MAX_MS = 10000;

const PASSING_GOODBYES = ['shutdown', 'timed_out'];
const GOODBYES_THAT_END_THE_TOKEN = ['quit', 'kicked'];
const PASSING_REFUSALS = ['busy', 'unavailable', 'rate_limited'];

/** @implements {Api.Client} */
export class Client {
  /** @type {Api.Status} */
  status = 'closed';
  state = new State();
  /** @type {Api.Session | null} */
  session = null;
  /** @type {Api.Hello | null} */
  hello = null;
  /** @type {Refusal | Disconnected | null} */
  reason = null;

  #url;
  #options;
  #emitter;
  #outbox = new Outbox();
  /** @type {Link | null} */
  #link = null;
  /** @type {{ resolve: (hello: Api.Hello) => void, reject: (error: Error) => void }[]} */
  #awaitingHello = [];
  /** @type {Api.Event[]} A login's snapshot, kept until its welcome says who the player is. */
  #earlyEvents = [];
  #failures = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #retry;

  /**
   * @param {string | URL} url
   * @param {Api.Options} options
   */
  constructor(url, options = {}) {
    this.#url = String(url);
    this.#options = {
      WebSocket: options.WebSocket ?? globalThis.WebSocket,
      patienceMs: options.patienceMs ?? PATIENCE_MS,
      retryFirstMs: options.retryFirstMs ?? RETRY_FIRST_MS,
      retryMaxMs: options.retryMaxMs ?? RETRY_MAX_MS,
    };
    if (!this.#options.WebSocket) {
      throw new TypeError('There is no global WebSocket. Pass that of the package "ws".');
    }
    this.#emitter = new Emitter(options.onListenerError ?? console.error);
  }

  /** @returns {Promise<Api.Hello>} */
  connect() {
    return new Promise((resolve, reject) => {
      if (this.hello && this.#isConnected()) {
        resolve(this.hello);
      } else if (this.status === 'closed') {
        this.#dial();
        this.#awaitingHello.push({ resolve, reject });
        this.#forgetLogin();
        this.#setStatus('connecting');
      } else {
        this.#awaitingHello.push({ resolve, reject });
      }
    });
  }

  /** @type {Api.Client['create']} */
  create(name, password) {
    return this.#enter({ create: { name, password } });
  }

  /** @type {Api.Client['login']} */
  login(name, password) {
    return this.#enter({ connect: { name, password } });
  }

  /** @type {Api.Client['resume']} */
  resume({ name, token }) {
    return this.#enter({ resume: { name, token } });
  }

  /** @type {Api.Client['line']} */
  line(text) {
    return this.#request({ line: text });
  }

  /** @type {Api.Client['act']} */
  act(action) {
    return this.#request({ action });
  }

  /** @type {Api.Client['on']} */
  on(name, listener) {
    return this.#emitter.on(name, listener);
  }

  close() {
    if (this.status !== 'closed') {
      this.#end('The client was closed.');
    }
  }

  #isConnected() {
    return this.status === 'open' || this.status === 'playing';
  }

  /** @param {Api.Status} status */
  #setStatus(status) {
    if (status !== this.status) {
      this.status = status;
      this.#emitter.emit('status', status);
    }
  }

  /** @param {Body} body */
  async #enter(body) {
    const { welcome } = await this.#request(body);
    return /** @type {Api.Welcome} */ (welcome);
  }

  /** @param {Body} body */
  #request(body) {
    if (this.status === 'closed') {
      return Promise.reject(new Disconnected('The client is not connected.'));
    }
    const reply = this.#outbox.add(body);
    this.#flush();
    return reply;
  }

  #flush() {
    if (this.#link && this.#isConnected()) {
      this.#outbox.send(this.#link, this.session !== null, (reply) => this.#onReply(reply));
    }
  }

  #dial() {
    this.#link = new Link(this.#url, this.#options, {
      onHello: (hello) => this.#onHello(hello),
      onEvent: (event) => this.#onEvent(event),
      onLoss: (cause) => this.#onLoss(cause),
    });
  }

  #hangUp() {
    clearTimeout(this.#retry);
    this.#link?.drop();
    this.#link = null;
    this.#earlyEvents = [];
  }

  /** @param {Api.Hello} hello */
  #onHello(hello) {
    this.hello = hello;
    if (this.session) {
      this.#link?.send({ id: 0, resume: this.session }, (reply) => this.#onResumed(reply));
    } else {
      this.#becomeReady('open');
    }
  }

  /** @param {'open' | 'playing'} status */
  #becomeReady(status) {
    this.#failures = 0;
    for (const { resolve } of this.#awaitingHello.splice(0)) {
      resolve(/** @type {Api.Hello} */ (this.hello));
    }
    this.#setStatus(status);
    this.#flush();
  }

  /** @param {Api.Reply} reply */
  #onResumed(reply) {
    if (reply.welcome) {
      this.#onWelcome(reply.welcome);
      return;
    }
    const refusal = new Refusal(reply);
    if (PASSING_REFUSALS.includes(reply.code)) {
      this.#onLoss(refusal.message);
      return;
    }
    this.reason = refusal;
    this.#outbox.clear(refusal.message);
    this.#forgetLogin();
    if (this.#link) {
      this.#becomeReady('open');
    }
  }

  /** @param {Api.Reply} reply */
  #onReply(reply) {
    if (reply.token && this.session) {
      this.session = { name: this.session.name, token: reply.token };
    }
    this.#outbox.settle(reply);
    if (reply.welcome) {
      this.#onWelcome(reply.welcome);
    } else {
      this.#flush();
    }
  }

  /** @param {Api.Welcome} welcome */
  #onWelcome(welcome) {
    const link = this.#link;
    this.session = { name: welcome.name, token: welcome.token };
    this.reason = null;
    this.state.me = welcome.player;
    this.#outbox.takeWelcome(welcome);
    this.#earlyEvents.splice(0).forEach((event) => this.#publish(event));
    if (this.#link === link) {
      this.#becomeReady('playing');
    }
  }

  #forgetLogin() {
    this.session = null;
    if (this.state.room) {
      this.state.clear();
      this.#emitter.emit('change', this.state);
    }
  }

  /** @param {Api.Event} event */
  #onEvent(event) {
    if (event.goodbye) {
      this.#onGoodbye(event.goodbye);
    } else if (this.status !== 'playing' && (event.snapshot || this.#earlyEvents.length > 0)) {
      this.#earlyEvents.push(event);
    } else {
      this.#publish(event);
    }
  }

  /** @param {Api.Event} event */
  #publish(event) {
    const hasChanged = this.state.apply(event);
    this.#emitter.emit('event', event);
    for (const [kind, body] of Object.entries(event)) {
      this.#emitter.emit(kind, body);
    }
    if (hasChanged) {
      this.#emitter.emit('change', this.state);
    }
  }

  /** @param {Api.Goodbye} goodbye */
  #onGoodbye(goodbye) {
    const link = this.#link;
    if (GOODBYES_THAT_END_THE_TOKEN.includes(goodbye.reason)) {
      this.session = null;
    }
    this.#publish({ goodbye });
    if (this.#link !== link) {
      return; // A listener has closed the client.
    }
    if (PASSING_GOODBYES.includes(goodbye.reason)) {
      this.#onLoss(goodbye.message);
    } else {
      this.#end(goodbye.message);
    }
  }

  /** @param {string} cause */
  #onLoss(cause) {
    if (this.status === 'connecting') {
      this.#end(cause);
      return;
    }
    this.#hangUp();
    this.#outbox.takeLoss(cause);
    this.reason = new Disconnected(cause);
    const { retryFirstMs, retryMaxMs } = this.#options;
    const longestMs = Math.min(retryFirstMs * 2 ** this.#failures++, retryMaxMs);
    // Chance spreads out the clients that one restart has dropped together.
    this.#retry = setTimeout(() => this.#dial(), (longestMs * (1 + Math.random())) / 2);
    this.#setStatus('reconnecting');
  }

  /** @param {string} cause */
  #end(cause) {
    this.#hangUp();
    this.#outbox.clear(cause);
    this.reason = new Disconnected(cause);
    for (const { reject } of this.#awaitingHello.splice(0)) {
      reject(this.reason);
    }
    this.#setStatus('closed');
  }
}
