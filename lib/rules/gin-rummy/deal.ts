import type { Values } from '../../engine/contract.ts';
import type { Random } from '../../engine/random.ts';
import type { Result, Seat } from '../../engine/rules.ts';
import { cardOf, shuffledDeck } from '../cards.ts';
import type { GinRummyContract } from './contract.ts';
import { arrange, showdown, type Arrangement } from './melds.ts';
import { handOnTurn, opponentOf, type GinRummyState, type ScoreSheet } from './state.ts';

export type DealEnded = Values<GinRummyContract['moves']['knock']['shows']>['dealEnded'];

export const HAND_SIZE = 10;

/** Shuffles, deals one card at a time from the starter, and turns up the next card. */
export function newDeal(sheet: ScoreSheet, random: Random): GinRummyState {
  const cards = shuffledDeck(random);
  const dealt = cards.splice(0, 2 * HAND_SIZE);
  return {
    ...sheet,
    deck: cards.slice(1),
    discard: cards.slice(0, 1),
    hands: [0, 1].map((seat) => dealt.filter((_, place) => (sheet.starter + place) % 2 === seat)),
    passes: 0,
    turns: [],
    turn: sheet.starter,
    drawn: null,
    result: null,
  };
}

/** The seat on turn has discarded, and knocks. */
export function scoreKnock(state: GinRummyState): DealEnded {
  const { turn, hands } = state;
  const { kind, points, knocker, defender } = showdown(handOnTurn(state), hands[opponentOf(turn)] ?? []);
  return {
    winner: kind === 'undercut' ? opponentOf(turn) : turn,
    points,
    kind,
    ...shown(state, turn === 0 ? [knocker, defender] : [defender, knocker]),
    laidOff: defender.laidOff.map(({ card, meld }) => ({ card: cardOf(card), meld })),
  };
}

export function scoreVoid(state: GinRummyState): DealEnded {
  return { winner: null, points: 0, kind: 'void', ...shown(state, state.hands.map(arrange)), laidOff: [] };
}

function shown({ hands }: GinRummyState, sides: Arrangement[]): Pick<DealEnded, 'hands' | 'melds' | 'deadwood'> {
  return {
    hands: hands.map((hand) => hand.map(cardOf)),
    melds: sides.map(({ melds }) => melds.map((meld) => meld.map(cardOf))),
    deadwood: sides.map(({ deadwood }) => deadwood),
  };
}

/** Adds the points, and deals again unless that ends the game. */
export function afterDeal(state: GinRummyState, { winner, points }: DealEnded, random: Random): GinRummyState {
  const { target, deal } = state;
  const scores = state.scores.map((score, seat) => (seat === winner ? score + points : score));
  if (scores.some((score) => score >= target)) {
    // Without a winner this is reached only by a target of 0, which is one hand.
    const result: Result = { winner, reason: winner === null ? 'stalemate' : 'won' };
    return { ...state, scores, result };
  }
  const starter: Seat = winner === null ? state.starter : opponentOf(state.starter);
  return newDeal({ target, scores, deal: deal + 1, starter }, random);
}
