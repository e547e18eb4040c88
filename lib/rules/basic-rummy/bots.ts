import type { Bots } from '../../engine/bots.ts';
import type { Random } from '../../engine/random.ts';
import { CARD_IDS, without } from '../cards.ts';
import type { BasicRummyContract } from './contract.ts';
import { cardsCompleting, pointsOf } from './melds.ts';
import type { Memory, Pile } from './state.ts';
import { chooseMove, type Situation, type Strategy } from './strategy.ts';

export const basicRummyBots: Bots<BasicRummyContract, Memory> = {
  rules: 'basic-rummy',
  easy: (sight, random) => chooseMove(easy(random), sight),
  medium: (sight) => chooseMove(medium, sight),
  hard: (sight) => chooseMove(hard, sight),
};

// Choices are weighed in outs: cards that would complete a meld in the hand.

/** Small enough that points only settle ties. */
const OUTS_PER_POINT = 0.05;
/** The cost of a discard that completes a meld for somebody else. */
const HELPS_OPPONENT_COST = 2;
/** What a discard must add to be worth more than a blind draw. */
const MIN_GAIN_TO_SPECULATE = 3;

/** Lays down all that it can, and tends to discard high cards, even those that were close to a meld. */
function easy(random: Random): Strategy {
  return {
    speculates: () => false,
    holdsBack: () => false,
    discardScore: () => (card) => pointsOf([card]) + random.below(8),
  };
}

/** Keeps the cards that are closest to a meld, and otherwise sheds points. */
const medium: Strategy = {
  speculates: () => false,
  holdsBack: () => false,
  discardScore:
    ({ plan }) =>
    (card) =>
      cardsCompleting(without(plan.loose, [card])).size + OUTS_PER_POINT * pointsOf([card]),
};

/** Counts cards, and keeps its melds in hand while it is safe: nobody can lay off on them, and going out pays double. */
const hard: Strategy = {
  speculates(situation, top) {
    const { loose } = situation.plan;
    const outsOf = liveOuts(situation);
    const needed = outsOf(loose) + MIN_GAIN_TO_SPECULATE;
    return loose.some((card) => outsOf([...without(loose, [card]), top]) >= needed);
  },
  holdsBack({ view, seat, out, memory }) {
    if (memory.laid || memory.opened.includes(seat)) return false;
    const others = view.hand_counts.filter((_, other) => other !== seat && !out.includes(other));
    // At a full table somebody is always down to a few cards, so giving up that early would never pay.
    const dangerousHand = others.length < 3 ? 3 : 1;
    return others.every((count) => count > dangerousHand);
  },
  discardScore(situation) {
    const { plan, memory, seat } = situation;
    const outsOf = liveOuts(situation);
    const wanted = memory.pickedUp.flatMap((cards, other) => (other === seat ? [] : [...cardsCompleting(cards)]));
    return (card) =>
      outsOf(without(plan.loose, [card])) +
      OUTS_PER_POINT * pointsOf([card]) -
      (wanted.includes(card) ? HELPS_OPPONENT_COST : 0);
  },
};

/** Counts only the outs that have not been seen elsewhere. */
function liveOuts({ hand, melds, memory }: Situation): (loose: Pile) => number {
  const unseen = without(CARD_IDS, [...hand, ...melds.flat(), ...memory.discards, ...memory.pickedUp.flat()]);
  return (loose) => {
    const outs = cardsCompleting(loose);
    return unseen.filter((card) => outs.has(card)).length;
  };
}
