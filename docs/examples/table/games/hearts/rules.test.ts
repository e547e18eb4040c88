import { describe, expect, test } from '@jest/globals';
import { idOf, suitOf } from 'parlour/cards';
import { playMoveAs, seededRandom, shuffle, sightOf, startMatch, unwrap } from 'parlour/engine';
import { conformance } from 'parlour/testing';
import { heartsBots } from './bots.ts';
import { sorted, TWO_OF_CLUBS } from './cards.ts';
import { hearts, SEATS, type State } from './rules.ts';

const checks = conformance(hearts, {
  bots: heartsBots,
  settings: [{ options: { target: 50 } }],
  games: 2,
  samples: 20,
  pieces: ({ hands, played }) => [...hands.flat(), ...played.map(({ card }) => card)],
  // The hidden cards change places. Once play has begun they stay within their suits, since following suit shows those.
  disguise(state, viewer, random) {
    const { hands, passes, turn } = state;
    const seen = viewer === null ? [] : [...hands[viewer], ...passes[viewer]];
    const hidden = sorted(hands.flat().filter((card) => !seen.includes(card) && card !== TWO_OF_CLUBS));
    const mixed = shuffle(hidden, random).sort((a, b) => (turn === null ? 0 : suitOf(a) - suitOf(b)));
    const swapped = (cards: number[]) => sorted(cards.map((card) => mixed[hidden.indexOf(card)] ?? card));
    return { ...state, hands: hands.map(swapped), passes: passes.map(swapped) };
  },
  forms: ({ hands }, seat, random) => [{ move: 'pass', cards: shuffle(hands[seat], random).slice(0, 3) }],
});

test.each(checks)('$name', ({ run }) => run());

const random = seededRandom('hearts');
const dealt = hearts.start(4, { target: 100 }, random);

/** Reads cards such as "2C QS". */
const cardsIn = (text: string) =>
  text.split(' ').map(([rank, suit]) => idOf('A23456789TJQK'.indexOf(rank) + 1, 'DCHS'.indexOf(suit)));

describe('a seat', () => {
  test.each([
    ['leads the two of clubs first', '', '2C 9C 3D', '2C'],
    ['follows suit', '2C', '9C KC 3D', '9C KC'],
    ['throws no points on the first trick', '2C', '3D 4H QS', '3D'],
    ['does so with nothing else', '2C', '4H QS', '4H QS'],
    ['does so freely on a later trick', '2C 3C 4C 5C 6C', '3D 4H QS', '3D 4H QS'],
    ['leads no heart until one has fallen', '2C 3C 4C 5C', '3D 4H QS', '3D QS'],
    ['leads one after that', '2C 3C 4C 5C 6C 7C 8C 2H', '3D 4H', '3D 4H'],
    ['leads one with nothing else', '2C 3C 4C 5C', '4H 5H', '4H 5H'],
  ])('%s', (_, before, hand, playable) => {
    const played = (before ? cardsIn(before) : []).map((card, index) => ({ seat: index % 4, card }));
    const turn = played.length % 4;
    const state = { ...dealt, played, turn, hands: dealt.hands.with(turn, cardsIn(hand)) };

    expect(hearts.legalMoves(state, turn)).toEqual(cardsIn(playable).map((card) => ({ move: 'play', card })));
  });
});

test.each([
  ['left', 0, 1],
  ['right', 1, 3],
  ['across', 2, 2],
])('a pass goes %s in deal %i', (_, deal, receiver) => {
  const passOf = (seat: number) => dealt.hands[seat].slice(0, 3);
  const after = SEATS.reduce<State>(
    (state, seat) => unwrap(hearts.play(state, { move: 'pass', cards: passOf(seat) }, random, seat)).state,
    { ...dealt, deal },
  );
  expect(after.hands[receiver]).toEqual(expect.arrayContaining(passOf(0)));
});

test('a bot imagines its pass where it went, and no hand with a suit that it failed to follow', () => {
  let match = startMatch(hearts, { seed: 'ab'.repeat(32) });
  for (let moves = 0; moves < 40; moves++) {
    const { seat, legalMoves } = sightOf(match);
    match = unwrap(playMoveAs(match, seat, legalMoves[0])).match;
  }
  const { played, hands, passes } = match.position.state;
  const ledTo = (index: number) => suitOf(played[index - (index % 4)].card);
  const voids = played.flatMap(({ seat, card }, at) => (suitOf(card) === ledTo(at) ? [] : { seat, suit: ledTo(at) }));
  const stillHeld = passes[0].filter((card) => hands[1].includes(card));
  expect(Math.min(voids.length, stillHeld.length)).toBeGreaterThan(0);

  for (let tries = 0; tries < 50; tries++) {
    const imagined = heartsBots.imagine?.(sightOf(match, 0), random) as State;
    expect(imagined.hands[1]).toEqual(expect.arrayContaining(stillHeld));
    for (const { seat, suit } of voids) expect(imagined.hands[seat].map(suitOf)).not.toContain(suit);
  }
});

describe('the last trick of the third deal', () => {
  /** Seat 3 takes it, and with it one heart. */
  function finish(taken: number[], scores: number[]) {
    const earlier = Array(48).fill({ seat: 0, card: TWO_OF_CLUBS });
    const played = [...earlier, ...cardsIn('KD 2H AS').map((card, seat) => ({ seat, card }))];
    const [card] = cardsIn('AD');
    const state = { ...dealt, deal: 2, scores, taken, played, turn: 3, hands: [[], [], [], [card]] };
    return unwrap(hearts.play(state, { move: 'play', card }, random, 3)).state;
  }

  test('adds up the points, and deals hands that are not passed', () => {
    const next = finish([13, 10, 2, 0], [10, 20, 22, 0]);
    expect(next.scores).toEqual([23, 30, 24, 1]);
    expect(hearts.view(next, 0, [])).toMatchObject({ direction: 'hold', passing: [] });
  });

  test('gives the others 26 if it shoots the moon', () => {
    expect(finish([0, 0, 0, 25], [10, 20, 22, 0]).scores).toEqual([36, 46, 48, 0]);
  });

  test('ends the game at the target, with ties', () => {
    expect(hearts.result(finish([13, 10, 2, 0], [87, 30, 38, 50]))).toEqual({ winners: [1, 2], ranks: [4, 1, 1, 3] });
  });
});
