import { seededRandom } from '../../../lib/engine/random.ts';
import { CARD_IDS, cardOf } from '../../../lib/rules/cards.ts';
import * as rummy from '../../../lib/rules/rummy/index.ts';
import { cards, id } from '../cardPlay.ts';
import { game, GUEST, holding, HOST } from './examples.ts';

const ABOUT_A_USER = [
  'getMoves',
  'drawCard',
  'drawCardFromDiscard',
  'drawAllCardsFromDiscard',
  'layDownSet',
  'layDownCard',
  'discardCard',
  'filterGameStateForUser',
  'checkWinnerCondition',
];

test('the package offers the twelve functions, getDeck and the rules', () => {
  const others = ['startGame', 'isSetValid', 'check3OfAKind', 'getDeck', 'rummy'];
  expect(Object.keys(rummy).sort()).toEqual([...ABOUT_A_USER, ...others].sort());
});

test('getDeck shuffles all 52 cards, repeatably only if it is given a source', () => {
  expect(rummy.getDeck().sort((a, b) => a[2] - b[2])).toEqual(CARD_IDS.map(cardOf));
  expect(rummy.getDeck()).not.toEqual(rummy.getDeck());
  expect(rummy.getDeck(seededRandom('a'))).toEqual(rummy.getDeck(seededRandom('a')));
});

test.each(ABOUT_A_USER)('%s throws for a stranger, even once the game is over', (name) => {
  for (const finished of [false, true]) {
    for (const user of [3, '2', undefined]) {
      expect(() => rummy[name](game({ finished }), user)).toThrow('neither the host nor the guest');
    }
  }
});

test('the deal and the draws come off the front of the deck', () => {
  const { deck } = game();
  const dealt = rummy.drawCard(game(), GUEST, true);
  expect(dealt.hands).toEqual([deck.slice(0, 6), deck.slice(6, 11)]);
  expect(rummy.drawCard(dealt, GUEST).hands).toEqual([deck.slice(0, 6), deck.slice(6, 12)]);
});

test('an empty deck gives no card', () => {
  expect(rummy.drawCard(game({ deck: [] }), HOST)).toEqual(game({ deck: [] }));
});

describe('layDownSet', () => {
  const state = holding(cards('9s 4h 9d 4s 9h 4d 9c Kd'));

  test('takes the lowest rank unless told otherwise, in suit order', () => {
    expect(rummy.layDownSet(state, HOST).drop_pile).toEqual(cards('4d 4h 4s'));
  });
  test('takes all four of the rank that is asked for', () => {
    expect(rummy.layDownSet(state, HOST, 9)).toMatchObject({
      drop_pile: cards('9d 9c 9h 9s'),
      hands: [cards('4h 4s 4d Kd'), []],
    });
  });
  test('does not fall back on another rank', () => expect(rummy.layDownSet(state, HOST, 13)).toEqual(state));
});

describe('layDownCard', () => {
  const state = holding(cards('Kd 9s 4s'), { drop_pile: cards('4d 4c 4h 9d 9c 9h') });

  test('takes the first card that fits unless told otherwise', () => {
    expect(rummy.layDownCard(state, HOST).hands[0]).toEqual(cards('Kd 4s'));
    expect(rummy.layDownCard(state, HOST, id('4s')).hands[0]).toEqual(cards('Kd 9s'));
  });
  test.each(['Kd', '4d'])('does not fall back on another card than %s', (asked) => {
    expect(rummy.layDownCard(state, HOST, id(asked))).toEqual(state);
  });
});

test('a repeated id moves one card only', () => {
  const twins = [
    [1, 2, 4],
    [6, 5, 4],
  ];
  expect(rummy.discardCard(holding(twins), HOST, 4)).toMatchObject({ discard: [twins[0]], hands: [[twins[1]], []] });
});

test('the guest sees their own hand in its order, and the table from the lowest rank', () => {
  const state = game({ hands: [cards('2d'), cards('Ks 3c')], drop_pile: cards('Td Tc Th 9d 9c 9h Ts') });
  expect(rummy.filterGameStateForUser(state, GUEST)).toStrictEqual({
    hand: cards('Ks 3c'),
    opponent_hand: 1,
    deck: 52,
    discard: [],
    drop_pile: [cards('9d 9c 9h'), cards('Td Tc Th Ts')],
  });
});

test('an empty deck decides nothing while there is a discard, or between equal hands', () => {
  const hands = [cards('2d 3d'), cards('4d 5d 6d')];
  expect(rummy.checkWinnerCondition(game({ deck: [], discard: cards('Kd'), hands }), HOST)).toBe(false);
  expect(rummy.checkWinnerCondition(game({ deck: [], hands: [hands[0], cards('4d 5d')] }), HOST)).toBe(false);
});
