import { seededRandom, type Random } from '../../engine/index.ts';
import { CARD_IDS } from '../cards.ts';
import type { HoldemView } from './contract.ts';
import { HOLDINGS, setOf, valueOf, type CardSet } from './strength.ts';

/** How likely a player is to have each of `HOLDINGS`, on any scale. */
export type Range = Float64Array;

export const ANY_TWO: Range = new Float64Array(HOLDINGS.length).fill(1);

const CARDS = CARD_IDS.map((card) => setOf([card]));
/** A deal is given up after this many cards that were taken already, so that the work has a limit. */
const REDRAWS = 40;
const GRAIN = 2 ** 30;

/** The share of the pot that a hand wins at a showdown against those ranges, over that many random deals. */
export function equityOf({ hand, board }: HoldemView, ranges: readonly Range[], deals: number, given: Random): number {
  // The server's random numbers each cost a hash.
  const random = seededRandom(String(given.below(GRAIN)));
  const [own, shared] = [setOf(hand), setOf(board)];
  const draws = ranges.map((range) => drawFrom(range, random));
  const anyCard = (): CardSet => CARDS[random.below(CARDS.length)] as CardSet;
  let [takenLow, takenHigh, redraws, won, dealt] = [0, 0, 0, 0, 0];

  function take(draw: () => CardSet): CardSet {
    let cards = draw();
    while ((cards.low & takenLow) | (cards.high & takenHigh) && ++redraws < REDRAWS) cards = draw();
    takenLow |= cards.low;
    takenHigh |= cards.high;
    return cards;
  }

  for (let deal = 0; deal < deals; deal++) {
    takenLow = own.low | shared.low;
    takenHigh = own.high | shared.high;
    redraws = 0;
    const others = draws.map(take);
    let { low, high } = shared;
    for (let size = board.length; size < 5; size++) {
      const card = take(anyCard);
      low |= card.low;
      high |= card.high;
    }
    if (redraws >= REDRAWS) continue;
    dealt++;
    const value = valueOf(own.low | low, own.high | high);
    let sharers = 1;
    const isBest = others.every((other) => {
      const theirs = valueOf(other.low | low, other.high | high);
      if (theirs === value) sharers++;
      return theirs <= value;
    });
    if (isBest) won += 1 / sharers;
  }
  return won / (dealt || 1);
}

function drawFrom(range: Range, random: Random): () => CardSet {
  if (range === ANY_TWO) return () => HOLDINGS[random.below(HOLDINGS.length)] as CardSet;
  let total = 0;
  const running = range.map((weight) => (total += weight));
  return () => {
    const mark = (random.below(GRAIN) / GRAIN) * total;
    let from = 0;
    for (let to = running.length - 1; from < to;) {
      const middle = (from + to) >> 1;
      if ((running[middle] as number) > mark) to = middle;
      else from = middle + 1;
    }
    return HOLDINGS[from] as CardSet;
  };
}
