import { encode } from '@msgpack/msgpack';
import { playMove, startMatch } from '../../../lib/engine/match.ts';
import { unwrap } from '../../../lib/engine/outcome.ts';
import { pig } from '../../../lib/rules/pig/index.ts';

const seed = Buffer.from(Array.from({ length: 32 }, (_, byte) => byte)).toString('hex');
const table = (changes = {}, players = 2) => ({ ...startMatch(pig, { seed, players }).position.state, ...changes });
const roll = (state, ...faces) => unwrap(pig.play(state, { move: 'roll' }, { below: () => faces.shift() - 1 }));
const hold = (state) => unwrap(pig.play(state, { move: 'hold' }, null));

describe('with one die', () => {
  test('a face from 2 up is added to the turn total, and the turn goes on', () => {
    const { state, facts } = roll(table({ scores: [10, 3], turnTotal: 4 }), 5);
    expect(facts).toEqual({ dice: [5], bust: false, turnTotal: 9, scoreTotal: 10 });
    expect(pig.turn(state)).toBe(0);
    expect(pig.view(state, null, [])).toStrictEqual({
      players: [
        { scoreTotal: 10, turnTotal: 9 },
        { scoreTotal: 3, turnTotal: 0 },
      ],
      lastRoll: [5],
    });
  });

  test('a 1 loses the turn total and the turn, but not the score', () => {
    const { state, facts } = roll(table({ scores: [10, 3], turnTotal: 14 }), 1);
    expect(facts).toEqual({ dice: [1], bust: true, turnTotal: 0, scoreTotal: 10 });
    expect(state).toMatchObject({ scores: [10, 3], turn: 1, turnTotal: 0 });
  });

  test.each([14, 0])('holding banks %i and passes the turn', (turnTotal) => {
    const { state, facts } = hold(table({ scores: [10, 3], turn: 1, turnTotal }));
    expect(facts).toEqual({ banked: turnTotal, scoreTotal: 3 + turnTotal });
    expect(state).toMatchObject({ scores: [10, 3 + turnTotal], turn: 0, turnTotal: 0 });
  });

  test('the dice come from the fair stream', () => {
    let match = startMatch(pig, { seed, id: '7G2K9QXM4TRB', nonces: ['north', ''] });
    const dice = Array.from({ length: 12 }, () => {
      match = unwrap(playMove(match, { move: 'roll' })).match;
      return match.position.state.lastRoll[0];
    });
    expect(dice).toEqual([2, 6, 4, 2, 2, 4, 4, 1, 6, 5, 4, 3]);
  });
});

describe('with two dice', () => {
  test.each([
    { dice: [3, 4], bust: false, turnTotal: 15, scoreTotal: 30 },
    { dice: [6, 6], bust: false, turnTotal: 20, scoreTotal: 30 },
    { dice: [1, 6], bust: true, turnTotal: 0, scoreTotal: 30 },
    { dice: [6, 1], bust: true, turnTotal: 0, scoreTotal: 30 },
    { dice: [1, 1], bust: true, turnTotal: 0, scoreTotal: 0 },
  ])('$dice leaves $turnTotal at stake and $scoreTotal banked', (expected) => {
    const { state, facts } = roll(table({ dice: 2, scores: [30, 9], turnTotal: 8 }), ...expected.dice);
    expect(facts).toEqual(expected);
    expect(pig.scores(state)).toEqual([expected.scoreTotal, 9]);
    expect(pig.turn(state)).toBe(expected.bust ? 1 : 0);
  });

  test('a die that would reach the target does not count beside a 1', () => {
    expect(pig.result(roll(table({ dice: 2, scores: [99, 0] }), 6, 1).state)).toBeNull();
  });
});

describe.each([10, 100, 1000])('with a target of %i', (target) => {
  const nearly = table({ target, scores: [0, 0, target - 8], turn: 2, turnTotal: 4 }, 3);

  test('the roll that reaches it wins at once and is banked', () => {
    const { state, facts } = roll(nearly, 4);
    expect(pig.result(state)).toEqual({ winner: 2, reason: 'won' });
    expect(facts).toEqual({ dice: [4], bust: false, turnTotal: 0, scoreTotal: target });
    expect(pig.scores(state)).toEqual([0, 0, target]);
  });

  test('one point short is no win', () => {
    expect(pig.result(roll(nearly, 3).state)).toBeNull();
  });
});

describe('at a larger table', () => {
  test('the turn goes up the seats and round, past those that are out', () => {
    let state = [0, 3, 4].reduce((before, seat) => pig.remove(before, seat), table({}, 6));
    const turns = Array.from({ length: 4 }, () => pig.turn((state = hold(state).state)));
    expect(turns).toEqual([2, 5, 1, 2]);
  });

  test('a turn total leaves with its own player only', () => {
    const state = table({ turn: 1, turnTotal: 12 }, 3);
    expect(pig.remove(state, 1)).toMatchObject({ turn: 2, turnTotal: 0, scores: [0, 0, 0] });
    expect(pig.remove(state, 2)).toMatchObject({ turn: 1, turnTotal: 12 });
  });

  test('the largest state packs into 120 bytes', () => {
    const out = [2, 3, 4, 5, 6, 7, 8, 9];
    const state = table({ target: 1000, scores: Array(10).fill(600), out, turnTotal: 300, lastRoll: [6, 6] }, 10);
    expect(encode(state).length).toBeLessThanOrEqual(120);
  });
});

test('a game is for two, to 100, with one die, unless it is told otherwise', () => {
  expect(startMatch(pig, { seed }).position.state).toMatchObject({ scores: [0, 0], target: 100, dice: 1, turn: 0 });
  const { state } = startMatch(pig, { seed, players: 10, options: { target: 10, dice: 2 } }).position;
  expect(state).toMatchObject({ scores: Array(10).fill(0), target: 10, dice: 2 });
});

test.each([
  [{ players: 1 }, '2 to 10 players'],
  [{ players: 11 }, '2 to 10 players'],
  [{ options: { target: 9 } }, '>=10'],
  [{ options: { target: 1001 } }, '<=1000'],
  [{ options: { dice: 3 } }, '<=2'],
])('%j is refused', (settings, reason) => {
  expect(() => startMatch(pig, { seed, ...settings })).toThrow(reason);
});
