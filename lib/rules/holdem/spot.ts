// What every level reads from its sight, and the moves that it answers with.
import type { Seat, Sight } from '../../engine/index.ts';
import type { BettingMove, HoldemView, Memory } from './contract.ts';

const { max, min, round } = Math;

/** The part of a sight that both games have. */
export type HoldemSight = Pick<Sight, 'seat'> & { readonly view: HoldemView; readonly memory: Memory };

export interface Spot {
  /** The others who are still in the hand. */
  readonly rivals: readonly Seat[];
  /** What a call could win, with the call. It leaves out chips that this seat cannot match. */
  readonly pot: number;
  /** The share of that pot which a call costs. A hand that wins more often than this gains by calling. */
  readonly price: number;
  /** The bet to match on this street. */
  readonly bet: number;
  /** The most that this seat can bet on this street and be called. */
  readonly depth: number;
}

export function spotOf({ seat, view }: HoldemSight): Spot {
  const { bets, paid, stacks, inHand, toCall } = view;
  const rivals = [...inHand.keys()].filter((other) => inHand[other] && other !== seat);
  const reach = (each: Seat): number => (bets[each] as number) + (stacks[each] as number);
  const stake = (paid[seat] as number) + toCall;
  const pot = paid.reduce((sum, chips) => sum + min(chips, stake), toCall);
  const depth = min(reach(seat), max(...rivals.map(reach)));
  return { rivals, pot, price: toCall / pot, bet: (bets[seat] as number) + toCall, depth };
}

export function checkOrFold({ toCall }: HoldemView): BettingMove {
  return { move: toCall > 0 ? 'fold' : 'check' };
}

export function checkOrCall({ toCall }: HoldemView): BettingMove {
  return { move: toCall > 0 ? 'call' : 'check' };
}

/** The legal raise that is nearest to `to`, or a call where there is none. */
export function raiseTo(view: HoldemView, to: number): BettingMove {
  const { minRaise, maxRaise } = view;
  if (minRaise === null || maxRaise === null) return checkOrCall(view);
  return { move: 'raise', to: min(maxRaise, max(minRaise, round(to))) };
}
