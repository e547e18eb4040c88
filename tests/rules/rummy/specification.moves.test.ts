// The 28 examples of the specification that start a game or move cards. Its cards are loose: suit 4, repeated ids.
import * as rummy from '../../../lib/rules/rummy/index.ts';
import { game, GUEST, holding, HOST } from './examples.ts';

const PILE = [
  [1, 2, 4],
  [3, 2, 1],
  [6, 5, 4],
];
const THREES = [
  [3, 2, 2],
  [3, 3, 8],
  [3, 4, 6],
];
const CARD_ID = 13;

function expectNoChange(move, state, ...more) {
  const before = structuredClone(state);
  expect(move(state, HOST, ...more)).toEqual(before);
}

test('startGame keeps the deck as given, with empty hands and piles', () => {
  const deck = rummy.getDeck();
  expect(rummy.startGame(deck, HOST, GUEST)).toStrictEqual({
    deck,
    host: 1,
    guest: 2,
    discard: [],
    drop_pile: [],
    hands: [[], []],
    finished: false,
  });
});

describe('drawCard', () => {
  test('deals nothing once the game is over', () => expectNoChange(rummy.drawCard, game({ finished: true }), true));
  test('deals the host six', () => expect(rummy.drawCard(game(), HOST, true).hands[0]).toHaveLength(6));
  test('deals the guest five', () => expect(rummy.drawCard(game(), HOST, true).hands[1]).toHaveLength(5));
  test('leaves 41 after the deal', () => expect(rummy.drawCard(game(), HOST, true).deck).toHaveLength(41));
  test('later gives the host one', () => expect(rummy.drawCard(game(), HOST, false).hands[0]).toHaveLength(1));
  test('later gives the guest one', () => expect(rummy.drawCard(game(), GUEST, false).hands[1]).toHaveLength(1));
  test('later shortens the deck by one', () => expect(rummy.drawCard(game(), GUEST, false).deck).toHaveLength(51));
});

describe('drawCardFromDiscard', () => {
  const take = rummy.drawCardFromDiscard;
  test('takes nothing once the game is over', () => expectNoChange(take, game({ finished: true, discard: PILE })));
  test('takes nothing from an empty pile', () => expectNoChange(take, game()));
  test('puts the top card in the hand', () => expect(take(game({ discard: PILE }), HOST).hands[0]).toEqual([PILE[2]]));
  test('leaves the rest of the pile', () =>
    expect(take(game({ discard: PILE }), HOST).discard).toEqual(PILE.slice(0, 2)));
});

describe('drawAllCardsFromDiscard', () => {
  const take = rummy.drawAllCardsFromDiscard;
  test('takes nothing once the game is over', () => expectNoChange(take, game({ finished: true, discard: PILE })));
  test('does not take a pile of one', () => expectNoChange(take, game({ discard: [[1, 2, 3]] })));
  test('puts the whole pile in the hand', () => expect(take(game({ discard: PILE }), HOST).hands[0]).toEqual(PILE));
  test('leaves no pile', () => expect(take(game({ discard: PILE }), HOST).discard).toEqual([]));
});

describe('layDownSet', () => {
  const lay = rummy.layDownSet;
  test('lays nothing once the game is over', () => expectNoChange(lay, holding(THREES, { finished: true })));
  test('does not lay a pair', () =>
    expectNoChange(
      lay,
      holding([
        [3, 2, 2],
        [3, 3, 8],
        [2, 4, 6],
      ]),
    ));
  test('takes the set out of the hand', () => expect(lay(holding(THREES), HOST).hands[0]).toEqual([]));
  test('puts the set on the table', () => expect(lay(holding(THREES), HOST).drop_pile).toEqual(THREES));
});

describe('layDownCard', () => {
  const lay = rummy.layDownCard;
  const others = [
    [1, 2, 2],
    [2, 3, 9],
  ];
  const ready = holding(
    [
      [1, 2, 2],
      [3, 1, 4],
      [2, 3, 9],
    ],
    { drop_pile: THREES },
  );
  test('lays nothing once the game is over', () => expectNoChange(lay, game({ ...ready, finished: true })));
  test('lays nothing when no rank matches', () => expectNoChange(lay, holding(others, { drop_pile: THREES })));
  test('takes the matching card out of the hand', () => expect(lay(ready, HOST).hands[0]).toEqual(others));
  test('puts it after the cards on the table', () =>
    expect(lay(ready, HOST).drop_pile).toEqual([...THREES, [3, 1, 4]]));
});

describe('discardCard', () => {
  const drop = rummy.discardCard;
  const aces = [
    [1, 2, 2],
    [1, 1, 4],
  ];
  const ready = holding([...aces, [2, 3, 13]]);
  test('discards nothing once the game is over', () =>
    expectNoChange(drop, game({ ...ready, finished: true }), CARD_ID));
  test('ignores a card that is not held', () => expectNoChange(drop, holding([...aces, [2, 3, 9]]), CARD_ID));
  test('takes the card out of the hand', () => expect(drop(ready, HOST, CARD_ID).hands[0]).toEqual(aces));
  test('puts the card on the pile', () => expect(drop(ready, HOST, CARD_ID).discard).toEqual([[2, 3, 13]]));
});
