// A player at the browser client, who has only what a person has: the page, a pointer and keys.
import assert from 'node:assert/strict';
import { PASSWORD } from './players.js';

export const DESKTOP = { viewport: { width: 900, height: 640 } };
export const PHONE = { viewport: { width: 360, height: 680 }, hasTouch: true, isMobile: true };

const PATIENCE_MS = 30000;

/** What the browser itself says while the server is down. */
const LINK_ERROR = /^WebSocket connection to .* failed/;

/** A browser profile for the test `t`, which fails on a page's error or a request elsewhere. */
export async function openProfile(t, browser, server, device = DESKTOP) {
  const context = await browser.newContext({ reducedMotion: 'reduce', ...device });
  const faults = [];
  const checkHost = (url) => new URL(url).host !== server.web && faults.push(`asked for ${url}`);
  context.setDefaultTimeout(PATIENCE_MS);
  context.on('request', (request) => checkHost(request.url()));
  context.on('page', (page) => page.on('websocket', (socket) => checkHost(socket.url())));
  context.on('weberror', (error) => faults.push(error.error().stack));
  context.on('console', (message) => {
    if (message.type() === 'error' && !LINK_ERROR.test(message.text())) {
      faults.push(message.text());
    }
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return context;
}

/** A tab behind another gets few frames, so what waits for one brings it to the front. */
export class PlayerPage {
  /** A new tab at the welcome screen. */
  static async open(profile, server) {
    const player = new PlayerPage();
    player.page = await profile.newPage();
    await player.page.goto(server.url);
    await player.page.locator('#welcome').waitFor();
    return player;
  }

  /** A new tab, with a new character in the world's first room. */
  static async signUp(profile, server, name) {
    const player = await PlayerPage.open(profile, server);
    await player.fillIn('New character', name, PASSWORD);
    await player.sees('#self', name);
    return player;
  }

  async fillIn(goal, name, password) {
    await this.page.locator('#login').getByLabel(goal).check();
    await this.page.fill('#name', name);
    await this.page.fill('#password', password);
    await this.page.press('#password', 'Enter');
  }

  /** Waits until something that `selector` finds is shown, and has the text. */
  async sees(selector, text) {
    await this.page.bringToFront();
    return this.page.locator(selector, { hasText: text }).first().waitFor();
  }

  seesNo(selector, text) {
    return this.page.locator(selector, { hasText: text }).first().waitFor({ state: 'hidden' });
  }

  reads(text) {
    return this.sees('#log', text);
  }

  isIn(room) {
    return this.sees('#room-name', room);
  }

  async type(line) {
    await this.page.fill('#command', line);
    await this.page.press('#command', 'Enter');
  }

  /** The first button within `selector` that has the text. */
  button(selector, text) {
    return this.page.locator(`${selector} button`, { hasText: text }).first();
  }

  async click(selector, text, options) {
    await this.page.bringToFront();
    return this.button(selector, text).click(options);
  }

  async go(direction, room) {
    await this.click('#exits', direction);
    await this.isIn(room);
  }

  /** Where on the screen a tile, as [x, y], or the thing of that name is drawn. */
  async pointOf(target) {
    await this.page.bringToFront();
    return this.page.evaluate(async (wanted) => {
      const { client, scene } = globalThis.warren;
      // The scene fits itself to the stage in the frame after a change.
      await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
      const thing = [...client.state.things.values()].find(({ name }) => name === wanted);
      return Array.isArray(wanted) ? scene.pointOfTile(...wanted) : scene.pointOf(thing.id);
    }, target);
  }

  async clickScene(target, options) {
    const { x, y } = await this.pointOf(target);
    await this.page.mouse.click(x, y, options);
  }

  /** Waits until the being or thing of that name has a spot with all the fields of `spot`. */
  seesAt(name, spot) {
    const isThere = ([wanted, fields]) =>
      [...globalThis.warren.client.state.things.values()].some(
        (thing) =>
          thing.name === wanted &&
          Object.entries(fields).every(([key, value]) => thing.at?.[key] === value),
      );
    return this.page.waitForFunction(isThere, [name, spot], { polling: 20 });
  }

  /** Presses Tab until the focus is on what `selector` finds, with the text. */
  async tabTo(selector, text = '') {
    const hasFocus = ([wanted, words]) =>
      document.activeElement.matches(wanted) && document.activeElement.textContent.includes(words);
    const stops = await this.page.locator('button, input, summary, [tabindex]').count();
    for (let presses = 0; !(await this.page.evaluate(hasFocus, [selector, text])); presses++) {
      assert.ok(presses <= stops, `Tab never reaches ${selector} ${text}`);
      await this.page.keyboard.press('Tab');
    }
  }

  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
    }
  }

  /** The ids of the parts of the page that are too wide for the screen, or scroll sideways. */
  tooWide() {
    return this.page.evaluate(() => {
      const parts = [document.documentElement, ...document.querySelectorAll('[id]:not(.unseen)')];
      const isTooWide = (part) =>
        part.getBoundingClientRect().right > document.documentElement.clientWidth + 1 ||
        (getComputedStyle(part).textOverflow !== 'ellipsis' &&
          part.clientWidth > 0 &&
          part.scrollWidth > part.clientWidth + 1);
      return parts.filter(isTooWide).map((part) => part.id || part.tagName);
    });
  }
}
