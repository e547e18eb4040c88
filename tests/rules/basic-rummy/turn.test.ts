import { basicRummy } from '../../../lib/rules/basic-rummy/index.ts';
import { card, cards, discard, DRAW, driver, id, ids, TAKE_TOP } from '../cardPlay.ts';
import { layOff, meld, table } from './tables.ts';

const { after, played, refusal } = driver(basicRummy);

describe('drawing', () => {
  const drawing = table({ hand: '2d 9c', pile: '3h 4h Th', deck: '7s 8s', phase: 'draw' });

  test('tells only the drawer what came off the deck', () => {
    const { facts, secrets } = played(drawing, DRAW);
    expect({ facts, secrets }).toEqual({ facts: {}, secrets: { card: card('7s') } });
  });
  test('a card from the pile cannot go straight back, but can a turn later', () => {
    const taken = after(drawing, TAKE_TOP);
    expect(refusal(taken, discard('Th'))).toContain('just taken the ten of hearts');
    expect(basicRummy.legalMoves(taken)).toEqual([discard('2d'), discard('9c')]);
    expect(after(taken, discard('2d'), DRAW, discard('7s'), DRAW, discard('Th')).discard.at(-1)).toBe(id('Th'));
  });
  test('it can go straight back as the last card in hand', () => {
    const state = after(table({ hand: '2d 2c 2h', pile: 'Th', phase: 'draw' }), TAKE_TOP, meld('2d 2c 2h'));
    expect(basicRummy.legalMoves(state)).toEqual([discard('Th')]);
    expect(played(state, discard('Th')).facts.dealEnded.winner).toBe(0);
  });
  test('an empty deck is refilled from the pile, oldest card first, leaving the top one', () => {
    const { state, facts, secrets } = played({ ...drawing, deck: [] }, DRAW);
    expect({ facts, secrets }).toEqual({ facts: { turnedOver: true }, secrets: { card: card('3h') } });
    expect(state).toMatchObject({ deck: ids('4h'), discard: ids('Th') });
  });
  test('everyone remembers a card that was picked up, until it is played', () => {
    const state = after(drawing, TAKE_TOP, discard('2d'));
    expect(basicRummy.memory(state)).toMatchObject({ pickedUp: [ids('Th'), []], discards: ids('3h 4h 2d') });
    expect(basicRummy.memory(after(state, DRAW, discard('7s'), DRAW, discard('Th'))).pickedUp).toEqual([[], []]);
  });
});

describe('laying down', () => {
  test('takes a meld in any order, and reports it sorted', () => {
    const { state, facts, move } = played(table({ hand: '3d Ad 2d 9c' }), meld('3d Ad 2d'));
    expect({ facts, move }).toEqual({ facts: { cards: cards('Ad 2d 3d') }, move: meld('Ad 2d 3d') });
    expect(state).toMatchObject({ melds: [ids('Ad 2d 3d')], turn: 0, phase: 'play' });
  });
  test('may keep the fourth card of a rank back', () => {
    expect(after(table({ hand: '7d 7c 7h 7s' }), meld('7d 7h 7s')).hands[0]).toEqual(ids('7c'));
  });

  const twoPlaces = table({ hand: '7s 2d', melds: ['7d 7c 7h', '8s 9s Ts'] });

  test('asks which meld is meant when a card fits two', () => {
    expect(refusal(twoPlaces, layOff('7s'))).toBe('The seven of spades fits more than one meld. Choose meld 0 or 1.');
    expect(basicRummy.legalMoves(twoPlaces).slice(0, 2)).toEqual([layOff('7s', 0), layOff('7s', 1)]);
  });
  test('puts the card on the meld that was chosen', () => {
    expect(after(twoPlaces, layOff('7s', 0)).melds).toEqual([ids('7d 7c 7h 7s'), ids('8s 9s Ts')]);
    expect(after(twoPlaces, layOff('7s', 1)).melds).toEqual([ids('7d 7c 7h'), ids('7s 8s 9s Ts')]);
  });
  test('fills in the meld when only one fits', () => {
    const { facts, move } = played(table({ hand: 'Js 2d', melds: ['7d 7c 7h', '8s 9s Ts'] }), layOff('Js'));
    expect({ facts, move }).toEqual({ facts: { card: card('Js'), meld: 1 }, move: layOff('Js', 1) });
  });
  test.each([['4h 3h 8h'], ['4h 8h 3h']])('extends a run at its low end and then at either: %s', (order) => {
    const moves = order.split(' ').map((text) => layOff(text));
    expect(after(table({ hand: '3h 4h 8h 2d', melds: ['5h 6h 7h'] }), ...moves).melds).toEqual([
      ids('3h 4h 5h 6h 7h 8h'),
    ]);
  });
});

test.each([
  [{ phase: 'draw' }, discard('2d'), 'by drawing'],
  [{}, TAKE_TOP, 'only once a turn'],
  [{ phase: 'draw' }, TAKE_TOP, 'pile is empty'],
  [{}, meld('2d 2c'), 'A meld is'],
  [{}, meld('2d 2c 2c'), 'A meld is'],
  [{}, meld('2d 2c 2h'), 'two of hearts is not in your hand'],
  [{}, layOff('Ah'), 'ace of hearts fits no meld'],
  [{}, layOff('Ah', 0), 'does not fit that meld'],
  [{}, layOff('Th', 1), 'no meld 1'],
  [{}, discard('Ks'), 'king of spades is not in your hand'],
  [{ result: { winner: 0, reason: 'won' } }, discard('2d'), 'over'],
])('with %j, says why it refuses %j', (changes, move, reason) => {
  expect(refusal(table({ hand: '2d 2c Ah Th', melds: ['Jh Qh Kh'], ...changes }), move)).toContain(reason);
});
