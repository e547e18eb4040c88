import * as v from 'valibot';
import {
  advance,
  canUndo,
  chooseMove,
  fireTimer,
  legalMovesOf,
  playDefaultMove,
  playMove,
  playMoveAs,
  randomBots,
  searchBots,
  seededRandom,
  sightOf,
  startMatch,
  timersOf,
  undoMove,
  unwrap,
  verifyRecord,
} from '../../lib/engine/index.ts';
import { firstPosition } from '../../lib/engine/position.ts';
import { recordOf } from '../../lib/engine/record.ts';
import { gamesWith } from '../support/games.ts';
import { timed, timedAs } from '../support/timed.ts';

const seed = '5eed'.repeat(16);
const next = (stepped) => unwrap(stepped).match;
const dealt = (rules = timed, options = {}) => next(fireTimer(startMatch(rules, { seed, options })));
const played = (match, ...moves) => moves.reduce((now, move) => next(playMove(now, { move })), match);

test('nobody moves while a timer of 0 seconds runs, and only a running timer fires', () => {
  const match = startMatch({ ...timed, awaiting: () => [0], legalMoves: () => [{ move: 'pass' }] }, { seed });
  expect(legalMovesOf(match)).toEqual([]);
  expect(playMove(match, { move: 'pass' }).reason).toBe('The timer deal has 0 seconds, so it fires first.');
  expect(fireTimer(match, 'closeWindow').reason).toBe('That timer is not running.');
  expect(fireTimer(next(fireTimer(match))).reason).toBe('No timer is running.');
});

test('timers are listed soonest first, keep the seconds that they started with, and stop with the game', () => {
  const timers = ({ phase, scores }) =>
    phase === 'deal'
      ? { deal: { seconds: 0 } }
      : { deal: { seconds: 9 - scores[0], key: 1 }, closeWindow: { seconds: 1.1 } };
  const match = played(dealt({ ...timed, timers }, { target: 2 }), 'step');
  expect(timersOf(match).map(({ name, ms }) => [name, ms])).toEqual([
    ['closeWindow', 1100],
    ['deal', 9000],
  ]);
  expect(timersOf(played(match, 'step'))).toEqual([]);
});

test('a default move is only for an awaited seat, and cannot be undone', () => {
  const match = dealt({ ...timed, defaultMove: () => ({ move: 'step' }) });
  expect(playDefaultMove(match, 1).ok).toBe(false);
  expect(canUndo(next(playDefaultMove(played(match, 'step'), 0)), 0)).toBe(false);
});

test('undo goes back 100 moves, and stops halfway to the limit of events', () => {
  let match = played(dealt(timed, { target: 1000 }), ...Array(103).fill('step'));
  const late = { ...match, position: { ...match.position, version: 10_000 } };
  while (canUndo(match, 0)) match = next(undoMove(match, 0));
  expect(match.position.state.scores).toEqual([3, 0]);
  expect(undoMove(late, 0).ok).toBe(false);
});

describe('a Record', () => {
  const life = (type, seat = null) => ({ type, seat });
  const timer = (name) => ({ type: 'timer', seat: null, name });
  const move = (seat, name, timedOut?) => ({ type: 'move', seat, move: { move: name }, ...(timedOut && { timedOut }) });

  function recorded() {
    const seats = ['ada', 'bo'].map((name) => ({ playerId: name, name, nonce: '' }));
    const setup = { id: 'id', rules: timed, options: { target: 20, seconds: 3 }, seed, seats };
    const entries = [life('join', 0), life('join', 1), life('start'), timer('deal'), move(0, 'step'), life('undo', 0)];
    entries.push(move(0, 'draw', true), move(0, 'ring'), timer('closeWindow'), timer('deal'), life('resign', 0));
    const steps = [];
    for (const entry of entries) {
      steps.push(unwrap(advance(setup, steps.at(-1)?.position ?? firstPosition(0), { ...entry, at: 0 })));
    }
    return JSON.parse(JSON.stringify(recordOf({ setup, position: steps.at(-1).position }, steps)));
  }

  test('verifies', () => expect(verifyRecord(recorded(), () => timed).verdict).toBe('verified'));

  test.each([
    ['a timer was not running', 5, { type: 'closeWindow', seat: null }, 'That timer is not running'],
    ['a timer has a seat', 9, { seat: 0 }, 'Its "seat" is 0'],
    ['a timer shows something else', 9, { grabbed: true }, 'Its "grabbed" is true'],
    ['a timer tells a seat something else', 4, { secretsFor: {} }, 'Its "secretsFor"'],
    ['a timer of 0 seconds is passed over', 10, { type: 'resign', seat: 0 }, 'The timer deal has 0 seconds'],
    ['the clock plays another move than the default', 5, { timedOut: true }, 'but the replay gives'],
    ["a seat takes back another's move", 6, { seat: 1 }, 'no move that can be taken back'],
    ['a move that drew chance is taken back', 8, { type: 'undo' }, 'no move that can be taken back'],
  ])('is false if %s', (_, event, changes, reason) => {
    const record = recorded();
    Object.assign(record.events[event - 1], changes);
    expect(verifyRecord(record, () => timed)).toEqual({
      verdict: 'mismatch',
      event,
      reason: expect.stringContaining(reason),
    });
  });

  test('is false if a bot takes a move back', () => {
    const record = recorded();
    record.seats[0] = { bot: 'easy', name: 'Easy bot' };
    expect(verifyRecord(record, () => timed)).toMatchObject({
      event: 6,
      reason: expect.stringContaining('A bot never'),
    });
  });
});

describe('bots', () => {
  const window = (options) => {
    const { setup, position } = played(dealt(timed, options), 'ring');
    return { setup, position: { ...position, state: { ...position.state, secrets: [2, 2] } } };
  };

  test('move out of turn only if they are told to', () => {
    expect([randomBots(timed).outOfTurn, searchBots(timed, { imagine: () => ({}) }).outOfTurn]).toEqual([
      undefined,
      undefined,
    ]);
    const { outOfTurn } = randomBots(timed, { outOfTurn: true });
    const random = seededRandom('bots');
    const choices = Array.from({ length: 20 }, () => outOfTurn(sightOf(window(), 1), random, 'easy')?.move ?? null);
    expect(new Set(choices)).toEqual(new Set(['grab', null]));
  });

  test.each([
    ['wins', timed, { move: 'grab' }],
    ['loses', { ...timed, result: (state) => timed.result({ ...state, scores: state.scores.toReversed() }) }, null],
  ])('that search weigh a move out of turn that %s against making none', (_, rules, best) => {
    const match = window({ target: 5 });
    const { outOfTurn } = searchBots(rules, { imagine: () => match.position.state, outOfTurn: true });
    expect(outOfTurn(sightOf(match, 1), seededRandom('bots'), 'hard')).toEqual(best);
    expect(playMoveAs(match, 1, { move: 'grab' }).ok).toBe(true);
  });

  test('that search see a win which only a timer brings', () => {
    const onTimer = (state, name, random) =>
      timed.onTimer(name === 'deal' ? state : { ...state, scores: state.scores.with(state.turn, 20) }, name, random);
    const rules = { ...timed, onTimer };
    const match = dealt(rules);
    const bots = searchBots(rules, { imagine: () => match.position.state });
    expect(chooseMove(bots, 'hard', sightOf(match))).toEqual({ move: 'ring' });
  });
});

describe('a config', () => {
  const { moves, timers } = timed.contract;
  const timedOut = { shows: { timedOut: v.boolean() } };

  test.each([
    ['has a timer named pass, which is taken', { contract: { timers: { pass: {} } } }],
    ['has a timer named timeout, which is taken', { contract: { timers: { timeout: {} } } }],
    ['has a timer deal with "seconds"', { contract: { timers: { deal: { seconds: 3 } } } }],
    ['has a timer deal that shows "turn"', { contract: { timers: { deal: { shows: { turn: v.number() } } } } }],
    ["at its contract's timers.deal.shows.card", { contract: { timers: { deal: { shows: { card: 1 } } } } }],
    ['needs all or none of these', { onTimer: undefined }],
    ['needs all or none of these', { contract: { timers: undefined } }],
    ['no move or timer of it may be named undo', { contract: { moves: { ...moves, undo: {} } } }],
    ['no event of it may show "timedOut"', { contract: { timers: { ...timers, deal: timedOut } } }],
    [
      "turnSeconds in its contract's defaults that no game can have (must be at least 5",
      { contract: { defaults: { turnSeconds: 2 } } },
    ],
    ["reveal in its contract's defaults, and not bank", { contract: { defaults: { bank: 60 } } }],
  ])('is refused if its game %s', (fault, changes) => {
    expect(() => gamesWith(timedAs('timed', changes))).toThrow(fault);
  });

  test('may use the names undo and timedOut in a game that has neither, and end a round with a timer', () => {
    const contract = { moves: { undo: timedOut }, endsRound: 'grabbed' };
    expect(gamesWith(timedAs('timed', { contract, defaultMove: undefined })).moveNames()).toContain('undo');
  });
});
