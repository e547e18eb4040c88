// How a game ends when players leave, and everyone's place once it has ended.
import { eliminatedOf, outOf } from './decisions.ts';
import { isEmptySeat } from './openTable.ts';
import type { Match } from './position.ts';
import type { Ending, Result, Seat } from './rules.ts';
import { botAt, teamsOf } from './setup.ts';

export interface Standings {
  readonly winners: Seat[];
  /** One for each seat, from 1. Null if the game was abandoned, and at an open table. */
  readonly ranks: number[] | null;
}

export type Leaving = 'resigned' | 'timeout';

export const ABANDONED: Result = { winner: null, reason: 'abandoned' };

/**
 * `{ winners, ranks }`, or null until the game is finished.
 *
 * They follow from the position, so they are never stored.
 */
export function standingsOf(match: Match): Standings | null {
  const { state, result, holders } = match.position;
  if (!result) return null;
  if (state === null || holders || result.reason === 'abandoned') return { winners: [], ranks: null };
  const ending = match.setup.rules.result(state) ?? { winners: result.reason === 'move-limit' ? [] : lastSide(match) };
  return standingsFrom(match, ending);
}

/** The result of a game that its rules have ended. */
export function resultOf(match: Match, given: Result | Ending): Result {
  if (!('winners' in given) && (match.position.out.length === 0 || standsAsGiven(match, given))) return given;
  const reason = given.reason ?? (winnersIn(given).length > 0 ? 'won' : 'stalemate');
  return { winner: soleOf(standingsFrom(match, given).winners), reason };
}

/** The result once `leavers` have gone, or null if the others play on. They are already out in `match`. */
export function resultOfLeaving(match: Match, leavers: readonly Seat[], reason: Leaving): Result | null {
  const { setup, position } = match;
  const hasPeople = setup.seats.some((_, seat) => !position.out.includes(seat) && !botAt(setup, seat));
  const isDecided = hasOneSideLeft(match) || (setup.oldEndings && setup.seats.length === 1);
  if (!isDecided) return hasPeople && remainingOf(match).length > 0 ? null : ABANDONED;
  if (neverCame(match, leavers, reason) || (leavers.length > 1 && !hasPeople)) return ABANDONED;
  return { winner: soleOf(lastSide(match)), reason };
}

/** A stand-in cannot win, which the rules do not know. So the game ends when only stand-ins oppose one side. */
export function resultOfEliminating(match: Match): Result | null {
  const mayBeDecided = match.setup.rules.eliminated && match.position.out.length > 0;
  return mayBeDecided && hasOneSideLeft(match) ? { winner: soleOf(lastSide(match)), reason: 'won' } : null;
}

/** Whether a player ran out of time without ever moving. Nobody should win or lose a game by that. */
export function neverCame({ position }: Match, leavers: readonly Seat[], reason: Leaving): boolean {
  return reason === 'timeout' && leavers.some((seat) => !position.moved.includes(seat));
}

function sidesOf({ setup }: Match): readonly number[] {
  return teamsOf(setup) ?? [...setup.seats.keys()];
}

/** False in a game that never had a second side, such as a co-operative one. */
function hasOneSideLeft(match: Match): boolean {
  const sides = sidesOf(match);
  return new Set(sides).size > 1 && new Set(remainingOf(match).map((seat) => sides[seat])).size === 1;
}

/** The seats that are held, and have neither left nor been knocked out. */
export function remainingOf(match: Match): Seat[] {
  const out = outOf(match);
  return [...match.setup.seats.keys()].filter((seat) => !out.includes(seat) && !isEmptySeat(match.position, seat));
}

/** The seats of the side that remains. Those who were knocked out count, and those who left do not. */
function lastSide(match: Match): Seat[] {
  const sides = sidesOf(match);
  const side = sides[remainingOf(match)[0] ?? -1];
  return [...sides.keys()].filter((seat) => sides[seat] === side && !match.position.out.includes(seat));
}

/** Under the old endings, rules with `remove` may name a leaver as the winner. */
function standsAsGiven({ setup }: Match, given: Result | Ending): boolean {
  return !('winners' in given) && setup.rules.remove !== undefined && setup.oldEndings === true;
}

/** Takes the leavers out of the winners and places them last. */
function standingsFrom(match: Match, given: Result | Ending): Standings {
  const { out, outTogether = [] } = match.position;
  const named = winnersIn(given);
  const places = placesIn(match, given);
  const leavers = standsAsGiven(match, given) ? out.filter((seat) => !named.includes(seat)) : out;
  let last = Math.max(...places) + 1;
  for (const seat of leavers.toReversed()) places[seat] = outTogether.includes(seat) ? last : last++;

  const ranks = places.map((place) => 1 + places.filter((other) => other < place).length);
  const seats = [...ranks.keys()];
  const winners = seats.filter((seat) => named.includes(seat) && !leavers.includes(seat));
  const onlyLeaversWon = winners.length === 0 && named.some((seat) => leavers.includes(seat));
  return { winners: onlyLeaversWon ? seats.filter((seat) => ranks[seat] === 1) : winners, ranks };
}

/** A number for each seat, the lower the better: the rules' own ranks, or winners, the others and the eliminated. */
function placesIn(match: Match, given: Result | Ending): number[] {
  const { rules, seats } = match.setup;
  const named = winnersIn(given);
  const { ranks, winners = [] } = given as Partial<Ending>;
  if (!Array.isArray(winners) || !winners.every((seat) => seat in seats)) {
    throw new Error(`The result() of ${rules.contract.name} must give a list of seats as its winners.`);
  }
  if (ranks && (ranks.length !== seats.length || !ranks.every((rank) => Number.isInteger(rank) && rank >= 1))) {
    throw new Error(`The result() of ${rules.contract.name} must rank each of the ${seats.length} seats, from 1.`);
  }
  const lastOutFirst = eliminatedOf(match).toReversed();
  return seats.map((_, seat) => ranks?.[seat] ?? (named.includes(seat) ? 0 : 2 + lastOutFirst.indexOf(seat)));
}

export function winnersIn(given: Result | Ending): readonly Seat[] {
  if ('winners' in given) return given.winners;
  return given.winner === null ? [] : [given.winner];
}

function soleOf(winners: readonly Seat[]): Seat | null {
  return winners.length === 1 ? (winners[0] as Seat) : null;
}
