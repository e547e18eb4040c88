import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { Browser, BrowserContext, BrowserContextOptions, Page } from 'playwright-core';
import { startServer, type Server } from './server.ts';

const { chromium } = requireOnce('playwright-core');

/** Leads to the test's own server, but is no secure context, just as an address on a home network is not. */
export const LAN_HOST = 'parlour.test';

const COMMANDS = {
  // The shell is the same engine without the browser's own windows, and opens a visitor's profile in half the time.
  Chromium: ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'],
  Firefox: ['firefox-esr', 'firefox'],
};
const FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--no-proxy-server',
  `--host-resolver-rules=MAP ${LAN_HOST} 127.0.0.1`,
];

type BrowserName = keyof typeof COMMANDS;

const settingFor = (name: BrowserName) => `${name.toUpperCase()}_PATH`;

export function findBrowser(name: BrowserName) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = COMMANDS[name].flatMap((command) => folders.map((folder) => join(folder, command)));
  return process.env[settingFor(name)] || onPath.find((path) => existsSync(path));
}

/** The server is reached by its address, so with no look-ups of names nothing else can be. */
const NO_BACKGROUND_TRAFFIC = {
  'network.dns.disabled': true,
  'network.trr.mode': 5,
  'network.proxy.type': 0,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'app.normandy.enabled': false,
  'browser.region.update.enabled': false,
  'browser.safebrowsing.malware.enabled': false,
  'browser.safebrowsing.phishing.enabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'dom.push.connection.enabled': false,
  'extensions.update.enabled': false,
  'media.gmp-manager.updateEnabled': false,
};

export function launchFirefox() {
  return requireOnce('puppeteer-core').launch({
    browser: 'firefox',
    executablePath: findBrowser('Firefox'),
    extraPrefsFirefox: { ...NO_BACKGROUND_TRAFFIC, 'ui.prefersReducedMotion': 1 },
    timeout: 100_000,
  });
}

export interface Visit extends BrowserContextOptions {
  /** Another server than the venue's own. */
  origin?: string;
  /** Arrives as this player. */
  token?: string;
  /** The part of the address from `#`, or a whole link. */
  at?: string;
  /** Presses are dated by `page.clock`, so the page ignores those that come too soon. See `takeTime`. */
  hasty?: boolean;
}

/**
 * Runs in the page. The app ignores a press that comes sooner than a person could mean it, as most of a test's do.
 * Dating each a second later than the one before makes them deliberate, with no waiting.
 */
function takeTime() {
  // An hour, because installing Playwright's clock puts the page's time back to 0.
  let lead = 3_600_000;
  const postdate = (event: Event) => {
    if (event.type !== 'click') lead += 1000;
    Object.defineProperty(event, 'timeStamp', { value: event.timeStamp + lead });
  };
  for (const type of ['pointerdown', 'keydown', 'click']) addEventListener(type, postdate, true);
}

/** A real server, a real browser, and everything that its pages complain of. */
export class Venue {
  /** A block of tests may stop it, and put another in its place. */
  server!: Server;
  complaints: string[] = [];
  private browser?: Browser;
  private usualServer?: Server;
  private contexts: BrowserContext[] = [];

  /** Starts whichever of the two is not running yet. */
  async open() {
    const launch = async () =>
      (this.browser ??= await chromium.launch({ executablePath: findBrowser('Chromium'), args: FLAGS }));
    const serve = async () => (this.server = this.usualServer ??= await startServer());
    // If one fails, the other must be up before it can be closed.
    const starts = [launch(), serve()];
    await Promise.allSettled(starts);
    await Promise.all(starts);
  }

  /** A visitor with a browser profile of their own. Reduced motion spares the waits between moves. */
  async visit({ origin: url = this.server.url, token, at = '', hasty, ...options }: Visit = {}): Promise<Page> {
    const localStorage = token ? [{ name: 'parlour.token', value: token }] : [];
    const storageState = { cookies: [], origins: [{ origin: url, localStorage }] };
    const context = await this.browser!.newContext({ baseURL: url, reducedMotion: 'reduce', storageState, ...options });
    this.contexts.push(context);
    await (hasty ? context.clock.install() : context.addInitScript(takeTime));
    context.setDefaultTimeout(30_000);
    context.on('console', (message) => message.type() === 'error' && this.complaints.push(message.text()));
    context.on('weberror', (failure) => this.complaints.push(`Uncaught ${failure.error().stack || failure.error()}`));
    const page = await context.newPage();
    await page.goto(at || '/');
    return page;
  }

  /** Chromium itself logs every request that fails, so a test that causes one says so. */
  expectComplaints(pattern: RegExp) {
    this.complaints = this.complaints.filter((complaint) => !pattern.test(complaint));
  }

  /** Sends every visitor home, and gives what went wrong while they were here. */
  async clear() {
    await Promise.all(this.contexts.splice(0).map((context) => context.close()));
    return this.complaints.splice(0);
  }

  /** Stops a server that a block of tests brought, so that the next block gets a usual one. */
  async dropOtherServer() {
    if (this.server === this.usualServer) return;
    await this.server.stop();
    await this.usualServer?.stop();
    this.usualServer = undefined;
  }

  async close() {
    await this.browser?.close();
    await this.usualServer?.stop();
  }
}

/** Like `describe`, for tests that need that browser. Without it they are left out loudly, which CI does not allow. */
export function describeWith(name: BrowserName, title: string, define: () => void) {
  if (findBrowser(name)) return describe(title, define);
  const reason = `${name} is not on the PATH, and ${settingFor(name)} is not set.`;
  if (process.env.CI) throw new Error(`${reason} CI must run the browser tests.`);
  process.stderr.write(`\n${'!'.repeat(80)}\nSKIPPED the browser tests of ${title}.\n${reason}\n${'!'.repeat(80)}\n`);
  describe.skip(title, define);
}

// Jest loads this module afresh for each file of tests.
const venue = new Venue();
afterAll(() => venue.close());

/**
 * Like `describe`. Each of its tests also fails on a console error or an uncaught exception in any page. The blocks of
 * a file share one browser and one server, so a test may find the players and games of those before it.
 */
export function describeInBrowser(title: string, define: (venue: Venue) => void) {
  describeWith('Chromium', title, () => {
    beforeAll(() => venue.open());
    afterEach(async () => expect(await venue.clear()).toEqual([]));
    afterAll(() => venue.dropOtherServer());
    define(venue);
  });
}
