// What `hard` makes of the opponent's hand. A network judges each card by what became of the cards round it.
import { CARD_IDS, idOf, isCardId, rankOf, suitOf } from '../cards.ts';
import { HAND_SIZE } from './deal.ts';
import type { Knowledge } from './knowledge.ts';
import { evaluate, type Network } from './network.ts';
import { cardsOf, has, sizeOf, valueOf } from './suits.ts';

const { exp, min } = Math;

/** The numbers of inputs, of hidden units and of outputs, which are the fields of `Belief` in order. */
export const BELIEF_SIZES = [28, 20, 4];

/** Chances, by card id. */
export interface Belief {
  /** The opponent holds the card. */
  readonly held: readonly number[];
  /** The opponent holds it as deadwood. */
  readonly loose: readonly number[];
  /** If the opponent lacks it: it would be part of a meld there. */
  readonly wanted: readonly number[];
  /** If the opponent lacks it: it could be laid off on a meld there. */
  readonly fits: readonly number[];
}

/** `top` is the top discard, if it may be taken. The rest of the pile is out of play, and all its chances are 0. */
export function beliefOf(network: Network, knowledge: Knowledge, top?: number): Belief {
  const { hand, taken, unseen } = knowledge;
  const none = (): number[] => Array<number>(CARD_IDS.length + 1).fill(0);
  const belief = { held: none(), loose: none(), wanted: none(), fits: none() };
  const inputsOf = cardInputs(knowledge);
  for (const card of [...cardsOf(hand), ...cardsOf(taken), ...cardsOf(unseen), ...(top ? [top] : [])]) {
    const outputs = evaluate(network, inputsOf(card));
    belief.held[card] = has(unseen, card) ? chanceOf(outputs[0] as number) : Number(has(taken, card));
    if (belief.held[card] !== 0) belief.loose[card] = chanceOf(outputs[1] as number);
    belief.wanted[card] = chanceOf(outputs[2] as number);
    belief.fits[card] = chanceOf(outputs[3] as number);
  }
  return belief;
}

export function chanceOf(logOdds: number): number {
  return 1 / (1 + exp(-logOdds));
}

/** For each card, the other cards of its rank. */
const RANK_MATES = [0, ...CARD_IDS].map((card) =>
  [0, 1, 2, 3].filter((suit) => suit !== suitOf(card)).map((suit) => idOf(rankOf(card), suit)),
);

/** For each card, the pairs with which it makes a run of three. */
const RUN_PAIRS = [0, ...CARD_IDS].map((card) =>
  [-8, -4, 0]
    .map((start) => [0, 4, 8].map((step) => card + start + step).filter((other) => other !== card))
    .filter((pair): pair is [number, number] => pair.every(isCardId)),
);

/** For each card, the pairs with which it makes a meld of three. */
export const MELD_PAIRS = RANK_MATES.map(([a = 0, b = 0, c = 0], card): [number, number][] => [
  [a, b],
  [a, c],
  [b, c],
  ...(RUN_PAIRS[card] ?? []),
]);

/** Gives the network's inputs for a card. The weights were trained on these, so a change needs new ones. */
export function cardInputs(knowledge: Knowledge): (card: number) => number[] {
  const flags = (name: 'taken' | 'unseen' | 'declined'): ((card: number) => number) => {
    const list = [0, ...CARD_IDS].map((card) => Number(card > 0 && has(knowledge[name], card)));
    return (card) => (card > 0 && card < list.length ? (list[card] as number) : 0);
  };
  const [taken, unseen, declined] = [flags('taken'), flags('unseen'), flags('declined')];
  const ofRank = (flag: typeof taken, card: number): number => {
    const first = card - suitOf(card);
    return flag(first) + flag(first + 1) + flag(first + 2) + flag(first + 3) - flag(card);
  };
  const near = (flag: typeof taken, card: number, ranks: number): number =>
    flag(card - 4 * ranks) + flag(card + 4 * ranks);
  /** How many of the card's runs the opponent could hold, with none, one and both of the other cards known. */
  const runsOf = (card: number): [number, number, number] => {
    const runs: [number, number, number] = [0, 0, 0];
    for (const { 0: a, 1: b } of RUN_PAIRS[card] ?? []) {
      if (taken(a) + unseen(a) + taken(b) + unseen(b) === 2) runs[(taken(a) + taken(b)) as 0 | 1 | 2]++;
    }
    return runs;
  };
  // A card was taken for a set or for a run, so the less likely the one, the more likely the other.
  const takenForSet = (card: number): number => taken(card) && 1 / (1 + runsOf(card).reduce((a, b) => a + 2 * b));
  const takenForRun = (card: number): number =>
    taken(card) && Number(ofRank(taken, card) === 0) / (ofRank(unseen, card) < 2 ? 1 : ofRank(unseen, card));

  const values = knowledge.thrown.map(valueOf);
  const [last = 10, beforeLast = 10] = values.toReversed();
  const known = sizeOf(knowledge.taken);
  const share = (HAND_SIZE - known) / sizeOf(knowledge.unseen);
  // Most players throw their highest deadwood, so a card that is higher than a recent discard is melded or elsewhere.
  const byValue = Array.from({ length: 11 }, (_, value) => {
    const lower = values.findLastIndex((each) => each < value);
    const noHigher = values.findLastIndex((each) => each <= value);
    return {
      lowerCount: min(values.filter((each) => each < value).length, 4) / 4,
      lower: lower < 0 ? 0 : 1 / (values.length - lower),
      noHigher: noHigher < 0 ? 0 : 1 / (values.length - noHigher),
    };
  });

  return (card) => {
    const value = valueOf(card);
    const { lowerCount, lower, noHigher } = byValue[value] as (typeof byValue)[number];
    const [openRuns, begunRuns, wholeRuns] = runsOf(card);
    return [
      value / 10,
      Number(rankOf(card) > 10),
      taken(card),
      unseen(card),
      declined(card),
      min(values.length, 15) / 10,
      known / 3,
      2 * share,
      last / 10,
      beforeLast / 10,
      min(10, ...values) / 10,
      lowerCount,
      lower,
      noHigher,
      ofRank(taken, card),
      ofRank(unseen, card) / 2,
      Number(ofRank(taken, card) + ofRank(unseen, card) >= 2),
      ofRank(declined, card),
      ofRank(takenForSet, card),
      openRuns / 2,
      begunRuns,
      wholeRuns,
      near(taken, card, 1),
      near(declined, card, 1),
      near(declined, card, 2),
      near(takenForRun, card, 1),
      near(takenForRun, card, 2),
      near(takenForRun, card, 3),
    ];
  };
}
