// A real `warren run`, on free ports and a data folder of its own.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

export const ROOT = fileURLToPath(new URL('../../../', import.meta.url));
export const WARREN = process.env.WARREN ?? join(ROOT, 'build/warren');

/** Runs a program to its end. Gives { stdout, stderr }, or rejects if it fails. */
export const run = promisify(execFile);

const CHEAP_SETTINGS = {
  'passwords.passes': 1,
  'passwords.memory_kib': 8,
  'limits.commands_per_second': 1000,
};

const children = new Set();
const folders = [];
process.on('exit', () => {
  children.forEach((child) => child.kill('SIGKILL'));
  folders.forEach((folder) => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
});
for (const signal of ['SIGINT', 'SIGTERM']) {
  process.on(signal, () => process.exit(1));
}

/** As `spawn`, for a process that must not outlive the tests. */
export function start(program, args, options) {
  const child = spawn(program, args, options);
  children.add(child);
  child.on('exit', () => children.delete(child));
  return child;
}

/** A folder that lasts as long as the tests, with `files`: their contents by their paths. */
export function scratchFolder(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'warren-web-'));
  folders.push(folder);
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

export class Server {
  data = join(scratchFolder(), 'data');
  /** HOST:PORT. These two stay the same over restarts. */
  web = '127.0.0.1:0';
  telnet = '127.0.0.1:0';
  /** Every NAME=VALUE of the `ready` line. */
  ready = {};
  log = '';
  #args;
  #child = null;

  /** `world` is a path from the top of the repository. `settings` are given to `--set`. */
  static async start({ world = 'worlds/harbor', settings = {}, args = [] } = {}) {
    const server = new Server();
    const sets = Object.entries({ ...CHEAP_SETTINGS, ...settings });
    server.#args = [resolve(ROOT, world), ...sets.map((set) => `--set=${set.join('=')}`), ...args];
    await server.start();
    return server;
  }

  get url() {
    return `http://${this.web}/`;
  }

  get socketUrl() {
    return `ws://${this.web}/ws`;
  }

  /** Starts it again after `stop` or `kill`. */
  async start() {
    const places = ['--data', this.data, '--web', this.web, '--telnet', this.telnet];
    const child = start(WARREN, ['run', ...this.#args, ...places]);
    this.#child = child;
    child.stderr.on('data', (text) => (this.log += text));
    const line = await new Promise((resolve, reject) => {
      const lines = createInterface(child.stdout);
      lines.on('line', (text) => text.startsWith('ready') && resolve(text));
      child.on('error', reject);
      child.on('close', () => reject(new Error(`the server did not start:\n${this.log}`)));
    });
    this.ready = Object.fromEntries(line.split(' ').slice(1).map((word) => word.split('=')));
    this.web = this.ready.web;
    this.telnet = this.ready.telnet;
  }

  /** Stops it in good order, and fails if it does not end well. */
  async stop() {
    const status = await this.#end('SIGTERM');
    if (status !== 0) {
      throw new Error(`the server ended with ${status}:\n${this.log}`);
    }
  }

  async kill() {
    await this.#end('SIGKILL');
  }

  async restart() {
    await this.stop();
    await this.start();
  }

  /** Gives the JSON of `warren admin WORDS`. */
  async admin(...words) {
    const { stdout } = await run(WARREN, ['admin', '--data', this.data, '--json', ...words]);
    return JSON.parse(stdout);
  }

  async #end(signal) {
    const child = this.#child;
    if (child === null) {
      return 0;
    }
    this.#child = null;
    if (child.kill(signal)) {
      await once(child, 'close');
    }
    return child.signalCode ?? child.exitCode;
  }
}
