import { seededRandom } from '../../../lib/engine/index.ts';
import { CARD_IDS, shuffledDeck } from '../../../lib/rules/cards.ts';
import { bestFive, categoryOf, handValue } from '../../../lib/rules/holdem/hands.ts';
import { ids } from '../cardPlay.ts';

const valueOf = (text) => handValue(ids(text));

/** Visits each choice of five of the cards, in one list that it keeps changing. */
function eachFive(cards, visit, chosen = [], from = 0) {
  if (chosen.length === 5) return visit(chosen);
  for (let index = from; index < cards.length; index++) {
    chosen.push(cards[index]);
    eachFive(cards, visit, chosen, index + 1);
    chosen.pop();
  }
}

test('the 2,598,960 hands of five fall into the known counts, with 7,462 values', () => {
  const handsByValue = new Map();
  eachFive(CARD_IDS, (hand) => {
    const value = handValue(hand);
    handsByValue.set(value, (handsByValue.get(value) ?? 0) + 1);
  });
  const counts = {};
  for (const [value, hands] of handsByValue) counts[categoryOf(value)] = (counts[categoryOf(value)] ?? 0) + hands;
  expect(counts).toEqual({
    'Straight flush': 40,
    'Four of a kind': 624,
    'Full house': 3744,
    Flush: 5108,
    Straight: 10_200,
    'Three of a kind': 54_912,
    'Two pair': 123_552,
    Pair: 1_098_240,
    'High card': 1_302_540,
  });
  expect(handsByValue.size).toBe(7462);
});

test('each hand of a ladder beats the one before', () => {
  const ladder = `7c 5d 4h 3s 2c, Kc Qd Jh Ts 8c, Ac Kd 4h 3s 2c, Ac Kd Qh Js 8c, Ac Kd Qh Js 9c,
    2c 2d Ah Ks Qc, 3c 3d 5h 4s 2c, 3c 3d 6h 4s 2c, Ac Ad 4h 3s 2c,
    3c 3d 2h 2s Ac, Kc Kd Qh Qs Ac, Ac Ad 2h 2s Kc, Ac Ad 3h 3s 2c, Ac Ad 3h 3s 4c,
    2c 2d 2h As Kc, 3c 3d 3h 4s 2c, 3c 3d 3h 5s 2c,
    Ac 2d 3h 4s 5c, 2c 3d 4h 5s 6c, Tc Jd Qh Ks Ac,
    7c 5c 4c 3c 2c, Ac Kc Qc Jc 8c, Ad Kd Qd Jd 9d,
    2c 2d 2h As Ac, 3c 3d 3h 2s 2c, 3c 3d 3h 4s 4c,
    2c 2d 2h 2s Ac, 3c 3d 3h 3s 2c, 3c 3d 3h 3s 4c,
    Ac 2c 3c 4c 5c, 2d 3d 4d 5d 6d, Ts Js Qs Ks As`.split(',');
  expect(ladder.filter((hand, index) => index > 0 && valueOf(hand) <= valueOf(ladder[index - 1]))).toEqual([]);
});

test('suits never count', () => {
  expect(valueOf('As Ks Qs Js 9s')).toBe(valueOf('Ad Kd Qd Jd 9d'));
});

test('seven cards are worth their best five', () => {
  const random = seededRandom('sevens');
  const wrong = [];
  for (let deal = 0; deal < 4000; deal++) {
    // Few ranks or few suits make the rare hands common.
    const isKept = [() => true, (card) => card <= 24, (card) => card % 4 < 2][deal % 3];
    const seven = shuffledDeck(random).filter(isKept).slice(0, 7);
    let best = 0;
    eachFive(seven, (five) => (best = Math.max(best, handValue(five))));
    if (handValue(seven) !== best || handValue(bestFive(seven)) !== best) wrong.push(seven);
  }
  expect(wrong).toEqual([]);
});

test.each([
  ['Two pair', '4c Kd 2h 2s Ac 4d Kh', 'Kd Kh 4c 4d Ac'],
  ['Straight', 'Ac 2d 3h 4s 5c Kd Qh', '5c 4s 3h 2d Ac'],
  ['Flush', '5h 6h 7h 8h 9c Kh 2h', 'Kh 8h 7h 6h 5h'],
  ['Full house', '9c 9d 9h Ac Ad 2s 3s', '9c 9d 9h Ac Ad'],
  ['Four of a kind', 'Kc 2c 2d 2h 2s Ad Kd', '2c 2d 2h 2s Ad'],
])('%s: the best five of %s are %s', (category, seven, five) => {
  expect(categoryOf(valueOf(seven))).toBe(category);
  expect(bestFive(ids(seven))).toEqual(ids(five));
});
