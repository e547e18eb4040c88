// The chips in the middle: gathering the bets, the side pots, and who wins each.
import type { Seat } from '../../engine/index.ts';
import { categoryOf, handValue, type Category } from './hands.ts';
import { isInHand, playerAt, seatsThat, type Table } from './table.ts';

export interface Pot {
  readonly chips: number;
  /** Those who can win it. */
  readonly seats: Seat[];
}

export interface WonPot extends Pot {
  /** The nearest after the button first. */
  readonly winners: Seat[];
  readonly category: Category | null;
}

/** Ends a street. The bets go into the pots, except for what nobody called, which goes back. */
export function gatherBets(table: Table): Table {
  const [, called = 0] = table.players.map(({ paid }) => paid).sort((a, b) => b - a);
  const players = table.players.map((player) => {
    const back = Math.max(player.paid - called, 0);
    return {
      ...player,
      stack: player.stack + back,
      bet: 0,
      paid: player.paid - back,
      uncalled: player.uncalled + back,
      last: player.last === 'fold' ? player.last : null,
    };
  });
  return { ...table, players };
}

/** The main pot, and then the side pots. Each takes a slice of what everyone paid, up to where some hand is all in. */
export function potsOf(table: Table): Pot[] {
  const gathered = table.players.map(({ paid, bet }) => paid - bet);
  const contenders = seatsThat(isInHand, table);
  const stakeOf = (seat: Seat): number => gathered[seat] as number;
  const upTo = (level: number): number => gathered.reduce((sum, chips) => sum + Math.min(chips, level), 0);
  const levels = [...new Set(contenders.map(stakeOf))].filter((level) => level > 0).sort((a, b) => a - b);
  return levels.map((level, index) => ({
    chips: upTo(level) - upTo(levels[index - 1] ?? 0),
    seats: contenders.filter((seat) => stakeOf(seat) >= level),
  }));
}

/** Gives each pot to the best hand that is in it. */
export function awardPots(table: Table): WonPot[] {
  const contenders = seatsThat(isInHand, table, table.button);
  const valueAt = (seat: Seat): number => handValue([...playerAt(table, seat).cards, ...table.board]);
  return potsOf(table).map((pot) => {
    const best = Math.max(...pot.seats.map(valueAt));
    const winners = contenders.filter((seat) => pot.seats.includes(seat) && valueAt(seat) === best);
    return { ...pot, winners, category: contenders.length > 1 ? categoryOf(best) : null };
  });
}

/** What a seat takes from a pot. Odd chips go one each to the first of its winners. */
export function shareOf({ chips, winners }: WonPot, seat: Seat): number {
  const order = winners.indexOf(seat);
  if (order < 0) return 0;
  return Math.floor(chips / winners.length) + (order < chips % winners.length ? 1 : 0);
}
