// The calls to the dashboard's process, and the token that they need.

/** @import { Figures, Report } from './types.js' */

const TOKEN_KEY = 'warren-dashboard-token';
const UNAUTHORIZED = 401;
const FIGURES_PATIENCE_MS = 5000;

export class TokenRefused extends Error {}

/** @param {string} token It is kept for this tab alone. */
export function keepToken(token) {
  sessionStorage.setItem(TOKEN_KEY, encodeURIComponent(token.trim()));
}

export function hasToken() {
  return sessionStorage.getItem(TOKEN_KEY) !== null;
}

export function takeTokenFromAddress() {
  const token = new URLSearchParams(location.hash.slice(1)).get('token');
  if (token !== null) {
    keepToken(token);
    history.replaceState(null, '', location.pathname);
  }
}

/**
 * @param {string} path
 * @param {RequestInit} options
 */
async function call(path, options) {
  const headers = { Authorization: `Bearer ${sessionStorage.getItem(TOKEN_KEY)}` };
  const response = await fetch(path, { ...options, headers }).catch(() => {
    throw new Error('the dashboard’s process does not answer');
  });
  if (!response.ok) {
    const { error } = await response.json();
    throw response.status === UNAUTHORIZED ? new TokenRefused(error) : new Error(error);
  }
  return response;
}

/**
 * @param {number} afterMs
 * @returns {Promise<Figures>}
 */
export async function fetchFigures(afterMs) {
  const signal = AbortSignal.timeout(FIGURES_PATIENCE_MS);
  const response = await call(`/api/figures?after_ms=${afterMs}`, { signal });
  return response.json();
}

/** @param {Response} response */
async function* linesOf(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = '';
  for (let piece = await reader?.read(); piece?.value; piece = await reader?.read()) {
    const lines = (unfinished + piece.value).split('\n');
    unfinished = lines.pop() ?? '';
    yield* lines;
  }
}

/**
 * Gives the body of the command's reply, or rejects with the reason for a refusal.
 * @param {string[]} words As they are given to `warren admin`.
 * @param {(progress: Report) => void} [onProgress]
 * @returns {Promise<Report>}
 */
export async function command(words, onProgress) {
  const response = await call('/api/command', { method: 'POST', body: JSON.stringify({ words }) });
  let last = null;
  for await (const line of linesOf(response)) {
    last = JSON.parse(line);
    if (last.progress) {
      onProgress?.(last.progress);
    }
  }
  if (!last?.ok) {
    throw new Error(last?.error ?? 'the answer was cut off');
  }
  return last.body;
}

/** @param {unknown} error */
export function reasonOf(error) {
  const reason = error instanceof Error ? error.message : String(error);
  return reason.charAt(0).toUpperCase() + reason.slice(1) + (reason.endsWith('.') ? '' : '.');
}
