// Five tricks with no trumps: follow suit if you can, and the highest card of the suit that was led wins.
import { cardIdSchema, cardName, rankOf, shuffledDeck, suitOf, without } from 'parlour/cards';
import { accept, refuse, wholeNumber, type Contract, type Rules } from 'parlour/engine';
import * as v from 'valibot';

const trickSchema = v.array(v.object({ seat: wholeNumber(), card: cardIdSchema }));

const contract = {
  id: 'tricks',
  name: 'Tricks',
  summary: 'Follow suit, and take the most tricks.',
  players: { min: 2, max: 4 },
  hasBots: false,
  options: { cards: v.optional(wholeNumber(1, 13), 5) },
  moves: { playCard: { takes: { card: cardIdSchema }, shows: { card: cardIdSchema } } },
  view: { hand: v.array(cardIdSchema), held: v.array(wholeNumber()), trick: trickSchema },
} as const satisfies Contract;

type State = { hands: number[][]; trick: v.InferOutput<typeof trickSchema>; won: number[]; turn: number };

const height = (card: number) => (rankOf(card) + 11) % 13;
const openTrick = ({ trick, hands }: State) => (trick.length < hands.length ? trick : []);

function playable(state: State) {
  const [led] = openTrick(state);
  const hand = state.hands[state.turn] ?? [];
  const following = hand.filter((card) => led && suitOf(card) === suitOf(led.card));
  return following.length ? following : hand;
}

export const tricks: Rules<typeof contract, State> = {
  contract,
  version: 1,
  start(players, { cards }, random) {
    const deck = shuffledDeck(random);
    const hands = Array.from({ length: players }, () => deck.splice(0, cards));
    return { hands, trick: [], won: hands.map(() => 0), turn: 0 };
  },
  turn: (state) => state.turn,
  legalMoves: (state) => playable(state).map((card) => ({ move: 'playCard', card })),
  play(state, { card }) {
    if (!playable(state).includes(card)) return refuse(`You cannot play the ${cardName(card)}.`);
    const hands = state.hands.map((hand) => without(hand, [card]));
    const trick = [...openTrick(state), { seat: state.turn, card }];
    if (trick.length < hands.length) {
      return accept({ state: { ...state, hands, trick, turn: (state.turn + 1) % hands.length }, facts: { card } });
    }
    const best = trick.reduce((a, b) => (suitOf(a.card) === suitOf(b.card) && height(b.card) > height(a.card) ? b : a));
    const won = state.won.map((count, seat) => count + Number(seat === best.seat));
    return accept({ state: { hands, trick, won, turn: best.seat }, facts: { card } });
  },
  result: ({ hands, won }) => (hands.flat().length ? null : { winner: won.indexOf(Math.max(...won)), reason: 'won' }),
  view: ({ hands, trick }, viewer) => ({
    hand: hands[viewer ?? -1] ?? [],
    held: hands.map((hand) => hand.length),
    trick,
  }),
  scores: (state) => state.won,
  remove: (state) => ({ ...state, hands: state.hands.map(() => []) }),
};
