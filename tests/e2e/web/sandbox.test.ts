import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import * as engine from 'parlour/engine';
import { cardName } from 'parlour/cards';
import { describeInBrowser } from '../../support/browser.ts';
import { bid, knock, whisper } from '../../support/sealed.ts';
import { stakes } from '../../support/stakes.ts';
import { timed } from '../../support/timed.ts';
import { tricks } from '../../web/studio/tricks.ts';
import { ENDLESS } from '../cli/project.ts';
import { AXE } from './accessible.ts';
import { button, sees } from './pages.ts';
import { useStudio } from './studio.ts';

const studio = useStudio();

const pane = (page, seat) => page.getByRole('region', { name: seat === null ? 'Spectator' : `Seat ${seat}` });
const board = (page, seat) => pane(page, seat).frameLocator('iframe');
const time = (page) => page.getByRole('region', { name: 'Time' });
const isAt = (page, text) => time(page).getByText(text).waitFor();
const stateOf = (page) => page.getByRole('group', { name: 'State' }).innerText();
const choose = (page, label, choice) => page.getByRole('combobox', { name: label, exact: true }).selectOption(choice);

async function cardsOf(page, seat) {
  const cards = board(page, seat).getByRole('toolbar').getByRole('img');
  await cards.first().waitFor();
  return cards.evaluateAll((all) => all.map((card) => card.ariaLabel).sort());
}

async function showsStandings(page, standings) {
  for (const [seat, text] of standings.entries()) await pane(page, seat).locator('.badge').getByText(text).waitFor();
}

async function botMoves(page, count) {
  for (let move = 1; move <= count; move++) {
    await page.getByRole('button', { name: 'One move', disabled: false }).first().click();
    await isAt(page, `Move ${move} of ${move}`);
  }
}

const press = (page, seat, name) => pane(page, seat).getByRole('button', { name, disabled: false }).first().click();
const fire = (page) => time(page).getByRole('button', { name: /^Fire closeWindow \d s left$/ });
const movesIn = (page) => page.locator('.history code').allTextContents();

async function tryMove(page, seat, move) {
  const field = pane(page, seat).getByLabel('Any move, as JSON');
  if (!(await field.isVisible())) await pane(page, seat).getByText('Legal moves').click();
  await field.fill(JSON.stringify(move));
  await field.press('Enter');
}

/** Runs the code that the sandbox offers for a test. */
async function matchIn(page, rules) {
  await page.getByText('This position in a test').click();
  const code = await page.getByRole('group', { name: 'Code' }).textContent();
  return new Function('rules', ...Object.keys(engine), `${code} return match;`)(rules, ...Object.values(engine));
}

describeInBrowser('the sandbox', (venue) => {
  async function open(game = 'Tricks') {
    const { url } = await studio.serve('--dev');
    const page = await venue.visit({ origin: url, viewport: { width: 1440, height: 900 } });
    await page.getByRole('link', { name: 'Open the sandbox' }).click();
    await choose(page, 'Game', game);
    await page.getByLabel('Seed').fill('first');
    return page;
  }

  async function openSealed(variant) {
    const sealed = JSON.stringify(resolve('tests/support/sealed.ts'));
    studio.write(
      'variant.ts',
      `import { sealed, ${variant} } from ${sealed};
      export const variant = { ...sealed, ...${variant}, contract: { ...sealed.contract, hasBots: false } };`,
    );
    studio.edit(
      'parlour.config.ts',
      'export default defineConfig({ games: [',
      "import { variant } from './variant.ts'; $& variant, ",
    );
    const page = await open('Sealed');
    await choose(page, 'Seats', '4');
    return page;
  }

  /** The game and its bots are a file of the project's own, so that a test can edit them. */
  function addTimed() {
    const source = readFileSync('tests/support/timed.ts', 'utf8');
    studio.write('timed.ts', source.replace('../../lib/engine/index.ts', 'parlour/engine'));
    studio.write(
      'grabbers.ts',
      `const ring = () => ({ move: 'ring' });
      export const grabbers = {
        rules: 'timed', easy: ring, medium: ring, hard: ring,
        outOfTurn: ({ legalMoves }, random, level) => (level === 'easy' ? null : legalMoves[0]),
      };`,
    );
    studio.edit('timed.ts', ' && secrets[seat] % 2 === 0', '');
    studio.edit(
      'parlour.config.ts',
      'export default defineConfig({ games: [',
      "import { timed } from './timed.ts'; import { grabbers } from './grabbers.ts'; $& { rules: timed, bots: grabbers }, ",
    );
  }

  /** `changes` is code for the rules that are replaced. */
  function openStakes(changes = '{}') {
    const source = readFileSync('tests/support/stakes.ts', 'utf8');
    studio.write('stakes.ts', source.replace('../../lib/engine/index.ts', 'parlour/engine'));
    studio.edit(
      'parlour.config.ts',
      'export default defineConfig({ games: [',
      `import { stakesAs } from './stakes.ts'; $& stakesAs('stakes', ${changes}), `,
    );
    return open('Stakes');
  }

  /** Saves a change, and waits for the page to reload. */
  const save = (page, ...change) => Promise.all([page.waitForEvent('load'), studio.edit(...change)]);

  test('each seat sees its own cards, and plays them with its own keys', async () => {
    const page = await open();
    await page.getByRole('radio', { name: '3' }).check();
    await page.getByLabel('Cards').fill('4');
    await board(page, 0).getByRole('toolbar').getByRole('button').last().click();
    await page.keyboard.press('p');
    await board(page, null).getByText('Seat 0 played the').waitFor();

    const { state } = (await matchIn(page, tricks)).position;
    expect(state.hands.map((hand) => hand.length)).toEqual([3, 4, 4]);
    for (const seat of [0, 1, 2]) expect(await cardsOf(page, seat)).toEqual(state.hands[seat].map(cardName).sort());
    expect(await board(page, null).getByRole('toolbar').count()).toBe(0);
    expect(await stateOf(page)).toContain(state.hands[2].join(', '));
    expect(await page.locator('mark').allTextContents()).toContain('  turn: 1');
    await pane(page, 1).getByText('View').click();
    const view = await pane(page, 1).getByRole('group', { name: 'view' }).innerText();
    expect([1, 2].map((seat) => view.includes(state.hands[seat].join(', ')))).toEqual([true, false]);
  });

  test('it steps back and forward, branches, and repeats a deal from its seed', async () => {
    const page = await open();
    const dealt = await stateOf(page);
    await botMoves(page, 3);
    const third = await stateOf(page);
    for (const key of ',,,') await page.keyboard.press(key);
    await isAt(page, 'Move 0 of 3');
    expect(await stateOf(page)).toBe(dealt);
    await page.getByRole('slider').fill('3');
    expect(await stateOf(page)).toBe(third);

    await button(page, 'Back').dblclick();
    await isAt(page, 'Move 1 of 3');
    await pane(page, 1).getByRole('button', { name: 'Resign' }).click();
    await isAt(page, 'Move 2 of 2 · Over: resigned');
    await pane(page, 0).locator('.badge').getByText('Won').waitFor();
    expect((await matchIn(page, tricks)).position.result).toEqual({ winner: 0, reason: 'resigned' });

    await button(page, 'New deal').click();
    expect(await stateOf(page)).not.toBe(dealt);
    await page.getByLabel('Seed').fill('first');
    expect(await stateOf(page)).toBe(dealt);
  });

  test('each quick tap of a key steps, wherever the focus is', async () => {
    const page = await venue.visit({ origin: (await studio.serve('--dev')).url, at: '/#/sandbox', hasty: true });
    await botMoves(page, 3);
    for (const moveFocus of [
      () => page.evaluate(() => document.activeElement.blur()),
      () => page.getByRole('slider').focus(),
      () => board(page, null).locator('.caption').click(),
    ]) {
      await moveFocus();
      await page.keyboard.type(',,,');
      await isAt(page, 'Move 0 of 3');
      await page.keyboard.type('...');
      await isAt(page, 'Move 3 of 3');
    }
  });

  test('a new deal starts every board afresh', async () => {
    const page = await open();
    await board(page, 0).getByRole('toolbar').getByRole('button').first().press('Space');
    const selected = board(page, 0).getByRole('button', { pressed: true });
    await selected.waitFor();
    await button(page, 'Same deal again').click();
    await selected.waitFor({ state: 'detached' });
    expect(await cardsOf(page, 0)).toHaveLength(5);
  });

  test("the game's own bots play it to the end, and wait while the past is shown", async () => {
    const page = await open('Pig');
    await choose(page, 'Bots', 'Play at once');
    await pane(page, 0).getByLabel('Played by').selectOption('Hard bot');
    await pane(page, 1).getByLabel('Played by').selectOption('Random bot');
    await isAt(page, 'Over: won');
    const [, length] = /of (\d+)/.exec(await time(page).getByRole('status').textContent());
    await page.getByRole('slider').fill('2');
    await page.reload();
    await isAt(page, `Move 2 of ${length}`);
    await button(page, 'Play on from here').click();
    await isAt(page, `Move ${length} of ${length} · Over: won`);
  });

  test('it plays moves at once and out of turn, secrets for one seat, teams and a stand-in', async () => {
    const page = await openSealed('inPairs');
    await showsStandings(page, ['Awaited', 'Awaited', 'Awaited', 'Awaited']);
    await tryMove(page, 1, whisper('<i>go high</i>'));
    await tryMove(page, 3, bid(500));
    await showsStandings(page, ['Awaited', 'Awaited', 'Awaited', 'May move']);
    await tryMove(page, 3, knock);
    await isAt(page, 'Move 3 of 3');
    const heard = [];
    for (const seat of [0, 1, 2, 3, null]) {
      await pane(page, seat).getByText('Events').click();
      heard.push((await pane(page, seat).getByRole('group', { name: 'events' }).innerText()).includes('<i>go high'));
    }
    expect(heard).toEqual([false, true, true, false, false]);
    expect(await pane(page, 3).getByRole('heading').textContent()).toBe('Seat 3 Team B');

    await pane(page, 0).getByRole('button', { name: 'Resign' }).click();
    await page.locator('.history').getByText('Seat 0 bid').waitFor();
    await showsStandings(page, ['Stand-in', 'Awaited', 'Awaited', 'May move']);
    await choose(page, 'Bots', 'Play at once');
    for (const seat of [1, 2, 3]) await pane(page, seat).getByLabel('Played by').selectOption('Random bot');
    await isAt(page, 'Over: won');
    await page.reload();
    await showsStandings(page, ['Rank 4', /Rank [23]/, /Rank [23]/, 'Won']);
  });

  test('it shows who was knocked out, and takes out a seat that resigns', async () => {
    const page = await openSealed('removing');
    await page.getByRole('radio', { name: 'Yes' }).check();
    await pane(page, 1).getByRole('button', { name: 'Resign' }).click();
    for (const seat of [3, 2, 0]) await tryMove(page, seat, bid(10 - seat));
    await showsStandings(page, ['Awaited', 'Resigned', 'Awaited', 'Knocked out']);
    await tryMove(page, 0, bid('much'));
    await sees(page, 'bid needs a valid "amount"');
  });

  test('the author fires timers, runs out clocks and takes moves back, and a save and a test replay it all', async () => {
    addTimed();
    const page = await open('Timed');
    await tryMove(page, 0, { move: 'step' });
    await press(page, 0, 'Undo');
    await tryMove(page, 0, { move: 'ring' });
    await fire(page).click();
    for (const seat of [1, 0, 1]) await press(page, seat, 'Run out the clock');
    await pane(page, 1).getByText('Missed 2 of 2').waitFor();
    await tryMove(page, 0, { move: 'pass' });
    await press(page, 1, 'Run out the clock');
    await isAt(page, 'Move 9 of 9 · Over: abandoned');
    await pane(page, 1).locator('.badge').getByText('Timed out').waitFor();
    expect(await pane(page, 0).getByRole('heading').textContent()).toBe('Seat 0');

    const missed = (seat) => `Seat ${seat} runs out of time\n↳ Default move draw\n↳ Default move pass`;
    expect(await movesIn(page)).toEqual([
      'The deal\n↳ Timer deal',
      'Seat 0 step',
      'Seat 0 takes a move back',
      'Seat 0 ring',
      'Timer closeWindow\n↳ Timer deal',
      ...[1, 0, 1].map(missed),
      'Seat 0 pass',
      'Seat 1 runs out of time\n↳ Out on time',
    ]);
    const { state, result } = (await matchIn(page, timed)).position;
    expect([state.scores, result]).toEqual([[0, 0], { winner: null, reason: 'abandoned' }]);
    expect(await stateOf(page)).toContain(`secrets: [${state.secrets.join(', ')}]`);

    await save(page, 'timed.ts', "hasDrawn ? 'pass' : 'draw'", "'pass'");
    await isAt(page, 'Move 9 of 9 · Over: abandoned');
    expect((await movesIn(page))[5]).toBe('Seat 1 runs out of time\n↳ Default move pass');
    await page.getByRole('slider').fill('3');
    await fire(page).waitFor();
    await board(page, 1).getByRole('timer').getByText('0:03').waitFor();
  });

  test('bots move out of turn, and timers fire by themselves only when bots play every seat', async () => {
    addTimed();
    const page = await open('Timed');
    await choose(page, 'Bots', 'Play at once');
    await pane(page, 1).getByLabel('Played by').selectOption('Easy bot');
    await tryMove(page, 0, { move: 'ring' });
    await press(page, 1, 'One move');
    await sees(page, 'It let the chance go.');
    await pane(page, 1).getByLabel('Played by').selectOption('Hard bot');
    await isAt(page, 'Move 2 of 2');
    await page.reload();
    await fire(page).waitFor();
    expect((await movesIn(page)).slice(1)).toEqual(['Seat 0 ring', 'Seat 1 grab']);

    await pane(page, 0).getByLabel('Played by').selectOption('Easy bot');
    await isAt(page, 'Over: won');
    expect(await stateOf(page)).toContain('scores: [0, 20]');
  });

  test('people and bots come and go at an open table, each with their own secrets, and a save and a test replay it', async () => {
    const page = await openStakes();
    const cardsSeenBy = async (seat) => {
      const events = pane(page, seat).getByRole('group', { name: 'events' });
      if (!(await events.isVisible())) await pane(page, seat).getByText('Events').click();
      return (await events.innerText()).match(/(?<=card"?: )\d+/g) ?? [];
    };
    await choose(page, 'Bots', 'Wait');
    const [bosCard] = await cardsSeenBy(1);
    await pane(page, 2).getByLabel('Coins').fill('101');
    await press(page, 2, 'Sit down');
    await sees(page, 'Bring at most 100 coins.');
    await pane(page, 2).getByLabel('Coins').fill('7');
    await press(page, 2, 'Sit down');
    await press(page, 1, 'Leave');
    await showsStandings(page, ['Awaited', 'Left']);
    await tryMove(page, 0, { move: 'stay' });
    await pane(page, 1).getByLabel('Who').selectOption('Easy bot');
    await press(page, 1, 'Sit down');
    await isAt(page, 'Move 4 of 4');
    expect([await cardsSeenBy(1), await cardsSeenBy(null)]).toEqual([[], []]);
    await choose(page, 'Watching as', 'Bo, who left');
    expect(await cardsSeenBy(null)).toEqual([bosCard]);

    await tryMove(page, 0, { move: 'stay' });
    await tryMove(page, 2, { move: 'stay' });
    await pane(page, 3).getByLabel('Who').selectOption('Bo, again');
    await press(page, 3, 'Sit down');
    await isAt(page, 'Move 7 of 7');
    const [botsCard, ...others] = await cardsSeenBy(1);
    expect([others, await cardsSeenBy(3)]).toEqual([[], [bosCard]]);
    expect(await stateOf(page)).toContain(botsCard);
    for (const [seat, how] of [
      [3, 'Resign'],
      [1, 'Remove'],
      [0, 'Time out'],
      [2, 'Leave'],
    ])
      await press(page, seat, how);
    await isAt(page, 'Move 11 of 11 · Over: closed');
    const moves = await movesIn(page);
    expect(moves[1]).toBe('Cy takes seat 2 {"coins": 7}');
    expect(moves.at(-1)).toMatch(
      /^Seat 2 gets up: left(\n↳ Seat \d is freed \{"score": \d+\}){3}\n↳ The table closes$/,
    );
    const { state, result } = (await matchIn(page, stakes)).position;
    expect(result.reason).toBe('closed');
    expect(await stateOf(page)).toContain(`coins: [${state.coins.join(', ')}]`);

    await page.getByRole('slider').fill('2');
    expect([await pane(page, 1).getByRole('heading').textContent(), await cardsSeenBy(1)]).toEqual([
      'Seat 1 Bo',
      [bosCard],
    ]);
    await save(page, 'stakes.ts', 'coins > state.most', 'coins < 8');
    await sees(page, 'Move 1 no longer fits. The rules refused Cy in seat 2.');
  });

  test('the deal gives each seat its options', async () => {
    const changes = {
      admit: undefined,
      vacant: undefined,
      start: (players, options, random, seats) => ({
        ...options,
        toAct: [],
        seats: seats.map(() => ({ card: null })),
        coins: seats.map(({ coins }) => coins),
      }),
    };
    const page = await openStakes(`{ admit: undefined, vacant: undefined, start: ${changes.start} }`);
    await page.getByText('Seat options').click();
    const coins = page.getByRole('group', { name: 'Seat 1', exact: true }).getByLabel('Coins');
    await coins.fill('0');
    await sees(page, 'seatOptions.1.coins is 0, where the contract wants >=1.');
    await coins.fill('33');
    await page.getByRole('group', { name: 'State' }).getByText('coins: [10, 33]').waitFor();
    expect((await matchIn(page, { ...stakes, ...changes })).position.state.coins).toEqual([10, 33]);
  });

  test('a mistake in a timer, a default move or a move out of turn is named with its line', async () => {
    addTimed();
    studio.edit('timed.ts', "hasDrawn ? 'pass' : 'draw'", "'grab'");
    studio.edit('timed.ts', 'facts: { grabbed: state.grabbed }', 'facts: {}');
    studio.edit('timed.ts', '&& { seconds },', '&& { seconds: seconds - 1 },');
    studio.edit('grabbers.ts', 'legalMoves[0]', 'ring()');
    const page = await open('Timed');
    await press(page, 0, 'Run out the clock');
    await names(page, 'timed.ts', 'defaultMove:', 'must give a legal move');
    await tryMove(page, 0, { move: 'ring' });
    await press(page, 1, 'One move');
    await names(page, 'grabbers.ts', 'outOfTurn:', 'which came from outOfTurn()');
    await fire(page).click();
    await names(page, 'timed.ts', 'onTimer(', 'facts.grabbed is missing');
    await page.getByLabel('Seconds').fill('0');
    await isAt(page, 'Move 0 of 0');
    await tryMove(page, 0, { move: 'ring' });
    await names(page, 'timed.ts', 'timers: ({', 'must give closeWindow as { seconds }');
    venue.expectComplaints(/Mistake|The (timers|defaultMove)\(\) of/);
  });

  test('a save replays the moves in place, and those that no longer fit come back when the rules are mended', async () => {
    const page = await open();
    await botMoves(page, 3);
    const before = await stateOf(page);
    await page.setViewportSize({ width: 1440, height: 500 });
    await page.evaluate(() => scrollTo(0, 300));
    await save(page, 'board.tsx', 'Follow suit if you can.', 'Follow suit!');
    await isAt(page, 'Move 3 of 3');
    await page.waitForFunction(() => scrollY === 300);

    const rule = 'const hands = state.hands.map((hand) => without';
    const stricter = `if (state.trick.length === 2) return refuse('One trick is enough.'); ${rule}`;
    await save(page, 'tricks.ts', rule, stricter);
    await isAt(page, 'Move 2 of 3');
    expect(await page.getByRole('main').getByRole('alert').innerText()).toMatch(
      /^Move 3 no longer fits.+playCard.+One trick is enough/s,
    );
    await save(page, 'tricks.ts', stricter, rule);
    await isAt(page, 'Move 3 of 3');
    expect(await stateOf(page)).toBe(before);
  });

  test('a build that fails is shown as text until it is mended', async () => {
    const page = await open();
    studio.edit('board.tsx', "import './board.css';", "import '<b>lost</b>';");
    await page.getByRole('dialog').getByText('Could not resolve "<b>lost</b>"').waitFor();
    await button(page, 'Use the last good build').click();
    await page.getByRole('alert').getByText('board.tsx:').waitFor();
    studio.edit('board.tsx', "import '<b>lost</b>';", '');
    await page.getByText('board.tsx:').waitFor({ state: 'detached' });
    await isAt(page, 'Move 0 of 0');
  });

  /** Waits for a note that has the place of `at` and these words, and holds that it needs no scrolling. */
  async function names(page, file, at, words) {
    const note = page
      .getByRole('alert')
      .filter({ hasText: words })
      .getByText(`${studio.placeOf(file, at)}: `);
    const { y, height } = await note.locator('..').boundingBox();
    expect([y >= 0, y + height <= page.viewportSize().height]).toEqual([true, true]);
  }

  test('a refusal, and whatever the rules throw, is said in sight with its file and line', async () => {
    studio.edit('tricks.ts', 'const deck =', "if (cards === 2) throw new Error('Planted in start'); const deck =");
    studio.edit('tricks.ts', 'const best =', "throw new Error('Planted in play'); const best =");
    studio.edit('tricks.ts', 'hands[viewer ?? -1] ?? []', 'hands[viewer].slice()');
    const page = await open();
    await page.setViewportSize({ width: 360, height: 640 });
    await names(page, 'tricks.ts', '.slice()', 'view() for a spectator threw TypeError');
    await button(page, 'Close').click();
    await tryMove(page, 1, { move: 'playCard', card: 1 });
    await sees(page, 'It is not your turn.');

    await botMoves(page, 1);
    await pane(page, 1).getByLabel('Played by').selectOption('Random bot');
    await names(page, 'tricks.ts', 'Planted in play', /failed on seat 1’s \{"move": "playCard".+Planted in play/);
    await isAt(page, 'Move 1 of 1');
    await page.getByLabel('Cards').fill('2');
    await names(page, 'tricks.ts', 'Planted in start', 'start() threw Error: Planted in start');
    await page.getByLabel('Cards').fill('99');
    await sees(page, 'options.cards is 99, where the contract wants <=13.');
    venue.expectComplaints(/Planted|reading 'slice'/);
  });

  test('what a function returns wrongly is said in sight, with the line of that function', async () => {
    studio.write(
      'faulty.ts',
      `import { accept } from 'parlour/engine';
      import { tricks as sound } from './tricks.ts';
      // The number of cards chooses the mistake.
      export const tricks = {
        ...sound,
        start: (players, options, random) => ({ ...sound.start(players, options, random), ...options }),
        view: (state, viewer) => ({
          ...sound.view(state, viewer),
          ...{ 1: { hands: state.hands }, 2: { held: ['two'] } }[state.cards],
        }),
        turn: ({ cards }) => (cards === 3 ? 7 : 0),
        play(state, { card }) {
          if (state.cards === 4) return accept({ state, facts: { cart: card } });
          if (state.cards === 6) return { state, facts: { card } };
          accept({ state, facts: { card } });
        },
      };`,
    );
    studio.edit('parlour.config.ts', './tricks.ts', './faulty.ts');
    const page = await open();
    await page.setViewportSize({ width: 360, height: 640 });
    for (const [cards, at, words] of [
      ['1', 'view:', 'view.hands is not in the contract'],
      ['2', 'view:', 'view.held.0 is "two", where the contract wants number'],
      ['3', 'turn:', 'names something that is not one of 2 seats'],
      ['4', 'play(', 'facts.card is missing'],
      ['6', 'play(', /returned \{"state".+It should return accept/],
      ['7', 'play(', 'returned nothing. It should return accept'],
    ]) {
      await page.getByLabel('Cards').fill(cards);
      if (at === 'play(') await pane(page, 0).getByRole('button', { name: 'One move' }).click();
      await names(page, 'faulty.ts', at, words);
    }
    venue.expectComplaints(/Mistake|The turn\(\) of/);
  });

  test("a bot's mistake is named, and so is one of the rules that its search runs into", async () => {
    studio.write(
      'bots.ts',
      `import { searchBots } from 'parlour/engine';
      import { tricks } from './tricks.ts';
      const imagine = ({ view }) => ({ hands: [view.hand, view.hand], trick: [], won: [0, 0], turn: 0 });
      export const bots = {
        ...searchBots(tricks, { imagine }),
        easy: ({ view }) => {
          return view.none.length;
        },
        medium: () => ({ move: 'playCard', card: 99 }),
      };`,
    );
    studio.edit('parlour.config.ts', 'export default', "import { bots } from './bots.ts'; export default");
    studio.edit('parlour.config.ts', 'rules: tricks,', 'rules: tricks, bots,');
    studio.edit('tricks.ts', 'return accept({ state: { ...state', 'return void accept({ state: { ...state');
    const page = await open();
    for (const [level, ...note] of [
      ['Easy bot', 'bots.ts', 'view.none', 'easy() threw TypeError'],
      ['Medium bot', 'bots.ts', 'medium:', 'which came from medium()'],
      ['Hard bot', 'tricks.ts', 'play(state', 'returned nothing'],
    ]) {
      await pane(page, 0).getByLabel('Played by').selectOption(level);
      await names(page, ...note);
    }
    venue.expectComplaints(/Mistake|reading 'length'/);
  });

  test('an endless loop is stopped and named, and the next save recovers', async () => {
    const page = await open();
    await botMoves(page, 2);
    await save(page, 'tricks.ts', 'const best =', `${ENDLESS} const best =`);
    await names(page, 'tricks.ts', ENDLESS, 'This loop ran for 10 seconds and did not end');
    await save(page, 'tricks.ts', ENDLESS, '');
    await isAt(page, 'Move 2 of 2');
    venue.expectComplaints(/This loop/);
  });

  test('axe finds nothing in light or dark, and it fits a phone', async () => {
    const page = await open();
    await botMoves(page, 1);
    for (const fold of await page.locator('details:not([open]) summary').elementHandles()) await fold.click();
    await tryMove(page, 0, { move: 'playCard', card: 1 });
    await cardsOf(page, 1);
    for (const frame of page.frames())
      await frame.evaluate(`${AXE}; axe.configure({ allowedOrigins: ['<unsafe_all_origins>'] })`);
    for (const [colorScheme, width] of [
      ['light', 1440],
      ['dark', 360],
    ]) {
      await page.setViewportSize({ width, height: 900 });
      await page.emulateMedia({ colorScheme });
      await board(page, 0).locator(`html[data-theme=${colorScheme}]`).waitFor();
      const { violations, passes } = await page.evaluate(() => window.axe.run());
      expect(violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target).join(', ')}`)).toEqual([]);
      expect(passes.map(({ id }) => id)).toContain('svg-img-alt');
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    }
  });
});
