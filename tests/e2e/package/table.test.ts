// The project of docs/examples/table, on the installed package.
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { rankOf } from 'parlour/cards';
import { describeInBrowser } from '../../support/browser.ts';
import { signUp } from '../../support/players.ts';
import { startServer, type Server } from '../../support/server.ts';
import { projectLike, run } from './projects.ts';

jest.setTimeout(600_000);

let folder: string;
let server: Server;
let players;

beforeAll(async () => {
  folder = await projectLike('docs/examples/table');
  cpSync('docs/examples/duel', join(folder, 'games/duel'), { recursive: true });
  server = await startServer({ command: ['npm', 'start', '--'], cwd: folder });
  players = await Promise.all(['Ada', 'Bo', 'Cy', 'Di'].map((name) => signUp(server.url, name)));
});
afterAll(() => server?.stop());

async function seat(people, settings) {
  const { id } = await players[0].post('/games', settings);
  for (const player of players.slice(1, people)) await player.post(`/games/${id}/join`);
  return `/games/${id}`;
}

/** The people who are awaited all move at the same moment. Gives the Record, once `parlour verify` has passed it. */
async function playOut(path, choose) {
  for (let game; (game = await players[0].get(path)).status === 'active';) {
    const people = game.awaiting.filter((each) => !game.seats[each].out && !game.seats[each].bot);
    const seen = await Promise.all(people.map((each) => players[each].get(path)));
    await Promise.all(seen.map((own) => players[own.you].move(own, choose(own))));
  }
  const record = await players[0].get(`${path}/record`);
  writeFileSync(join(folder, 'record.json'), JSON.stringify(record));
  expect(run(folder, 'npx parlour verify record.json')).toMatch(new RegExp(`Verified: .* game ${record.id}\\.`));
  return record;
}

const ofType = (type, { events }) => events.filter((event) => event.type === type);

it('type-checks and passes its tests, and so does docs/examples/duel', () => {
  expect(run(folder, 'npm run typecheck; npm test')).toContain('Test Suites: 10 passed, 10 total');
});

it('plays Hearts to 100, with a stand-in for a player who resigns', async () => {
  const path = await seat(3, { rules: 'hearts', bots: ['medium'] });
  await players[2].post(`${path}/resign`);
  const unlistedPass = ({ hand }) => ({ move: 'pass', cards: [hand[12], hand[0], hand[6]] });

  const record = await playOut(path, ({ view, legalMoves: [move] }) =>
    move.move === 'pass' ? unlistedPass(view) : move,
  );

  const deals = ofType('play', record).filter((event) => event.points);
  const totals = [0, 1, 2, 3].map((each) => deals.reduce((total, { points }) => total + points[each], 0));
  const lowest = Math.min(totals[0], totals[1], totals[3]);
  expect(Math.max(...totals)).toBeGreaterThanOrEqual(100);
  expect(record.winners).toEqual([0, 1, 3].filter((each) => totals[each] === lowest));
  expect(record.ranks[2]).toBe(4);
  expect(ofType('play', record).filter((event) => event.seat === 2)).toHaveLength(13 * deals.length);
  expect(Object.keys(ofType('pass', record)[3].secretsFor)).toEqual(['0', '1', '2', '3']);
});

it("plays Liar's Dice through a call out of turn and a resignation, until one player has dice", async () => {
  const path = await seat(3, { rules: 'liars-dice', players: 4, bots: ['hard'], options: { dice: 2 } });
  const bid = await players[0].move(await players[0].get(path), { move: 'bid', count: 7, face: 3 });
  await players[2].move(bid, { move: 'call' });
  await players[1].post(`${path}/resign`);

  const record = await playOut(path, ({ legalMoves }) => legalMoves.at(-1));

  expect(ofType('call', record)[0].seat).toBe(2);
  expect(record.ranks.toSorted()).toEqual([1, 2, 3, 4]);
  expect(record).toMatchObject({ result: { reason: 'won' }, winners: [record.ranks.indexOf(1)] });
  expect(record.ranks[1]).toBe(4);
});

it('plays Eavesdrop, which the team that shares its secrets wins', async () => {
  const path = await seat(4, { rules: 'eavesdrop', options: { turns: 2 } });
  let told;

  const record = await playOut(path, ({ you, view }) => {
    told = view.secret ?? told;
    return view.secret ? { move: 'clue', word: 'Ψ' } : { move: 'guess', word: you % 2 === 0 ? told : 'pardon' };
  });

  expect(record).toMatchObject({ teams: [0, 1, 0, 1], winners: [0, 2], ranks: [1, 3, 1, 3] });
  expect(ofType('clue', record).map(({ word }) => word)).toEqual(['ψ', 'ψ', 'ψ', 'ψ']);
});

/** Ada draws and Bo plays, until he has not called his last card and she holds an eight. The window stays open. */
async function eightsWindow() {
  const path = await seat(2, { rules: 'crazy-eights', turnSeconds: 0, options: { catchSeconds: 300 } });
  for (let game; (game = await players[0].get(path)).status === 'active';) {
    const { exposed, hand, stock } = game.view;
    if (exposed === 1 && stock > 2 && hand.some((card) => rankOf(card) === 8)) return game;
    if (game.turn === 1) await players[1].move(game, (await players[1].get(path)).legalMoves[0]);
    else await players[0].move(game, game.legalMoves.at(-1));
  }
  return eightsWindow();
}

describeInBrowser('the boards', (venue) => {
  beforeAll(async () => {
    await venue.server.stop();
    venue.server = { ...server, stop: async () => null };
  });

  it('Hearts passes three cards and plays one, on a phone', async () => {
    const path = await seat(1, { rules: 'hearts', bots: ['easy', 'medium', 'hard'] });
    const { id, view } = await players[0].get(path);
    const viewport = { width: 360, height: 740 };
    const page = await venue.visit({ token: players[0].token, at: `/#/game/${id}`, viewport });
    const pressable = page.getByRole('toolbar', { name: 'Your hand' }).getByRole('button', { disabled: false });
    const corner = { position: { x: 8, y: 12 } };

    for (const place of [0, 4, 8]) await pressable.nth(place).click(corner);
    await page.getByRole('button', { name: /^Pass/ }).click();
    await page.getByText(/^(Follow suit if you can|Your lead)\.$/).waitFor();
    const passed = await players[0].get(path);
    expect(passed.view.passed).toEqual([view.hand[0], view.hand[4], view.hand[8]]);

    await pressable.first().click(corner);
    await page.getByRole('button', { name: /^Play/ }).click();
    await page
      .getByText(/^You played the/)
      .first()
      .waitFor();
    const { card } = passed.legalMoves[0];
    expect((await players[0].get(path)).view.hand).toEqual(passed.view.hand.filter((each) => each !== card));
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(viewport.width);
  });

  it('Hearts shows how the last deal was scored before the result, and again when asked', async () => {
    const path = await seat(1, { rules: 'hearts', bots: ['easy', 'easy', 'easy'], options: { target: 1 } });
    const page = await venue.visit({ token: players[0].token, at: `/#${path.replace('games', 'game')}` });
    await page.getByText('Select three cards').waitFor();
    const { events } = await playOut(path, ({ legalMoves: [move] }) => move);

    const dialog = page.getByRole('dialog', { name: 'Deal 1 is over' });
    const scoring = await dialog.getByRole('table').textContent();
    const hearts = [...scoring.matchAll(/(\d+) heart/g)].map(([, count]) => Number(count));
    expect([hearts.reduce((all, count) => all + count), scoring.match(/queen of spades/g).length]).toEqual([13, 1]);
    const scores = await dialog.getByRole('cell', { name: '+' }).allTextContents();
    expect(scores.map(Number)).toEqual(events.at(-1).points);

    await page.getByRole('button', { name: 'See the result' }).click();
    await page.getByRole('button', { name: 'Round 1' }).click();
    expect(await dialog.getByRole('table').textContent()).toBe(scoring);
  });

  it('Crazy Eights counts a window down, and takes a catch and an eight by keyboard, on a phone', async () => {
    const { id, view } = await eightsWindow();
    const viewport = { width: 360, height: 560 };
    const page = await venue.visit({ token: players[0].token, at: `/#/game/${id}`, viewport });
    const log = page.getByRole('log', { name: 'Moves' }).getByRole('listitem').first();
    const warning = page.getByText('Bo did not call!');

    await warning.getByRole('timer').waitFor();
    const { y, height } = await page.getByRole('button', { name: 'Catch!' }).boundingBox();
    expect(y + height).toBeLessThanOrEqual(viewport.height);
    await page.getByRole('button', { name: 'Catch!', disabled: false }).press('c');
    await log.getByText('You made the catch! Bo drew two cards.').waitFor();
    expect(await warning.count()).toBe(0);

    const hand = page.getByRole('toolbar', { name: 'Your hand' });
    await hand.getByRole('button', { name: 'eight of', disabled: false }).first().press('Enter');
    await page.getByRole('dialog', { name: 'Name a suit' }).getByRole('button', { name: 'Hearts' }).press('Enter');
    await log.getByText(/^You played the eight of \w+ for hearts/).waitFor();

    const held = [view.hand.length - 1, 3];
    expect((await players[1].get(`/games/${id}`)).view).toMatchObject({ suit: 'hearts', held });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(viewport.width);
  });
});
