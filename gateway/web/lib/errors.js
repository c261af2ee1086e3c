// The two ways in which a request fails.
/** @import * as Api from './warren.js' */

/** @implements {Api.Refusal} */
export class Refusal extends Error {
  /** @param {Api.Reply} reply */
  constructor(reply) {
    super(reply.message ?? reply.code.replaceAll('_', ' '));
    this.name = 'Refusal';
    this.code = reply.code;
    this.reply = reply;
  }
}

/** @implements {Api.Disconnected} */
export class Disconnected extends Error {
  /** @param {string} message */
  constructor(message, wasSent = false) {
    super(message);
    this.name = 'Disconnected';
    this.code = /** @type {const} */ ('disconnected');
    this.wasSent = wasSent;
  }
}
