import { CARD_IDS, cardName, cardOf, idOf } from '../../lib/rules/cards.ts';

test('ids count through the suits of each rank in turn', () => {
  expect([1, 4, 26, 52].map(cardOf)).toEqual([
    [1, 0, 1],
    [1, 3, 4],
    [7, 1, 26],
    [13, 3, 52],
  ]);
  expect(CARD_IDS.map(cardOf).map(([rank, suit]) => idOf(rank, suit))).toEqual(CARD_IDS);
});

test('each card has a name of its own', () => {
  expect([1, 26, 43, 52].map(cardName)).toEqual([
    'ace of diamonds',
    'seven of clubs',
    'jack of hearts',
    'king of spades',
  ]);
  expect(new Set(CARD_IDS.map(cardName)).size).toBe(52);
});
