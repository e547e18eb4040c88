// The hands that have been played, from the events alone.
import type { GameEvent } from 'parlour/board';
import type { HoldemContract, TournamentContract } from '../../../rules/holdem/contract.ts';
import { bestFive } from '../../../rules/holdem/hands.ts';

export type Holdem = HoldemContract | TournamentContract;
export type HoldemEvent = GameEvent<Holdem>;
export type Deal = Extract<HoldemEvent, { type: 'deal' }>;
export type Settle = Extract<HoldemEvent, { type: 'settle' }>;

export interface PastHand {
  readonly deal: Deal;
  /** What came between the two. */
  readonly play: readonly HoldemEvent[];
  readonly settle: Settle;
}

/** Newest first. */
export function lastHands(events: readonly HoldemEvent[], most: number): PastHand[] {
  const hands: PastHand[] = [];
  let end = -1;
  for (let index = events.length - 1; index >= 0 && hands.length < most; index--) {
    const event = events[index];
    if (event?.type === 'settle') end = index;
    if (event?.type === 'deal' && end > index)
      hands.push({ deal: event, play: events.slice(index + 1, end), settle: events[end] as Settle });
  }
  return hands;
}

/** The end of the hand whose cards still lie on the table. */
export function settledHand(events: readonly HoldemEvent[]): Settle | undefined {
  const last = events.findLast(({ type }) => type === 'deal' || type === 'settle');
  return last?.type === 'settle' ? last : undefined;
}

export interface Outcome {
  readonly seat: number;
  readonly won: number;
  /** The pots that it won or shared, by their place. The main pot is 0. */
  readonly pots: readonly number[];
  /** Empty for a hand that was not shown. */
  readonly five: readonly number[];
}

/** Everyone who won or showed: the winners in the order of their pots, and then the rest. */
export function outcomesOf({ pots, won, shown, board }: Settle): Outcome[] {
  const showed = shown.flatMap((cards, seat) => (cards ? [seat] : []));
  return [...new Set([...pots.flatMap(({ winners }) => winners), ...showed])].map((seat) => ({
    seat,
    won: won[seat] ?? 0,
    pots: pots.flatMap(({ winners }, place) => (winners.includes(seat) ? [place] : [])),
    five: shown[seat] ? bestFive([...shown[seat], ...board]) : [],
  }));
}

/** What the hand gained or cost a seat that was dealt in. */
export function netOf({ deal, play, settle }: PastHand, seat: number): number {
  const paid = play.map((event) =>
    event.seat === seat && (event.type === 'call' || event.type === 'raise') ? event.chips : 0,
  );
  const spent = [deal.antes[seat] ?? 0, deal.bets[seat] ?? 0, ...paid].reduce((sum, chips) => sum + chips);
  return (settle.won[seat] ?? 0) + (settle.uncalled[seat] ?? 0) - spent;
}
