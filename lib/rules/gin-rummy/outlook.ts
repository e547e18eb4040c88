// Sums up a hand of ten cards and its prospects, for the network that says what it is worth to `hard`.
import { MELD_PAIRS, type Belief } from './belief.ts';
import type { GinRummySight, Knowledge } from './knowledge.ts';
import { KNOCK_LIMIT } from './melds.ts';
import { opponentOf } from './state.ts';
import {
  cardsOf,
  has,
  looseIn,
  minus,
  outsOf,
  pointsAfterDiscard,
  pointsIn,
  sizeOf,
  toggled,
  valueOf,
  type Suits,
} from './suits.ts';
import { DEAD_CARDS } from './turn.ts';

const { exp, max, min } = Math;

/** The numbers of inputs, of units in each hidden layer and of outputs. */
export const VALUE_SIZES = [48, 48, 24, 4];

/** The network's outputs: what the hand is worth if the opponent moves next, if it knocks, and if it draws next. The fourth is unused. */
export const PLAY_ON = 0;
export const KNOCK = 1;
export const DRAW = 2;

/** What does not depend on the choice of a discard. */
export interface Situation {
  readonly belief: Belief;
  /** The cards that the deck may hold. */
  readonly unseen: readonly number[];
  /** By card id: the chance that it is the next in the deck. */
  readonly next: readonly number[];
  readonly inputs: readonly number[];
}

/** The network was trained on games to 100, and more points to go than that look the same to it. */
const FAR = 100;

export function situationOf(sight: GinRummySight, knowledge: Knowledge, belief: Belief): Situation {
  const { seat, options, view, memory } = sight;
  const unseen = cardsOf(knowledge.unseen);
  const inDeck = sum(unseen, (card) => 1 - at(belief.held, card));
  const next = belief.held.map(() => 0);
  for (const card of unseen) next[card] = (1 - at(belief.held, card)) / inDeck;

  const draws = view.deck - DEAD_CARDS;
  const toGo = (player: number): number => min(max(options.target - at(memory.scores, player), 1), FAR);
  const [own, theirs] = [toGo(seat), toGo(opponentOf(seat))];
  const possible = [...unseen, ...cardsOf(knowledge.taken)];
  const [last = 10, beforeLast = 10] = knowledge.thrown.map(valueOf).reverse();
  const inputs = [
    own / FAR,
    exp(-own / 10),
    exp(-own / 30),
    theirs / FAR,
    exp(-theirs / 10),
    exp(-theirs / 30),
    draws / 15 - 1,
    exp(-draws / 3),
    exp(-knowledge.thrown.length / 3),
    sizeOf(knowledge.taken) / 3,
    last / 10,
    beforeLast / 10,
    sum(possible, (card) => at(belief.loose, card) * valueOf(card)) / 25,
    sum(possible, (card) => at(belief.loose, card)) / 5,
    sum(unseen, (card) => at(next, card) * at(belief.wanted, card)) * 5,
  ];
  return { belief, unseen, next, inputs };
}

/** The network's inputs for a hand, and for the card that it has just discarded. A change needs new weights. */
export function handInputs(situation: Situation, hand: Suits, discarded?: number): number[] {
  const { belief } = situation;
  const looseSuits = looseIn(hand);
  const loose = cardsOf(looseSuits);
  const deadwood = pointsIn(looseSuits);
  const highest = (place: number): number => (place < loose.length ? valueOf(at(loose, place)) / 10 : 0);
  const danger = discarded ? at(belief.wanted, discarded) : 0;
  const layOffs = cardsOf(outsOf(minus(hand, looseSuits)));
  return situation.inputs.concat(
    [
      deadwood / 25,
      min(deadwood, 12) / 6,
      Number(deadwood <= KNOCK_LIMIT),
      Number(loose.length > 0),
      Number(loose.length > 1),
      Number(loose.length > 2),
      Number(loose.length > 3),
      Number(loose.length > 4),
      loose.length / 5,
      highest(0),
      highest(1),
      highest(2),
      sum(loose, (card) => at(belief.fits, card) * valueOf(card)) / 3,
      sum(loose, (card) => at(belief.wanted, card)) * 2,
      sum(layOffs, (card) => at(belief.loose, card) * valueOf(card)) / 3,
      danger * 3,
      discarded ? (danger * valueOf(discarded)) / 3 : 0,
      discarded ? at(belief.fits, discarded) * 3 : 0,
      discarded ? max(0, 5 - valueOf(discarded)) / 4 : 0,
    ],
    afterOneDraw(situation, hand, looseSuits),
    afterTwoDraws(situation, hand, loose),
  );
}

function afterOneDraw({ belief, unseen, next }: Situation, hand: Suits, loose: Suits): number[] {
  const outs = outsOf(hand);
  const deadwood = pointsIn(loose);
  const lowCards = pointsAfterDiscard(loose);
  const count = sizeOf(loose);
  let [gin, low, knock, gain, meldGain, newMeld, longerMeld, freeGain, freeGin] = [0, 0, 0, 0, 0, 0, 0, 0, 0];
  let stranded = loose;
  for (const card of unseen) {
    const chance = at(next, card);
    let after = min(deadwood, lowCards + valueOf(card));
    if (has(outs, card)) {
      const left = looseIn(toggled(hand, card), pointsAfterDiscard);
      const melded = count + 1 - sizeOf(left);
      after = pointsAfterDiscard(left);
      meldGain += chance * (deadwood - after);
      if (melded > 1) newMeld += chance;
      if (melded === 1) longerMeld += chance;
      // An out that the opponent has no use for may also come by the pile.
      const free = chance * (1 - at(belief.wanted, card)) + at(belief.loose, card) / 10;
      freeGain += (free * (deadwood - after) * valueOf(card)) / 10;
      if (after === 0) freeGin += free;
      stranded = minus(stranded, minus(loose, left));
    }
    gain += chance * (deadwood - after);
    if (after === 0) gin += chance;
    if (after <= KNOCK_LIMIT / 2) low += chance;
    if (after <= KNOCK_LIMIT) knock += chance;
  }
  return [
    gin * 10,
    low * 2,
    knock * 2,
    gain / 4,
    meldGain / 2,
    newMeld * 6,
    longerMeld * 8,
    freeGain / 2,
    freeGin * 6,
    pointsIn(stranded) / 15,
    sizeOf(stranded) / 3,
  ];
}

/** How well the loose cards and the melds could grow with two cards that are both still to come. */
function afterTwoDraws({ next }: Situation, hand: Suits, loose: readonly number[]): number[] {
  const pairs = (card: number): number => sum(MELD_PAIRS[card] ?? [], (pair) => at(next, pair[0]) * at(next, pair[1]));
  let [ofLoose, weighted, ofMelded] = [0, 0, 0];
  for (const card of cardsOf(hand)) {
    const chance = pairs(card);
    if (loose.includes(card)) {
      ofLoose += chance;
      weighted += chance * valueOf(card);
    } else ofMelded += chance;
  }
  return [ofLoose * 40, weighted * 6, ofMelded * 60];
}

function at(list: readonly number[], index: number): number {
  return list[index] as number;
}

function sum<T>(items: readonly T[], termOf: (item: T) => number): number {
  let total = 0;
  for (const item of items) total += termOf(item);
  return total;
}
