// Keeps the page up to date, and routes its buttons.
import { announce, drain, kick, move, teleport } from './actions.js';
import {
  TokenRefused, fetchFigures, hasToken, keepToken, reasonOf, takeTokenFromAddress,
} from './api.js';
import { showCharts, showTotals } from './charts.js';
import { byId, update } from './dom.js';
import { isOutOfTouch, showDisconnected, showHealth } from './health.js';
import { inspect, refreshInspector } from './inspector.js';
import { refreshLog } from './log.js';
import { listGateways, showGateways, showShards } from './nodes.js';
import { refreshOnline } from './online.js';
import { showRooms } from './rooms.js';
import { startSearch } from './search.js';

/** @import { Figures, Sample } from './types.js' */

const FIGURES_EVERY_MS = 1000;
const LISTS_EVERY_MS = 3000;
const SAMPLES_MAX = 900;
const LISTS = [refreshOnline, refreshLog, refreshInspector];

/** @type {Sample[]} */
let history = [];
/** @type {Figures | null} Null while the gate is shown. */
let figures = null;

/** @type {Record<string, (subject: string) => void>} */
const ACTIONS = {
  room: (id) => inspect('room', id),
  entity: (id) => inspect('entity', id),
  move: (room) => move(room, figures?.status.shards ?? []),
  announce,
  kick,
  teleport,
  drain,
};

function show() {
  if (figures === null) {
    return;
  }
  const { status } = figures;
  const latest = isOutOfTouch(figures) ? undefined : history.at(-1);
  const gateways = listGateways(status, history);
  byId('gate').hidden = true;
  byId('board').hidden = false;
  document.title = `${status.world} · Warren dashboard`;
  update(byId('world'), status.world);
  showHealth(figures, gateways);
  showTotals(status, latest);
  showCharts(history, isOutOfTouch(figures) ? figures.now_ms : figures.heard_at_ms);
  showShards(status, latest);
  showGateways(gateways, latest);
  showRooms(status);
}

/** @param {string} reason */
function showGate(reason) {
  figures = null;
  history = [];
  document.querySelector('dialog')?.close();
  byId('board').hidden = true;
  byId('gate').hidden = false;
  update(byId('gate-reason'), reason);
}

function refreshLists() {
  LISTS.forEach((refresh) => refresh());
}

async function refreshFigures() {
  if (!hasToken()) {
    showGate('Open the address that “warren admin dashboard” printed, or enter its token.');
    return;
  }
  try {
    const wasShown = figures !== null && !isOutOfTouch(figures);
    figures = await fetchFigures(history.at(-1)?.at_ms ?? 0);
    history = [...history, ...figures.samples].slice(-SAMPLES_MAX);
    show();
    if (!wasShown && !isOutOfTouch(figures)) {
      refreshLists();
    }
  } catch (error) {
    if (error instanceof TokenRefused) {
      showGate('That token was refused. The dashboard prints a new one each time it starts.');
    } else if (figures === null) {
      showGate(reasonOf(error));
    } else {
      showDisconnected(reasonOf(error));
    }
  }
}

/**
 * Never twice at once, so that a slow server is not given more to do.
 * @param {() => Promise<void>} refresh
 * @param {number} pauseMs
 * @param {() => boolean} isWanted
 */
async function repeat(refresh, pauseMs, isWanted) {
  for (;;) {
    if (!document.hidden && isWanted()) {
      await refresh();
    }
    await new Promise((resolve) => setTimeout(resolve, pauseMs));
  }
}

/** @param {MouseEvent} event */
function onClick({ target }) {
  const button = target instanceof Element ? target.closest('button') : null;
  const { action, subject = '' } = button?.dataset ?? {};
  if (action !== undefined) {
    ACTIONS[action](subject);
  }
}

/** @param {SubmitEvent} event */
function onToken(event) {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  keepToken(String(new FormData(form).get('token')));
  form.reset();
}

takeTokenFromAddress();
window.addEventListener('hashchange', takeTokenFromAddress);
document.addEventListener('click', onClick);
document.addEventListener('acted', refreshLists);
byId('gate').addEventListener('submit', onToken);
byId('range').addEventListener('change', show);
startSearch();
repeat(refreshFigures, FIGURES_EVERY_MS, () => true);
for (const refresh of LISTS) {
  repeat(refresh, LISTS_EVERY_MS, () => figures !== null && !isOutOfTouch(figures));
}
