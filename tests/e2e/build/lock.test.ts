import { existsSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import * as v from 'valibot';
import { updateLock } from '../../../lib/build/lock/lock.ts';
import { readSteps, writeSteps } from '../../../lib/build/lock/steps.ts';
import { loadProject } from '../../../lib/build/project.ts';
import { versionsOf } from '../../../lib/engine/catalogue.ts';
import { accept, randomBots, refuse, shuffle, wholeNumber } from '../../../lib/engine/index.ts';
import { defineConfig } from '../../../lib/index.ts';
import { pig } from '../../../lib/rules/pig/rules.ts';
import { stakes, stakesAs } from '../../support/stakes.ts';
import { timed, timedAs } from '../../support/timed.ts';

const folder = realpathSync(mkdtempSync(join(tmpdir(), 'parlour-lock-')));
const LOCK = join(folder, 'parlour.lock');
const read = () => readFileSync(LOCK, 'utf8');
afterAll(() => rmSync(folder, { recursive: true }));

const RUN = { takes: { lane: wholeNumber(0, 1), pace: wholeNumber(1, 2) }, shows: { gain: wholeNumber() } };
const REST = { takes: {}, shows: {} };
const RUNS = [0, 1].flatMap((lane) => [1, 2].map((pace) => ({ move: 'run', lane, pace })));

/** A race to 12, which nobody wins if there are five rests in a row. */
function race({ goal = 12, patience = 5, boost = 2, lanes = [1, 2], contract = {}, ...members } = {}) {
  const next = (state, seat) => state.racing.find((each) => each > seat) ?? state.racing[0];
  return {
    contract: {
      id: 'race',
      name: 'Race',
      players: { min: 2, max: 4 },
      options: { wind: v.optional(v.boolean(), false) },
      moves: { run: RUN, rest: REST },
      view: {},
      ...contract,
    },
    version: 1,
    start(players, { wind }, random) {
      const racing = [...Array(players).keys()];
      return { lanes: shuffle(lanes, random), racing, at: racing.map(() => 0), turn: 0, rests: 0, wind };
    },
    turn: ({ turn }) => turn,
    legalMoves: () => [...RUNS, { move: 'rest' }],
    play(state, { move, lane, pace }, random) {
      const turn = next(state, state.turn);
      if (move !== 'run') return accept({ state: { ...state, turn, rests: state.rests + 1 }, facts: {} });
      const gain = state.lanes[lane] + random.below(pace + 1) + (state.wind ? boost : 0);
      const at = state.at.with(state.turn, state.at[state.turn] + gain);
      return accept({ state: { ...state, at, turn, rests: 0 }, facts: { gain } });
    },
    result({ at, rests }) {
      if (rests >= patience) return { winner: null, reason: 'stalemate' };
      return Math.max(...at) >= goal ? { winner: at.indexOf(Math.max(...at)), reason: 'won' } : null;
    },
    remove(state, seat) {
      const left = { ...state, racing: state.racing.filter((each) => each !== seat) };
      return { ...left, turn: state.turn === seat ? next(left, seat) : state.turn };
    },
    view: () => ({}),
    ...members,
  };
}

const first = race();
const startingWith = (change) => race({ start: (...given) => change(first.start(...given), ...given) });
const botsThat = (choose) => ({ rules: 'race', easy: choose, medium: choose, hard: choose });

function lock(listed, forgotten?, file = 'parlour.config.ts') {
  const config = defineConfig({ games: [listed].flat() });
  const games = config.games.map((game) => ({
    id: game.id,
    versions: versionsOf(game).map(({ rules }) => ({ version: rules.version, isBuiltIn: rules === pig })),
  }));
  return updateLock({ file: join(folder, file), config, games }, folder, forgotten);
}

let original;
beforeAll(() => {
  lock(first);
  original = read();
});
beforeEach(() => writeFileSync(LOCK, original));

test.each([
  ['a constant', race({ lanes: [1, 3] })],
  ['a constant that only an option reaches', race({ boost: 3 })],
  ['the deal', race({ lanes: [2, 1] })],
  ['a draw that nothing uses', startingWith((state, _, __, random) => (random.below(2), state))],
  ['an earlier ending', race({ goal: 11 })],
  ['a later ending', race({ goal: 13 })],
  ['an ending that takes stubborn players', race({ patience: 6 })],
  ['the winner', race({ result: (state) => first.result(state) && { winner: 0, reason: 'won' } })],
  ['the order of the moves', race({ contract: { moves: { rest: REST, run: RUN } } })],
  [
    'the order of the arguments',
    race({ contract: { moves: { run: { ...RUN, takes: { pace: v.number(), lane: v.number() } }, rest: REST } } }),
  ],
  ['a field of the state', startingWith((state) => ({ ...state, laps: 0 }))],
  ['the stored form', race({ storage: { pack: (state) => [state], unpack: ([state]) => state } })],
  ['how it is read back', race({ storage: { pack: (state) => state, unpack: (state) => ({ ...state, rests: 0 }) } })],
  ['an event', race({ play: (...given) => accept({ ...first.play(...given).value, facts: {} }) })],
  [
    'a move that is now refused',
    race({ play: (state, move, random) => (move.pace === 2 ? refuse('No.') : first.play(state, move, random)) }),
  ],
  ['a table of three', startingWith((state, players) => ({ ...state, turn: players === 3 ? 1 : 0 }))],
  ['the scores', race({ scores: ({ at }) => at.map((place) => place * 2) })],
  ['the sizes of table', race({ contract: { players: { min: 3, max: 4 } } })],
  [
    'what leaving does',
    race({ remove: (state, seat) => ({ ...first.remove(state, seat), at: state.at.with(seat, -1) }) }),
  ],
  [
    'what running out of time does',
    race({
      remove: (state, seat, _, why) => ({ ...first.remove(state, seat), ...(why === 'timeout' && { rests: 4 }) }),
    }),
  ],
  ['the options that it takes', race({ contract: { options: {} } })],
])('a change to %s is refused, and the lock is left as it was', (_, rules) => {
  expect(() => lock(rules)).toThrow(/^race@1 has changed: .* npx parlour lock --forget race@1$/);
  expect(read()).toBe(original);
});

test.each([
  ['the view', race({ view: ({ at }) => ({ at }) })],
  ['the name', race({ contract: { name: 'Sprint' } })],
  [
    'a refusal',
    race({ play: (state, move, random) => (move.pace > 2 ? refuse('No.') : first.play(state, move, random)) }),
  ],
  ['the order of the legal moves', race({ legalMoves: () => first.legalMoves().toReversed() })],
  ["the order of the state's fields", startingWith(({ wind, ...rest }) => ({ wind, ...rest }))],
  ["an option's default", race({ contract: { options: { wind: v.optional(v.boolean(), true) } } })],
  ['the bots', { rules: first, bots: botsThat(() => RUNS[3]) }],
])('a change to %s passes, and writes nothing', (_, entry) => {
  const fromWindows = `\ufeff${original.replaceAll('\n', '\r\n')}`;
  writeFileSync(LOCK, fromWindows);
  expect(lock(entry)).toEqual([]);
  expect(read()).toBe(fromWindows);
});

test('a move that is added at the end passes, and is held from then on', () => {
  const withJump = (by) =>
    race({
      contract: { moves: { run: RUN, rest: REST, jump: REST } },
      legalMoves: () => [{ move: 'jump' }, ...first.legalMoves()],
      play: (state, move, random) => first.play(state, move.move === 'jump' ? RUNS[by] : move, random),
    });
  expect(lock(withJump(0))[0]).toBe('Locked race@1.');
  expect(() => lock(withJump(2))).toThrow('race@1 has changed');
});

test('a new option passes only if games that were stored without it stay as they were', () => {
  const contract = { options: { ...first.contract.options, lead: v.optional(wholeNumber(0, 3), 0) } };
  const withLead = (leadOf) =>
    race({
      contract,
      start(players, options, random) {
        const state = first.start(players, options, random);
        return { ...state, at: state.at.with(0, leadOf(options)) };
      },
    });
  expect(() => lock(withLead(({ lead }) => lead))).toThrow('race@1 has changed');
  expect(lock(withLead(({ lead = 0 }) => lead))[0]).toBe('Locked race@1.');
  expect(() => lock(withLead(({ lead = 0 }) => lead * 2))).toThrow('race@1 has changed');
});

test('a move that becomes undoable passes, keeps the old games, and is held from then on', () => {
  const resting = (undoable) => race({ contract: { moves: { run: RUN, rest: { ...REST, undoable } } } });
  expect(lock(resting(true))[0]).toBe('Locked race@1.');
  const gamesIn = (text) => JSON.parse(text).versions['race@1'].games;
  expect(gamesIn(read()).slice(0, gamesIn(original).length)).toEqual(gamesIn(original));
  expect(() => lock(resting(false))).toThrow('race@1 has changed: its move rest must stay undoable');
});

describe('in rules that own time', () => {
  const { moves, timers } = timed.contract;
  const lockTimed = (changes, bots) => lock(timedAs('timed', changes, bots));
  const planning = (alter) => ({ timers: (state) => ({ ...timed.timers(state), ...alter(state) }) });
  const firing = (timer, changes) => ({
    onTimer: (state, name, random) => ({
      ...timed.onTimer(state, name, random),
      ...(name === timer && changes(state)),
    }),
  });
  const stepping = (state, move, random, seat) => {
    const played = timed.play(state, move, random, seat);
    return move.move === 'step' ? accept({ ...played.value, newTurn: true }) : played;
  };

  let locked;
  beforeAll(() => {
    rmSync(LOCK);
    lockTimed();
    locked = read();
  });
  beforeEach(() => writeFileSync(LOCK, locked));

  // prettier-ignore
  test.each([
    ["a timer's name", 'it must keep its timer closeWindow', {
      contract: { timers: { deal: timers.deal, shut: timers.closeWindow } },
      ...planning((state) => ({ closeWindow: null, shut: timed.timers(state).closeWindow })),
    }],
    ["a timer's state", 'changed', firing('closeWindow', (state) => ({ state: { ...state, phase: 'deal' } }))],
    ["a timer's facts", 'another state, event or result', firing('closeWindow', () => ({ facts: { grabbed: false } }))],
    ["a timer's secrets", 'another state, event or result', firing('deal', () => ({ secretsFor: {} }))],
    ['when a timer runs', 'another state, event or result', planning(({ phase }) => ({ closeWindow: phase !== 'deal' && { seconds: 3 } }))],
    ['a timer, so that it has 0 seconds', 'changed', planning(({ phase }) => ({ closeWindow: phase === 'window' && { seconds: 0 } }))],
    ['`undoable`', 'its move step must stay undoable', { contract: { moves: { ...moves, step: {} } } }],
    ['the default move', 'changed', { defaultMove: () => ({ move: 'ring' }) }],
    ['the default move, so that there is none', 'There is no default move', { defaultMove: undefined }],
    ['a move, so that it is final', 'no move that can be taken back', { play: stepping }],
  ])('a change to %s is refused', (_, complaint, changes) => {
    expect(() => lockTimed(changes)).toThrow(new RegExp(`^timed@1 has.*${complaint}`));
  });

  test.each([
    ['the order of the timers', { contract: { timers: { closeWindow: timers.closeWindow, deal: timers.deal } } }],
    ["a timer's length", planning(({ phase }) => ({ closeWindow: phase === 'window' && { seconds: 9 } }))],
  ])('a change to %s passes, and writes nothing', (_, changes) => expect(lockTimed(changes)).toEqual([]));

  test('a default move may be added, and is held from then on', () => {
    rmSync(LOCK);
    lockTimed({ defaultMove: undefined });
    expect(lockTimed()[0]).toBe('Locked timed@1.');
    expect(() => lockTimed({ defaultMove: () => ({ move: 'ring' }) })).toThrow('timed@1 has changed');
  });

  test('bots are asked out of turn too', () => {
    expect(() => lockTimed({}, { outOfTurn: () => ({ move: 'pass' }) })).toThrow(
      /^The bots cannot play timed@1: .* outOfTurn fails/,
    );
  });
});

describe('at an open table', () => {
  const lockStakes = (changes) => lock(stakesAs('stakes', changes));
  const bringing = (seatOptions) => ({ contract: { seatOptions: { ...stakes.contract.seatOptions, ...seatOptions } } });
  const admitting = (alter) => ({ admit: (state, seat, brought) => stakes.admit(state, seat, alter(brought)) });
  const fining = (reason) => ({
    remove: (state, seat, _, why) =>
      stakes.remove(why === reason ? { ...state, coins: state.coins.with(seat, 0) } : state, seat),
  });

  let locked;
  beforeAll(() => {
    rmSync(LOCK);
    lockStakes();
    locked = read();
  });
  beforeEach(() => writeFileSync(LOCK, locked));

  // prettier-ignore
  test.each([
    ['what `admit` gives', '', admitting(({ coins }) => ({ coins: Math.max(coins, 2) }))],
    ['whom `admit` takes', 'Bring at most', admitting(({ coins }) => ({ coins: coins === 100 ? 101 : coins }))],
    ['`vacant`', '', { vacant: ({ seats }) => [...seats.keys()].filter((seat) => !seats[seat] || seats[seat].isLeaving) }],
    ...['resigned', 'timeout', 'left', 'removed'].map((why) => [`\`remove\` for '${why}'`, '', fining(why)]),
    ["a seat option's default", 'seat option coins, with the default 10', bringing({ coins: v.optional(wholeNumber(1), 11) })],
    ["a seat option's range", 'cannot be replayed', bringing({ coins: v.optional(wholeNumber(2), 10) })],
  ])('a change to %s is refused', (_, complaint, changes) => {
    expect(() => lockStakes(changes)).toThrow(new RegExp(`^stakes@1 has changed: .*${complaint}`));
  });

  test('the same rules pass, and write nothing', () => expect(lockStakes()).toEqual([]));

  test('a seat option may be added, and is held from then on', () => {
    const withTip = (worth) => ({
      ...bringing({ tip: v.optional(v.boolean(), false) }),
      ...admitting(({ coins, tip }) => ({ coins: coins + (tip ? worth : 0) })),
    });
    expect(lockStakes(withTip(1))[0]).toBe('Locked stakes@1.');
    expect(() => lockStakes(withTip(2))).toThrow('stakes@1 has changed');
  });

  test('rules that admit nobody are not locked', () => {
    rmSync(LOCK);
    expect(() => lockStakes({ admit: () => refuse('Members only.') })).toThrow(/cannot be locked: .*Members only/);
  });
});

test('what `start` and `teams` make of seat options is held', () => {
  const contract = { seatOptions: { lead: v.optional(wholeNumber(0, 3), 0) } };
  const withLeads = (worth, teams = (_, __, seats) => seats.map(({ lead }, seat) => seat + 4 * lead)) =>
    race({
      contract,
      teams,
      start: (players, options, random, seats) => ({
        ...first.start(players, options, random),
        at: seats.map(({ lead }) => lead * worth),
      }),
    });
  rmSync(LOCK);
  lock(withLeads(1));
  expect(lock(withLeads(1))).toEqual([]);
  expect(() => lock(withLeads(2))).toThrow('race@1 has changed');
  expect(() => lock(withLeads(1, (_, __, seats) => [...seats.keys()]))).toThrow('race@1 has changed');
});

test('a new version is added, and the old one may go only once it is forgotten', () => {
  const second = race({ version: 2, goal: 20 });
  expect(() => lock(second)).toThrow(/^race@1 has left the config\. .* --forget race@1$/);
  expect(lock({ rules: second, earlier: [first] })[0]).toBe('Locked race@2.');
  expect(() => lock({ rules: second, earlier: [race({ goal: 20 })] }, ['race@2'])).toThrow('race@1 has changed');
  expect(() => lock(second, ['race'])).toThrow('has no race. It has race@1, race@2.');
  expect(lock(second, ['race@1'])[0]).toBe('Forgot race@1.');
  expect(lock(second)).toEqual([]);
});

test('bots are played against each version that they serve', () => {
  const rules = race({ version: 2, view: () => ({ best: { lane: 1 } }) });
  const bots = botsThat(({ view }) => ({ move: 'run', lane: view.best.lane, pace: 2 }));
  expect(() => lock({ rules, bots, earlier: [first] })).toThrow(
    /^The bots cannot play race@1: .* easy bot fails.*`earlier`/,
  );
  const rash = { ...bots, hard: () => ({ move: 'fly' }) };
  const earlier = [{ rules: first, bots: randomBots(first) }];
  expect(() => lock({ rules, bots: rash, earlier })).toThrow(/^The bots cannot play race@2: .* hard bot fails[^`]*$/);
  expect(lock({ rules, bots, earlier })[0]).toBe('Locked race@2.');
});

test("a built-in game is held to Parlour's own lock, and may not be dropped or changed either", () => {
  lock([first, 'pig']);
  expect(JSON.parse(read()).versions['pig@1']).toBe('built in');
  expect(() => lock(first)).toThrow('pig@1 has left the config');
  expect(() => lock([first, { rules: { ...pig, result: () => null }, bots: randomBots(pig) }])).toThrow(
    'pig@1 has changed',
  );
});

test('the same rules give the same lock, and each config has its own', () => {
  lock(first, [], 'staging.config.ts');
  expect(readFileSync(join(folder, 'staging.lock'), 'utf8')).toBe(original);
});

test.each([
  ['throw', race({ start: () => JSON.parse('{') }), /no game of it can be played .*JSON/],
  ['have chance of their own', startingWith((state) => ({ ...state, luck: Math.random() })), /differs each time/],
])('rules that %s are not locked', (_, rules, message) => {
  rmSync(LOCK);
  expect(() => lock(rules)).toThrow(message);
  expect(existsSync(LOCK)).toBe(false);
});

test.each(['', '<<<<<<< HEAD\n{}', '{ "format": 2, "versions": {} }'])('the lock %j is not written over', (text) => {
  writeFileSync(LOCK, text);
  expect(() => lock(first)).toThrow(/parlour\.lock is damaged, has a merge conflict, or is from a newer Parlour/);
  expect(read()).toBe(text);
});

test('any arguments come back from the lock as they went in', () => {
  const moves = { say: ['a', 'b', 'c'] };
  const given = [{ a: 'and/or "so"\n on', c: [{ 'x y': '\\' }] }, { b: null, c: 0 }, {}];
  const entries = given.map((each) => ({ type: 'move', seat: 1, at: 0, move: { move: 'say', ...each } }));
  expect(readSteps(writeSteps(entries, moves), moves)).toEqual(entries);
});

test.each(['.', 'docs/examples/ferry', 'docs/examples/table', 'docs/examples/club'])(
  'the lock in %s holds its games',
  async (place) => {
    const file = resolve(place, 'parlour.config.ts');
    expect(updateLock(await loadProject(file), dirname(file))).toEqual([]);
  },
);
