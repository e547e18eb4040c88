import { seededRandom } from '../../../lib/engine/random.ts';
import { basicRummy } from '../../../lib/rules/basic-rummy/index.ts';
import { shuffledDeck } from '../../../lib/rules/cards.ts';
import { cards, discard, DRAW, driver, id, TAKE_TOP } from '../cardPlay.ts';
import { layOff, meld, table } from './tables.ts';

const { after, played } = driver(basicRummy);
const sizes = ({ hands }) => hands.map((hand) => hand.length);
const ending = (state, move) => played(state, move).facts.dealEnded;

/** The seat on turn takes the top discard and throws its oldest card, this many times. */
function idle(state, turns) {
  return turns === 0
    ? state
    : idle(after(state, TAKE_TOP, { move: 'discardCard', card: state.hands[state.turn][0] }), turns - 1);
}

describe('dealing', () => {
  test.each([
    [2, 10],
    [3, 7],
    [4, 7],
    [5, 6],
    [6, 6],
  ])('%i players get %i cards, one at a time, and the next is turned up', (players, size) => {
    const deck = shuffledDeck(seededRandom('deal'));
    const state = basicRummy.start(players, { target: 100 }, seededRandom('deal'));
    const hand = (seat) => Array.from({ length: size }, (_, round) => deck[round * players + seat]);
    expect(state.hands).toEqual(Array.from({ length: players }, (_, seat) => hand(seat)));
    expect(state).toMatchObject({
      discard: [deck[players * size]],
      deck: deck.slice(players * size + 1),
      turn: 0,
      phase: 'draw',
    });
  });
  test('the next seat gets the first card and the first turn of a fresh deal, with a fresh clock', () => {
    const { state, newTurn } = played(
      table({ hand: '2d', others: ['3d', '4d'], melds: ['7d 7c 7h'], opened: [0], starter: 2, turnovers: 2 }),
      discard('2d'),
    );
    expect(state).toMatchObject({ deal: 2, turn: 0, phase: 'draw', melds: [], opened: [], turnovers: 0 });
    expect(state.hands[0][0]).toBe(shuffledDeck(seededRandom('next deal'))[0]);
    expect(newTurn).toBe(true);
  });
});

describe('scoring', () => {
  test.each([
    ['2d', discard('2d')],
    ['7s', layOff('7s')],
    ['2d 2c 2h', meld('2d 2c 2h')],
  ])('going out with %s scores all the other hands, and shows them', (hand, move) => {
    const { state, facts } = played(table({ hand, others: ['As 5s', 'Ks'], melds: ['7d 7c 7h'], opened: [0] }), move);
    expect(facts.dealEnded).toEqual({ winner: 0, points: 16, hands: [[], cards('As 5s'), cards('Ks')] });
    expect(basicRummy.scores(state)).toEqual([16, 0, 0]);
  });
  test('going out in one turn scores double', () => {
    expect(ending(after(table({ hand: '2d 2c 2h 9d' }), meld('2d 2c 2h')), discard('9d')).points).toBe(32);
  });
  test('an earlier lay-off is enough to lose the double', () => {
    const start = table({ hand: '7s 9d 2d 2c', melds: ['7d 7c 7h'], deck: 'Jd 2h' });
    const state = after(start, layOff('7s'), discard('9d'), DRAW, discard('Jd'), DRAW);
    expect(ending(state, meld('2d 2c 2h')).points).toBe(16);
  });
  test.each([
    [83, 100, null],
    [84, 100, { winner: 0, reason: 'won' }],
    [0, 0, { winner: 0, reason: 'won' }],
  ])('%i and 16 more, playing to %i, gives %j', (score, target, result) => {
    const state = after(table({ hand: '2d', opened: [0], scores: [score, 0], target }), discard('2d'));
    expect(basicRummy.result(state)).toEqual(result);
  });
});

describe('a deal that nobody wins', () => {
  const noScore = { winner: null, points: 0 };
  const drained = { hand: '2d 9c', deck: '', phase: 'draw' };

  test('ends on the third draw from an empty deck', () => {
    const twice = after(table({ ...drained, pile: '3h 4h' }), DRAW, discard('2d'), DRAW, discard('As'));
    expect(twice.deal).toBe(1);
    expect(ending(twice, DRAW)).toMatchObject(noScore);
    expect(after(twice, DRAW)).toMatchObject({ deal: 2, scores: [0, 0] });
  });
  test('ends when there is nothing to turn over, with no card drawn', () => {
    const { facts, secrets } = played(table({ ...drained, pile: '3h' }), DRAW);
    expect(facts).toEqual({ dealEnded: { ...noScore, hands: [cards('2d 9c'), cards('As 5s Ks')] } });
    expect(secrets).toBeUndefined();
  });
  test.each([
    [['As'], [], 20],
    [['As', 'Ks'], [], 30],
    [['As', '', 'Ks'], [2], 30],
  ])('ends after ten idle rounds against %j', (others, out, turns) => {
    const state = table({ hand: '2d', others, out, pile: '3h', phase: 'draw' });
    expect([idle(state, turns - 1).deal, idle(state, turns).deal]).toEqual([1, 2]);
  });
  test('goes on after a draw from the deck or a lay-down', () => {
    const state = table({ hand: '2d 2c 2h 9c 8d', pile: '3h', phase: 'draw', idle: 19 });
    expect(idle(after(state, DRAW, discard('9c')), 19).deal).toBe(1);
    expect(idle(after(state, TAKE_TOP, meld('2d 2c 2h'), discard('9c')), 19).deal).toBe(1);
  });
  test('is a drawn game when only one deal is played', () => {
    expect(after(table({ ...drained, pile: '3h', target: 0 }), DRAW).result).toEqual({
      winner: null,
      reason: 'stalemate',
    });
  });
});

describe('a player who is out', () => {
  const three = { others: ['As 5s', 'Ks'], opened: [0] };

  test('is skipped', () => {
    expect(after(basicRummy.remove(table({ hand: '2d 9c', ...three }), 1), discard('2d')).turn).toBe(2);
  });
  test('does not disturb the turn of another', () => {
    const state = after(table({ hand: '2d', pile: '3h', phase: 'draw', ...three }), TAKE_TOP);
    expect(basicRummy.remove(state, 2)).toMatchObject({ turn: 0, phase: 'play', taken: id('3h') });
  });
  test('leaves the next seat a move, even after taking the only discard', () => {
    const state = basicRummy.remove(after(table({ hand: '2d', pile: '3h', phase: 'draw', ...three }), TAKE_TOP), 0);
    expect([state.turn, basicRummy.legalMoves(state), state.pickedUp]).toEqual([1, [DRAW], []]);
  });
  test('is not scored, dealt to or counted for the size of a hand', () => {
    const { state, facts } = played(basicRummy.remove(table({ hand: '2d', ...three }), 1), discard('2d'));
    expect(facts.dealEnded).toEqual({ winner: 0, points: 10, hands: [[], [], cards('Ks')] });
    expect([sizes(state), state.turn]).toEqual([[10, 0, 10], 2]);
    expect(state.hands[2][0]).toBe(shuffledDeck(seededRandom('next deal'))[0]);
  });
});
