// docs/examples/react, on the client that an installed package writes. TEST_REACT=18 plays it with that React.
import { spawn } from 'node:child_process';
import { cpSync, mkdtempSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describeInBrowser, describeWith, launchFirefox } from '../../support/browser.ts';
import { pickPort, startServer } from '../../support/server.ts';
import { scratch } from '../scratch.ts';
import { projectLike, run } from './projects.ts';

jest.setTimeout(600_000);

const frontend = mkdtempSync(join(scratch, 'a frontend '));
const data = mkdtempSync(join(scratch, 'data-'));
const port = pickPort();
const origin = `http://127.0.0.1:${port}`;

// Chromium and Firefox have different drivers, and these use what the two have in common.
const textOf = (page) => page.evaluate(() => document.body.innerText);

async function until(what: string, isSo: () => Promise<unknown>) {
  for (const end = Date.now() + 60_000; !(await isSo()); await sleep(50))
    if (Date.now() > end) throw new Error(`It never came to this: ${what}`);
}

const sees = (page, pattern: RegExp) =>
  until(String(pattern), async () => pattern.test(await textOf(page))).catch(async (error) => {
    throw new Error(`${error.message}\nThe page says:\n${await textOf(page)}`);
  });

const tryPress = (page, name: string) =>
  page.evaluate((start) => {
    const found = [...document.querySelectorAll('button:enabled')].find((each) => each.textContent.startsWith(start));
    found?.click();
    return Boolean(found);
  }, name);

const press = (page, name: string) => until(`a button ${name}`, () => tryPress(page, name));

async function say(page, text: string) {
  await page.type('input', text);
  await page.keyboard.press('Enter');
}

describeWith('Firefox', 'the React example', () =>
  describeInBrowser('in Chromium and Firefox', (venue) => {
    let server, preview, firefox;

    beforeAll(async () => {
      const project = await projectLike();
      const config = "import { defineConfig } from 'parlour'; export default defineConfig({ games: ['pig'] });";
      writeFileSync(join(project, 'parlour.config.ts'), config);
      const filter = (path) => !['node_modules', 'parlour-client', 'package-lock.json'].includes(basename(path));
      cpSync('docs/examples/react', frontend, { recursive: true, filter });
      run(project, 'npx parlour client --out "$FRONTEND/parlour-client"', { FRONTEND: frontend });

      const version = process.env.TEST_REACT;
      const others = version ? ['react', 'react-dom', '@types/react', '@types/react-dom'] : [];
      run(frontend, `npm install ${others.map((name) => `${name}@${version}`).join(' ')}`);
      server = await startServer({ data });
      // Only React's development build runs effects twice under strict mode.
      run(frontend, 'npm run build', { NODE_ENV: 'development', VITE_PARLOUR_URL: server.url });
      const command = ['node_modules/vite/bin/vite.js', 'preview', '--host', '127.0.0.1', '--port', String(port)];
      preview = spawn(process.execPath, command, { cwd: frontend, stdio: 'ignore' });
      firefox = await launchFirefox();
      await until('Vite serves', () => fetch(origin).catch(() => false));
    });

    afterAll(() => Promise.all([preview?.kill(), firefox?.close(), server?.stop()]));

    it('plays and chats under strict mode, through a lost network and a restart of the server', async () => {
      const ada = await venue.visit({ origin, at: 'about:blank' });
      const sockets = [];
      ada.on('websocket', (socket) => sockets.push(socket));
      await ada.addInitScript(() => {
        const start = setInterval;
        window.intervals = 0;
        window.setInterval = (action, ms) => {
          if (ms === 3000) window.intervals++;
          return start(action, ms);
        };
      });
      await ada.goto(origin);
      const bo = await firefox.newPage();
      // Firefox's driver counts a failed connection as an error of the page, so the page keeps its own list.
      await bo.evaluateOnNewDocument(() => {
        window.failures = [];
        console.error = (text) => window.failures.push(String(text));
        addEventListener('error', ({ message }) => console.error(message));
        addEventListener('unhandledrejection', ({ reason }) => console.error(reason));
      });
      await bo.goto(origin);
      const both = (pattern: RegExp) => Promise.all([sees(ada, pattern), sees(bo, pattern)]);

      await press(ada, 'Host a game');
      await sees(ada, /Waiting/);
      // The lobby's one effect has run twice.
      expect(await ada.evaluate(() => window.intervals)).toBe(2);
      await press(bo, 'Join');
      await both(/live\s+● Guest.*\s+● Guest/);
      await say(ada, '<b>Good luck</b>');
      await both(/: <b>Good luck<\/b>/);
      expect(sockets.filter((socket) => !socket.isClosed())).toHaveLength(1);

      await press(ada, 'hold');
      await sees(bo, /roll/);
      await ada.context().setOffline(true);
      await say(bo, 'Still there?');
      await press(bo, 'hold');
      await sees(ada, /offline/);
      expect(await textOf(ada)).not.toMatch(/Still there|hold/);
      await ada.context().setOffline(false);
      await sees(ada, /live[^]*hold[^]*Still there/);

      await server.kill();
      await both(/offline/);
      server = await startServer({ data, port: server.port });
      await both(/live\s+● Guest.*\s+● Guest/);

      await press(bo, 'Lobby');
      await sees(ada, /○ Guest/);
      await press(bo, 'Return to');
      await sees(bo, /Still there/);
      await until('the game ends', async () => {
        for (const page of [ada, bo])
          await tryPress(page, / \+ (1\d|[2-9]\d)/.test(await textOf(page)) ? 'hold' : 'roll');
        return /You win|Game over/.test(await textOf(ada));
      });
      await both(/You win|Game over/);

      const texts = [await textOf(ada), await textOf(bo)];
      expect(texts.map((text) => /You win|Game over/.exec(text)[0]).sort()).toEqual(['Game over', 'You win']);
      expect(texts[0].match(/\d+ \+ \d+/g)).toEqual(texts[1].match(/\d+ \+ \d+/g));
      for (const text of texts) expect(text.match(/Good luck|Still there/g)).toEqual(['Good luck', 'Still there']);
      expect(await bo.evaluate(() => window.failures)).toEqual([]);
      venue.expectComplaints(/net::ERR_/);
    });
  }),
);
