// Projects for the tests of parlour/plugin.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { pickPort } from '../../support/server.ts';
import { FRAMEWORK } from '../stack/packaged.ts';
import { projectLike } from './projects.ts';

export const SMALLEST = 'service: my-games\nprovider: aws\nplugins: [parlour/plugin, serverless-offline]\n';

/** A game with cards in its view, whose first version had a move that the second has lost. */
const SNAP = `
  import { cardOf, cardSchema } from 'parlour/cards';
  import { accept } from 'parlour/engine';
  const rules = (version: number, move: string) => ({
    contract: { id: 'snap', name: 'Snap', summary: 'Be first.', players: { min: 2, max: 2 }, hasBots: false,
      options: {}, moves: { [move]: { takes: {}, shows: {} } }, view: { top: cardSchema } },
    version,
    start: () => ({ done: false }),
    turn: () => 0,
    legalMoves: () => [{ move }],
    play: () => accept({ state: { done: true }, facts: {} }),
    result: ({ done }) => (done ? { winner: 0, reason: 'won' } : null),
    view: () => ({ top: cardOf(1) }),
  });
  export const [snap, oldSnap] = [rules(2, 'call-snap'), rules(1, 'slap')];`;

export const configOf = (games: string) => `
  import { defineConfig } from 'parlour';
  import { auctionBots } from './games/auction/bots.ts';
  import { auction } from './games/auction/rules.ts';
  import { oldSnap, snap } from './games/snap.ts';
  export default defineConfig({ games: [{ rules: auction, bots: auctionBots }, ${games}] });`;

export async function projectWith(type: string, files: Record<string, string>) {
  const folder = await projectLike();
  const manifest = { ...JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')), type };
  const all = { 'package.json': JSON.stringify(manifest), 'serverless.yml': SMALLEST, 'games/snap.ts': SNAP, ...files };
  for (const [path, text] of Object.entries(all)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

export async function startOffline(folder: string) {
  const port = pickPort();
  const flags = ['--httpPort', `${port}`, '--websocketPort', `${port + 1}`];
  const offline = spawn(process.execPath, [FRAMEWORK, 'offline', ...flags], { cwd: folder, env: process.env });
  const closed = once(offline, 'close');
  offline.stdout.resume();
  for await (const line of createInterface(offline.stderr)) if (line.includes('Server ready')) break;
  offline.stderr.resume();
  return { url: `http://127.0.0.1:${port}`, stop: () => (offline.kill(), closed) };
}

/** CI runs cfn-lint on what is left in that folder. */
export function keepForLinting(name: string, template: object) {
  const folder = process.env.TEST_TEMPLATES;
  if (folder) writeFileSync(join(folder, `${name}.json`), JSON.stringify(template));
}
