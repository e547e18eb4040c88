// At an open table people come and go during play. The position says who holds each seat, and the rules say when one
// is vacant. A table that ends sees everyone out first, so that each has a `leave` with their score.
import type { Contract } from './contract.ts';
import type { Entry, LifeEntry, Match, Position, Step } from './position.ts';
import type { Seat } from './rules.ts';
import { instantTimer } from './timers.ts';

/**
 * What must come next, before anybody moves: a vacant seat's `leave`, a closing table's events, or a timer of 0 seconds.
 *
 * @example
 * expect(instantEntry(match)).toMatchObject({ type: 'leave', seat: 2 });
 */
export function instantEntry(match: Match, at = match.position.at): Entry | undefined {
  const timer = instantTimer(match.position);
  return pendingEntry(match, at) ?? (timer && { type: 'timer', seat: null, at, name: timer.name });
}

/** What must come even before a timer of 0 seconds: a vacant seat's `leave`, or a closing table's next event. */
export function pendingEntry(match: Match, at = match.position.at): LifeEntry | undefined {
  const { holders, closing, result } = match.position;
  if (!holders || result) return undefined;
  if (closing) return closingEntry(match, at);
  const seat = vacantOf(match).find((each) => holders[each]);
  return seat === undefined ? undefined : { type: 'leave', seat, at };
}

/** The next entry of a game that is being ended from outside. Only an open table needs more than one. */
export function closingEntry({ position }: Match, at = position.at): LifeEntry {
  const seat = position.holders?.findIndex(Boolean) ?? -1;
  return seat < 0 ? { type: 'abandon', seat: null, at } : { type: 'leave', seat, at };
}

/** The seats that the rules call vacant, lowest first. */
export function vacantOf({ setup: { rules, seats }, position }: Match): Seat[] {
  const vacant = rules.vacant?.(position.state) ?? (rules.vacant ? null : []);
  if (Array.isArray(vacant) && vacant.every((seat) => Number.isInteger(seat) && seat in seats)) {
    return vacant.toSorted((a, b) => a - b);
  }
  throw new Error(`The vacant() of ${rules.contract.name} must give a list of seats.`);
}

export function isEmptySeat({ holders }: Position, seat: Seat): boolean {
  return holders?.[seat] === null;
}

export function emptySeatsOf({ setup, position }: Match): Seat[] {
  return [...setup.seats.keys()].filter((seat) => isEmptySeat(position, seat));
}

/**
 * Where a person sat in that position of an open table, if anywhere. A secret is theirs only if it was told to that seat.
 *
 * @example
 * const seen = eventOf(step, seatHeldBy(step.position, 'ada'));
 */
export function seatHeldBy({ holders = [] }: Position, playerId: string | undefined): Seat | null {
  const seat = playerId === undefined ? -1 : holders.findIndex((holder) => holder?.playerId === playerId);
  return seat < 0 ? null : seat;
}

/**
 * The match after a step. At an open table, its setup has those who sit there then.
 *
 * @example
 * const end = steps.reduce(matchAfter, start);
 */
export function matchAfter<C extends Contract, State, Memory>(
  { setup }: Match<C, State, Memory>,
  step: Step,
): Match<C, State, Memory> {
  const { entry } = step;
  const position = step.position as Position<State>;
  if (!position.holders || (entry.type !== 'join' && entry.type !== 'leave')) return { setup, position };
  return { setup: { ...setup, seats: setup.seats.with(entry.seat as Seat, entry.occupant ?? null) }, position };
}
