// What the viewer is about to decide, and the sizes of raise that they are offered.
import type { Move, Started } from 'parlour/board';
import type { HoldemView } from '../../../rules/holdem/contract.ts';
import type { Holdem, HoldemEvent } from './history.ts';

/**
 * Names the viewer's next decision. It changes with each hand, each street and each bet of their own, and not with what
 * others do, so whatever is prepared under it cannot be used for a later one.
 */
export function decisionOf(events: readonly HoldemEvent[], you: number | null): number {
  const opens = ({ type, seat }: HoldemEvent): boolean =>
    ['deal', 'board', 'settle'].includes(type) || (seat === you && type !== 'sitOut');
  return events.findLast(opens)?.version ?? 0;
}

/** All the chips in the middle, with the bets. */
export function potOf({ pots, bets }: Pick<HoldemView, 'pots' | 'bets'>): number {
  return [...pots.map(({ chips }) => chips), ...bets].reduce((sum, chips) => sum + chips, 0);
}

export interface Sizes {
  readonly least: number;
  readonly halfPot: number;
  readonly pot: number;
  readonly allIn: number;
}

/** Each is a `to`. Undefined unless the viewer may raise. */
export function sizesOf(view: HoldemView, you: number): Sizes | undefined {
  const { minRaise: least, potRaise: pot, maxRaise: allIn, toCall, bets } = view;
  if (least === null || pot === null || allIn === null) return undefined;
  const half = (bets[you] ?? 0) + toCall + Math.ceil((potOf(view) + toCall) / 2);
  return { least, halfPot: within(half, { least, allIn }), pot, allIn };
}

export function within(to: number, { least, allIn }: Pick<Sizes, 'least' | 'allIn'>): number {
  return Math.min(Math.max(to, least), allIn);
}

export function isFirstBet({ street, bets }: HoldemView): boolean {
  return street !== 'preflop' && bets.every((bet) => bet === 0);
}

/** The viewer's own chips and cards after a move. What follows from it, such as the next street, is left to the server. */
export function predict({ view, you }: Started<Holdem>, move: Move<Holdem>): HoldemView | undefined {
  if (you === null || move.move === 'sitOut') return undefined;
  const [stack = 0, bet = 0, paid = 0] = [view.stacks[you], view.bets[you], view.paid[you]];
  const chips = move.move === 'raise' ? move.to - bet : move.move === 'call' ? view.toCall : 0;
  return {
    ...view,
    stacks: view.stacks.with(you, stack - chips),
    bets: view.bets.with(you, bet + chips),
    paid: view.paid.with(you, paid + chips),
    inHand: view.inHand.with(you, move.move !== 'fold'),
    allIn: view.allIn.with(you, chips === stack),
    lastAction: view.lastAction.with(you, move.move === 'raise' && isFirstBet(view) ? 'bet' : move.move),
    toCall: 0,
  };
}

/** False too in a predicted view, where the seat on turn has acted and owes nothing. */
export function mustAct({ view, turn }: Started<Holdem>, seat: number): boolean {
  return turn === seat && (view.toCall > 0 || [null, 'smallBlind', 'bigBlind'].includes(view.lastAction[seat] ?? null));
}
