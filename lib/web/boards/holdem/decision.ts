// What the viewer is about to decide, and the sizes of raise that they are offered.
import type { HoldemView } from '../../../rules/holdem/contract.ts';
import type { HoldemEvent } from './history.ts';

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
