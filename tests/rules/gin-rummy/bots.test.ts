import { seededRandom } from '../../../lib/engine/random.ts';
import { BELIEF_SIZES, cardInputs, beliefOf } from '../../../lib/rules/gin-rummy/belief.ts';
import { ginRummy, ginRummyBots } from '../../../lib/rules/gin-rummy/index.ts';
import { knowledgeOf } from '../../../lib/rules/gin-rummy/knowledge.ts';
import { readNetwork } from '../../../lib/rules/gin-rummy/network.ts';
import { handInputs, situationOf, VALUE_SIZES } from '../../../lib/rules/gin-rummy/outlook.ts';
import { cardsOf } from '../../../lib/rules/gin-rummy/suits.ts';
import { BELIEF_WEIGHTS, VALUE_WEIGHTS } from '../../../lib/rules/gin-rummy/weights.ts';
import { discard, DRAW, id, ids, TAKE_TOP, winRate } from '../cardPlay.ts';
import { after, dealt, knock, PASS, sight } from './tables.ts';

const OTHER = '2d 2h 2s 9c Tc Jc 4d 6s 8h Kh';
const choice = (level, state, seed = 0) => ginRummyBots[level](sight(state), seededRandom(String(seed)));
const choices = (state) => new Set(Array.from({ length: 40 }, (_, seed) => choice('easy', state, seed).card));

describe('easy', () => {
  test('takes a card only if it would be part of a meld, even one that does not help', () => {
    const hand = '3c 4c 5c 5d 7h 9s Js Qd Kc Ks';
    expect(choice('easy', dealt(hand, OTHER, 'Ah'))).toEqual(PASS);
    expect(choice('easy', dealt(hand, OTHER, 'Ts'))).toEqual(TAKE_TOP);
    expect(choice('easy', dealt(hand, OTHER, '5h'))).toEqual(TAKE_TOP);
  });

  test('discards for the least deadwood, and among equals at random', () => {
    const state = after(dealt('3c 4c 5c 5d 7h 9s Js Qd Kc Ks', OTHER, 'Kd'), TAKE_TOP);
    expect(choices(state)).toEqual(new Set(ids('Js Qd')));
  });

  test('does not repeat a pair of drawn and discarded cards, either way round', () => {
    const start = dealt('3c 4c 5c 5d 7h 9s Ad As 3h Ks', OTHER, 'Ah', 'Qd');
    const state = after(start, PASS, PASS, DRAW, discard('Ks'), TAKE_TOP, discard('8h'), DRAW);
    const again = after(state, { move: 'discardCard', card: state.drawn.card }, DRAW, discard('Ks'), TAKE_TOP);
    expect(choices(again)).toEqual(new Set(ids('9s')));
  });
});

test.each(['easy', 'medium'])('%s knocks as soon as it can', (level) => {
  const state = after(dealt('Ac 2c 3c 7d 7h 7s Jd Qd 9h Ks', OTHER, 'Kd'), TAKE_TOP);
  expect(choice(level, state)).toEqual(knock('Ks'));
});

test('medium keeps a pair that can become a set, and throws a lower card', () => {
  const state = after(dealt('Ac 2c 3c Ah 3s 5d 7c 9s Qd Qh', OTHER, '4c'), TAKE_TOP);
  expect(choice('medium', state)).toEqual(discard('9s'));
});

test('a bot knows what the opponent took, threw and passed over', () => {
  const start = dealt('Ac 2c 3c 7d 7h 7s Jd Qd 9h Ks', OTHER, 'Kd', '5s 6h 3d');
  const state = after(start, PASS, PASS, DRAW, discard('Ks'), TAKE_TOP, discard('8h'), DRAW, discard('9h'), DRAW);
  const { taken, declined, thrown, unseen } = knowledgeOf(sight(after(state, discard('6s'))));
  expect([cardsOf(taken), cardsOf(declined), thrown]).toEqual([ids('Ks'), ids('Kd 9h 8h 6s'), ids('8h 6s')]);
  expect(cardsOf(unseen)).toHaveLength(28 + 9);
});

describe('hard', () => {
  test('has a weight for every input and every unit', () => {
    const counts = (sizes) => sizes.slice(1).map((size, index) => (sizes[index] + 1) * size);
    const lengths = (texts) => texts.map((text) => text.split(' ').length);
    expect([BELIEF_WEIGHTS, VALUE_WEIGHTS].map(lengths)).toEqual([BELIEF_SIZES, VALUE_SIZES].map(counts));

    const seen = sight(dealt('Ac 2c 3c 7d 7h 7s Jd Qd 9h Ks', OTHER, 'Kd'));
    const knowledge = knowledgeOf(seen);
    const situation = situationOf(seen, knowledge, beliefOf(readNetwork(BELIEF_SIZES, BELIEF_WEIGHTS), knowledge));
    expect(cardInputs(knowledge)(1)).toHaveLength(BELIEF_SIZES[0]);
    expect(handInputs(situation, knowledge.hand)).toHaveLength(VALUE_SIZES[0]);
  });

  test('suspects the cards that go with one which the opponent took', () => {
    const start = dealt('Ac 2c 3c 7d 7h 7s Ad As 3h 4h', OTHER, 'Qc');
    const knowledge = knowledgeOf(sight(after(start, PASS, TAKE_TOP, discard('Kh'))));
    const { held } = beliefOf(readNetwork(BELIEF_SIZES, BELIEF_WEIGHTS), knowledge);
    expect(held[id('Qc')]).toBe(1);
    expect(held[id('Qd')]).toBeGreaterThan(1.5 * held[id('9d')]);
  });

  test('goes gin', () => {
    expect(choice('hard', after(dealt('Ac 2c 3c 4c 7d 7h 7s Jd Qd Ks', OTHER, 'Kd'), TAKE_TOP))).toEqual(knock('Ks'));
  });
});

// The arena measures the strength. These few seeded hands only catch a bot that is broken.
test.each([
  ['medium', 'easy'],
  ['hard', 'easy'],
])('%s wins more games of one hand than %s', (...levels) => {
  expect(winRate(ginRummy, ginRummyBots, levels, 150, { target: 0 })).toBeGreaterThan(0.5);
});
