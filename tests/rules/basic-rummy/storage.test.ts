import { encode } from '@msgpack/msgpack';
import { basicRummyBots } from '../../../lib/rules/basic-rummy/bots.ts';
import { basicRummy } from '../../../lib/rules/basic-rummy/index.ts';
import { botGame } from '../cardPlay.ts';

const { pack, unpack } = basicRummy.storage;

test('the stored form stays readable', () => {
  const stored = [
    100,
    [101, 7, 0],
    [2],
    4,
    1,
    [1],
    [2],
    [[], [3], []],
    [[5, 6, 7]],
    [3],
    [1],
    2,
    9,
    0,
    'play',
    8,
    true,
    [0, 'won'],
  ];
  expect(unpack(stored)).toEqual({
    ...{ target: 100, scores: [101, 7, 0], out: [2], deal: 4, starter: 1 },
    ...{ deck: [1], discard: [2], hands: [[], [3], []], melds: [[5, 6, 7]], pickedUp: [3], opened: [1] },
    ...{ turnovers: 2, idle: 9, turn: 0, phase: 'play', taken: 8, laid: true, result: { winner: 0, reason: 'won' } },
  });
});

test.each([
  [2, 130],
  [6, 200],
])('a long game of %i players never takes more than %i bytes', (players, limit) => {
  const positions = botGame(basicRummy, basicRummyBots, Array(players).fill('medium'), 1, { target: 500 });
  expect(positions.length).toBeGreaterThan(500);
  expect(Math.max(...positions.map(({ state }) => encode(pack(state)).length))).toBeLessThanOrEqual(limit);
});
