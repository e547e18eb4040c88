import type { Bots } from '../../engine/bots.ts';
import { pick, type Random } from '../../engine/random.ts';
import { idsOf } from '../cards.ts';
import { BELIEF_SIZES, MELD_PAIRS } from './belief.ts';
import type { GinRummyContract } from './contract.ts';
import { bestOf, choicesOf, type Networks } from './hard.ts';
import { cardOnOffer, declineMove, knowledgeOf, type GinRummySight } from './knowledge.ts';
import { KNOCK_LIMIT } from './melds.ts';
import { readNetwork } from './network.ts';
import { VALUE_SIZES } from './outlook.ts';
import type { Memory } from './state.ts';
import {
  cardsOf,
  deadwoodOf,
  has,
  looseIn,
  outsOf,
  pointsAfterDiscard,
  pointsIn,
  sizeOf,
  suitsOf,
  toggled,
} from './suits.ts';
import type { GinRummyMove } from './turn.ts';
import { BELIEF_WEIGHTS, VALUE_WEIGHTS } from './weights.ts';

/** The bots of Gin Rummy. */
export const ginRummyBots: Bots<GinRummyContract, Memory> = {
  rules: 'gin-rummy',
  easy,
  medium,
  hard,
};

/** The baseline of the EAAI-21 challenge. Published figures are measured against it, so it must not be improved. */
function easy(sight: GinRummySight, random: Random): GinRummyMove {
  const { seat, view, memory } = sight;
  const hand = suitsOf(idsOf(view.hand));
  if (!memory.drawn) return drawMove(sight, (top) => has(outsOf(hand), top));

  const drawn = memory.drawn.card;
  const repeats = (card: number): boolean =>
    memory.turns.some(
      (turn) =>
        turn.seat === seat &&
        ((turn.card === drawn && turn.discarded === card) || (turn.card === card && turn.discarded === drawn)),
    );
  const legal = discardsOf(sight);
  const fresh = legal.filter((card) => !repeats(card));
  const best = leastBy(fresh.length > 0 ? fresh : legal, (card) => deadwoodOf(toggled(hand, card)));
  return knockOrDiscard(sight, pick(best, random));
}

/** How many draws `medium` expects to have, in which to complete a meld. */
const DRAWS_AHEAD = 3;
/** In points: the cost of a discard that goes with a card which the opponent took. */
const HELPS_OPPONENT_COST = 3;

/** Counts the cards that can still complete its melds, avoids feeding the opponent, and knocks as soon as it can. */
function medium(sight: GinRummySight): GinRummyMove {
  const { hand, unseen, taken } = knowledgeOf(sight);
  if (!sight.memory.drawn) {
    return drawMove(sight, (top) => {
      const loose = looseIn(toggled(hand, top), pointsAfterDiscard);
      return !has(loose, top) && pointsAfterDiscard(loose) < sight.view.deadwood;
    });
  }

  const costOf = (card: number): number => {
    const kept = toggled(hand, card);
    const loose = looseIn(kept);
    // A knock comes before any prospect.
    if (pointsIn(loose) <= KNOCK_LIMIT) return pointsIn(loose) - 1000;
    const outs = cardsOf(outsOf(kept)).filter((out) => has(unseen, out));
    const gain = outs.reduce((sum, out) => sum + Math.max(0, pointsIn(loose) - deadwoodOf(toggled(kept, out))), 0);
    const helps = MELD_PAIRS[card]?.some(
      (pair) =>
        pair.some((other) => has(taken, other)) && pair.every((other) => has(taken, other) || has(unseen, other)),
    );
    return pointsIn(loose) - (DRAWS_AHEAD * gain) / sizeOf(unseen) + (helps ? HELPS_OPPONENT_COST : 0);
  };
  return knockOrDiscard(sight, leastBy(discardsOf(sight), costOf)[0] as number);
}

/** Read on first use, so that the other levels do not wait for them. */
let networks: Networks | undefined;

function hard(sight: GinRummySight): GinRummyMove {
  networks ??= { belief: readNetwork(BELIEF_SIZES, BELIEF_WEIGHTS), value: readNetwork(VALUE_SIZES, VALUE_WEIGHTS) };
  return bestOf(choicesOf(networks, sight)).move;
}

function drawMove(sight: GinRummySight, wants: (top: number) => boolean): GinRummyMove {
  const top = cardOnOffer(sight);
  return top !== undefined && wants(top) ? { move: 'drawCardFromDiscard' } : declineMove(sight);
}

function discardsOf({ legalMoves }: GinRummySight): number[] {
  return legalMoves.flatMap((move) => (move.move === 'discardCard' ? [move.card] : []));
}

function knockOrDiscard({ legalMoves }: GinRummySight, card: number): GinRummyMove {
  const mayKnock = legalMoves.some((move) => move.move === 'knock' && move.card === card);
  return { move: mayKnock ? 'knock' : 'discardCard', card };
}

/** All the cards that tie for the least cost. */
function leastBy(cards: readonly number[], costOf: (card: number) => number): number[] {
  const costs = cards.map(costOf);
  const least = Math.min(...costs);
  return cards.filter((_, place) => costs[place] === least);
}
