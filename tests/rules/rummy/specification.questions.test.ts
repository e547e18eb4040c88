// The 31 examples of the specification that ask something about a game.
import * as rummy from '../../../lib/rules/rummy/index.ts';
import { game, holding, HOST } from './examples.ts';

const TWO_CARDS = [
  [3, 4, 5],
  [6, 7, 8],
];
const ACES = [
  [1, 2, 2],
  [1, 1, 4],
  [1, 3, 9],
];

describe('getMoves', () => {
  const ready = holding([...ACES, [3, 1, 4]], {
    drop_pile: [
      [3, 2, 2],
      [3, 3, 8],
      [3, 4, 6],
    ],
  });
  const unready = game({ ...ready, hands: [ACES.slice(1), []] });

  test.each(['draw', 'take_top', 'take_all'])('offers %s before the draw', (button) => {
    expect(rummy.getMoves(game(), HOST, true)[button]).toBe('');
  });
  test.each(['attach_one', 'drop_set', 'discard'])('withholds %s before the draw', (button) => {
    expect(rummy.getMoves(ready, HOST, true)[button]).toBe('disabled');
  });
  test.each(['draw', 'take_top', 'take_all'])('withholds %s after the draw', (button) => {
    expect(rummy.getMoves(game(), HOST, false)[button]).toBe('disabled');
  });
  test('offers discard after the draw', () => expect(rummy.getMoves(game(), HOST, false).discard).toBe(''));
  test.each(['attach_one', 'drop_set'])('offers %s to a hand with the cards for it', (button) => {
    expect(rummy.getMoves(ready, HOST, false)[button]).toBe('');
  });
  test.each(['attach_one', 'drop_set'])('withholds %s from a hand without them', (button) => {
    expect(rummy.getMoves(unready, HOST, false)[button]).toBe('disabled');
  });
});

describe('filterGameStateForUser', () => {
  const seen = (changes = {}) => rummy.filterGameStateForUser(game(changes), HOST);
  const mine = [
    [1, 1, 1],
    [2, 3, 4],
  ];

  test('gives the own hand in full', () => expect(seen({ hands: [mine, TWO_CARDS] }).hand).toEqual(mine));
  test('gives the other hand as a count', () => expect(seen({ hands: [[mine[0]], TWO_CARDS] }).opponent_hand).toBe(2));
  test('gives [] for no discards', () => expect(seen().discard).toEqual([]));
  test('gives only the top discard', () => expect(seen({ discard: mine }).discard).toEqual([2, 3, 4]));
  test('does not list the deck', () => expect(Array.isArray(seen().deck)).toBe(false));
  test('counts the deck', () => expect(seen().deck).toBe(52));
  test('groups the table by rank', () => {
    const drop_pile = [
      [1, 1, 1],
      [2, 3, 4],
      [1, 2, 6],
      [1, 3, 4],
      [2, 2, 6],
      [2, 1, 4],
    ];
    expect(seen({ drop_pile }).drop_pile).toEqual([
      [
        [1, 1, 1],
        [1, 2, 6],
        [1, 3, 4],
      ],
      [
        [2, 3, 4],
        [2, 2, 6],
        [2, 1, 4],
      ],
    ]);
  });
});

describe('isSetValid', () => {
  test('accepts three of the rank among others', () => {
    expect(
      rummy.isSetValid(
        [
          [5, 2, 3],
          [5, 1, 6],
          [5, 3, 4],
          [9, 4, 0],
        ],
        5,
      ),
    ).toBe(true);
  });
  test('rejects two of the rank', () => {
    expect(
      rummy.isSetValid(
        [
          [5, 2, 3],
          [5, 1, 6],
          [9, 3, 4],
          [9, 4, 0],
        ],
        5,
      ),
    ).toBe(false);
  });
});

describe('check3OfAKind', () => {
  test('finds three of a rank', () => expect(rummy.check3OfAKind(ACES)).toBe(true));
  test('finds four of a rank', () => expect(rummy.check3OfAKind([...ACES, [1, 4, 6]])).toBe(true));
  test('finds nothing in two pairs', () => {
    expect(
      rummy.check3OfAKind([
        [1, 2, 2],
        [1, 1, 4],
        [2, 3, 9],
        [2, 4, 6],
      ]),
    ).toBe(false);
  });
});

describe('checkWinnerCondition', () => {
  const wins = (hands, changes = {}) => rummy.checkWinnerCondition(game({ hands, ...changes }), HOST);

  test('one card wins', () => expect(wins([[[1, 1, 1]], TWO_CARDS])).toBe(true));
  test('no cards win', () => expect(wins([[], TWO_CARDS])).toBe(true));
  test('two cards do not win', () => expect(wins([TWO_CARDS, []])).toBe(false));
  test('the smaller hand wins when nothing is left to draw', () => {
    expect(
      wins(
        [
          [
            [3, 4, 5],
            [2, 3, 4],
          ],
          [...TWO_CARDS, [4, 5, 6]],
        ],
        { deck: [] },
      ),
    ).toBe(true);
  });
  test('the larger hand does not', () =>
    expect(wins([[...TWO_CARDS, [1, 1, 1]], TWO_CARDS], { deck: [] })).toBe(false));
});
