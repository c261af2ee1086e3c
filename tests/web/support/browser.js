// The system's Chromium, headless: $CHROMIUM, or the first on the PATH.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];
const QUIET = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

function findChromium() {
  const folders = process.env.PATH.split(delimiter);
  const paths = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  const path = process.env.CHROMIUM ?? paths.find(existsSync);
  if (!path) {
    throw new Error('Chromium is not on the PATH. Install it, or name it in $CHROMIUM.');
  }
  return path;
}

/** Gives a Playwright Browser, which the caller closes. */
export function launchBrowser() {
  return chromium.launch({ executablePath: findChromium(), args: QUIET });
}
