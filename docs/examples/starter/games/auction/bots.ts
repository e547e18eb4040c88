import { pick, type Bots, type MoveOf } from 'parlour/engine';
import type { contract } from './rules.ts';

type Bid = MoveOf<typeof contract>;

/** A bot sees what a person in its seat would see, and gives one of its legal moves. */
export const auctionBots: Bots<typeof contract> = {
  rules: 'auction',
  easy: ({ legalMoves }, random) => pick(legalMoves, random),
  medium: ({ legalMoves, view }) => atLeast(view.prize, legalMoves) ?? legalMoves[legalMoves.length - 1],
  // Most people bid what a prize is worth. This bids a little more, or throws its lowest card away.
  hard: ({ legalMoves, view }, random) => atLeast(view.prize + 1 + random.below(2), legalMoves) ?? legalMoves[0],
};

function atLeast(value: number, bids: readonly Bid[]): Bid | undefined {
  return bids.find(({ card }) => card >= value);
}
