import assert from 'node:assert';
import { belowFromBytes } from '../../../lib/engine/random.ts';
import { diceRoll, Player, winCheck } from '../../../lib/rules/pig/index.ts';

const playerWith = (scoreTotal, turnTotal) => Object.assign(Player(), { scoreTotal, turnTotal });

describe('diceRoll', () => {
  afterEach(() => jest.restoreAllMocks());

  test('needs no argument, and shows the six faces and nothing else', () => {
    expect(new Set(Array.from({ length: 1000 }, () => diceRoll()))).toEqual(new Set([1, 2, 3, 4, 5, 6]));
  });

  test("gives each face equally often over all of the system's bytes", () => {
    let byte = 0;
    jest.spyOn(crypto, 'getRandomValues').mockImplementation((bytes) => bytes.fill(byte++ % 256));
    // Twice round, so that the four bytes that would favour low faces are met on the way.
    const rolls = Array.from({ length: 504 }, () => diceRoll());
    expect([1, 2, 3, 4, 5, 6].map((face) => rolls.filter((roll) => roll === face).length)).toEqual(Array(6).fill(84));
  });

  test('reads the stream that it is handed', () => {
    const bytes = [0, 5, 252, 255, 8];
    const random = { below: (n) => belowFromBytes(n, () => bytes.shift()) };
    expect([diceRoll(random), diceRoll(random), diceRoll(random)]).toEqual([1, 6, 3]);
  });
});

describe.each([
  ['Player()', () => Player()],
  ['new Player()', () => new Player()],
])('%s', (_, create) => {
  test('starts with two totals of zero and no other field', () => {
    expect(create()).toEqual({ turnTotal: 0, scoreTotal: 0 });
    assert.deepEqual(create(), { turnTotal: 0, scoreTotal: 0 });
    expect(Reflect.ownKeys(create())).toEqual(['turnTotal', 'scoreTotal']);
    expect(create()).toBeInstanceOf(Player);
  });

  test('puts a 5 at stake, banks it on a hold, and keeps it through a later 1', () => {
    const player = create();
    expect(player.roll(5)).toEqual({ turnTotal: 5, scoreTotal: 0 });
    expect(player.hold()).toEqual({ turnTotal: 0, scoreTotal: 5 });
    expect(player.roll(1)).toEqual({ turnTotal: 0, scoreTotal: 5 });
  });

  test('loses all that is at stake to a 1', () => {
    expect(create().roll(6).hold().roll(4).roll(3).roll(1)).toEqual({ turnTotal: 0, scoreTotal: 6 });
  });

  test('changes itself and no other player', () => {
    const [player, other] = [create(), create()];
    expect(player.roll(2)).toBe(player);
    expect(player.hold()).toBe(player);
    expect(other).toEqual({ turnTotal: 0, scoreTotal: 0 });
  });
});

test('a player who is given no roll throws a die', () => {
  expect(new Set(Array.from({ length: 1000 }, () => Player().roll().turnTotal))).toEqual(new Set([0, 2, 3, 4, 5, 6]));
});

test.each([0, -3, 2.5, NaN, '5', null])('a roll of %p is an error that changes nothing', (pips) => {
  const player = playerWith(7, 3);
  expect(() => player.roll(pips)).toThrow('A roll is a whole number from 1 up');
  expect(player).toEqual({ turnTotal: 3, scoreTotal: 7 });
});

describe('winCheck', () => {
  test('names whichever player has 100 in both totals together', () => {
    const [winner, loser] = [playerWith(95, 5), playerWith(99, 0)];
    expect(winCheck(winner, loser)).toBe(winner);
    expect(winCheck(loser, winner)).toBe(winner);
  });

  test('is false while both are short', () => {
    expect(winCheck(playerWith(90, 9), playerWith(0, 99))).toBe(false);
  });

  test('takes another target, and plain objects', () => {
    const leader = { scoreTotal: 20, turnTotal: 12 };
    expect(winCheck({ scoreTotal: 0, turnTotal: 0 }, leader, 30)).toBe(leader);
    expect(winCheck(playerWith(100, 0), leader, 101)).toBe(false);
  });
});
