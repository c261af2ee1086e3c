/** What outlasts a reload. The token is kept for this tab alone, so two tabs can be two players. */

/** @import { Session } from '../lib/warren.js' */

const SESSION_KEY = 'warren.session';
const NAME_KEY = 'warren.name';

/**
 * A browser may refuse storage, and the game then goes on without.
 * @template T
 * @param {() => T} access
 */
function attempt(access) {
  try {
    return access();
  } catch {
    return null;
  }
}

/** @param {Session} session */
export function keepSession(session) {
  attempt(() => sessionStorage.setItem(SESSION_KEY, JSON.stringify(session)));
  attempt(() => localStorage.setItem(NAME_KEY, session.name));
}

/** @returns {Session | null} */
export function keptSession() {
  return attempt(() => JSON.parse(sessionStorage.getItem(SESSION_KEY) ?? 'null'));
}

export function forgetSession() {
  attempt(() => sessionStorage.removeItem(SESSION_KEY));
}

/** The name last played in this browser. */
export function lastName() {
  return attempt(() => localStorage.getItem(NAME_KEY));
}
