import * as v from 'valibot';
import { wholeNumber } from '../../lib/engine/contract.ts';
import { accept, refuse } from '../../lib/engine/outcome.ts';
import { shuffle } from '../../lib/engine/random.ts';

const card = wholeNumber(1, 20);

const contract = {
  id: 'showdown',
  name: 'Showdown',
  summary: 'Draw a card or play one. The first to play three wins.',
  players: { min: 2, max: 4 },
  hasBots: true,
  options: {},
  moves: {
    draw: { takes: {}, shows: { card: v.optional(card) } },
    play: { takes: { card: v.optional(card) }, shows: { card } },
  },
  view: { hand: v.array(card), seats: v.array(v.object({ holds: wholeNumber(), played: v.array(card) })) },
};

function nextSeat({ hands, turn, out }) {
  const seats = hands.map((_, step) => (turn + 1 + step) % hands.length);
  return seats.find((seat) => !out.includes(seat));
}

/** A small, correct game with hidden cards, for tests to break. */
export const showdown = {
  contract,
  version: 1,
  start(players, _, random) {
    const deck = shuffle([...Array(20).keys()], random).map((index) => index + 1);
    const hands = Array.from({ length: players }, () => deck.splice(0, 3));
    return { deck, hands, played: hands.map(() => []), turn: 0, out: [] };
  },
  turn: (state) => state.turn,
  legalMoves: ({ deck, hands, turn }) => [
    ...(deck.length > 0 ? [{ move: 'draw' }] : []),
    ...hands[turn].map((card) => ({ move: 'play', card })),
  ],
  play(state, { move, card = state.hands[state.turn][0] }) {
    const { deck, hands, played, turn } = state;
    const next = { ...state, turn: nextSeat(state) };
    if (move === 'draw') {
      if (deck.length === 0) return refuse('The deck is empty.');
      const drawn = { deck: deck.slice(1), hands: hands.with(turn, [...hands[turn], deck[0]]) };
      return accept({ state: { ...next, ...drawn }, facts: {}, secrets: { card: deck[0] } });
    }
    if (!hands[turn].includes(card)) return refuse(`You do not hold the ${card}.`);
    const kept = hands[turn].filter((other) => other !== card);
    const laid = { hands: hands.with(turn, kept), played: played.with(turn, [...played[turn], card]) };
    return accept({ state: { ...next, ...laid }, facts: { card }, move: { move, card } });
  },
  result({ played }) {
    const winner = played.findIndex((cards) => cards.length >= 3);
    return winner < 0 ? null : { winner, reason: 'won' };
  },
  view: ({ hands, played }, viewer) => ({
    hand: hands[viewer] ?? [],
    seats: hands.map((hand, seat) => ({ holds: hand.length, played: played[seat] })),
  }),
  remove(state, seat) {
    const without = { ...state, out: [...state.out, seat] };
    return seat === state.turn ? { ...without, turn: nextSeat(without) } : without;
  },
};

const last = ({ legalMoves }) => legalMoves.at(-1);

export const showdownOptions = {
  games: 4,
  bots: { rules: 'showdown', easy: last, medium: last, hard: last },
  pieces: ({ deck, hands, played }) => [deck, hands, played].flat(2),
  disguise(state, viewer, random) {
    const unseen = shuffle([state.deck, ...state.hands.filter((_, seat) => seat !== viewer)].flat(), random);
    const hands = state.hands.map((hand, seat) => (seat === viewer ? hand : unseen.splice(0, hand.length)));
    return { ...state, hands, deck: unseen };
  },
};
