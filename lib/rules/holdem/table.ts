// The state of both games, and what can be read off it.
import type { Seat } from '../../engine/index.ts';
import { MAX_CHIPS, type Action, type Deed, type Street } from './contract.ts';

/** What a table's options fix for good. */
export interface Terms {
  readonly smallBlind: number;
  readonly bigBlind: number;
  readonly ante: number;
  /** Null if the blinds never double. */
  readonly handsPerLevel: number | null;
  readonly minChips: number;
  readonly maxChips: number;
  readonly pauseSeconds: number;
}

/** An empty seat has a player too: one with no chips, or one who is leaving. */
export interface Player {
  readonly stack: number;
  /** Empty for a seat that was not dealt in. */
  readonly cards: readonly number[];
  /** On this street. */
  readonly bet: number;
  /** In this hand, with `bet`. */
  readonly paid: number;
  /** What went back to the stack in this hand, since nobody called it. */
  readonly uncalled: number;
  /** On this street, or a fold on any. */
  readonly last: Deed | null;
  readonly won: number;
  readonly isShown: boolean;
  readonly isLeaving: boolean;
  readonly isAway: boolean;
  /** Since the last deal. */
  readonly timesAway: number;
  /** Where a tournament's player finished, once their chips are gone. */
  readonly place: number | null;
}

export interface Table {
  readonly terms: Terms;
  readonly players: readonly Player[];
  readonly handNumber: number;
  readonly button: Seat | null;
  readonly smallBlindSeat: Seat | null;
  readonly bigBlindSeat: Seat | null;
  /** Null between hands. */
  readonly street: Street | null;
  readonly board: readonly number[];
  /** The board's cards that are still to come. */
  readonly stub: readonly number[];
  /** Null when nobody has to act. */
  readonly turn: Seat | null;
  /** The least that a raise adds: the last full bet or raise on this street, or else the big blind. */
  readonly fullRaise: number;
  readonly actions: readonly Action[];
  /** How many events an open table has had, or is bound to have. */
  readonly events: number;
}

/** More than all the chips of any tournament, so a blind that stops here still puts everyone all in. */
const MAX_BLIND = 10 * MAX_CHIPS;

export function newPlayer(stack: number): Player {
  return {
    stack,
    cards: [],
    bet: 0,
    paid: 0,
    uncalled: 0,
    last: null,
    won: 0,
    isShown: false,
    isLeaving: false,
    isAway: false,
    timesAway: 0,
    place: null,
  };
}

export function newTable(seats: number, stack: number, terms: Terms): Table {
  return {
    terms,
    players: Array.from({ length: seats }, () => newPlayer(stack)),
    handNumber: 0,
    button: null,
    smallBlindSeat: null,
    bigBlindSeat: null,
    street: null,
    board: [],
    stub: [],
    turn: null,
    fullRaise: 0,
    actions: [],
    events: 0,
  };
}

export function playerAt({ players }: Table, seat: Seat): Player {
  return players[seat] as Player;
}

export function withPlayer(table: Table, seat: Seat, changes: Partial<Player>): Table {
  return { ...table, players: table.players.with(seat, { ...playerAt(table, seat), ...changes }) };
}

/** The blinds of the hand in play, or of the last one. */
export function blindsOf({ terms, handNumber }: Table): { smallBlind: number; bigBlind: number } {
  const level = terms.handsPerLevel ? Math.floor(Math.max(handNumber - 1, 0) / terms.handsPerLevel) : 0;
  const doubled = (blind: number): number => Math.min(blind * 2 ** level, MAX_BLIND);
  return { smallBlind: doubled(terms.smallBlind), bigBlind: doubled(terms.bigBlind) };
}

/** Something that is true or false of a seat. */
type Test = (table: Table, seat: Seat) => boolean;

/** The seats that pass the test, once round the table from the one after `seat`. Without one, from the lowest. */
export function seatsThat(test: Test, table: Table, seat: Seat | null = null): Seat[] {
  const { players } = table;
  return players.map((_, step) => ((seat ?? -1) + 1 + step) % players.length).filter((each) => test(table, each));
}

export function bySeat<T>(read: (table: Table, seat: Seat) => T, table: Table): T[] {
  return table.players.map((_, seat) => read(table, seat));
}

function isDealtIn(table: Table, seat: Seat): boolean {
  return table.street !== null && playerAt(table, seat).cards.length > 0;
}

export function isInHand(table: Table, seat: Seat): boolean {
  return isDealtIn(table, seat) && playerAt(table, seat).last !== 'fold';
}

export function isAllIn(table: Table, seat: Seat): boolean {
  return isInHand(table, seat) && playerAt(table, seat).stack === 0;
}

export function canBet(table: Table, seat: Seat): boolean {
  return isInHand(table, seat) && playerAt(table, seat).stack > 0;
}

/** Even a leaver who has folded stays to the end of the hand, since only then are the scores brought up to date. */
export function isVacant(table: Table, seat: Seat): boolean {
  const { isLeaving, stack } = playerAt(table, seat);
  return (isLeaving || stack === 0) && !isDealtIn(table, seat);
}

export function isAway(table: Table, seat: Seat): boolean {
  return playerAt(table, seat).isAway && !isVacant(table, seat);
}

/** The chips in front of a seat. Those of a player who has gone went with them. */
export function stackOf(table: Table, seat: Seat): number {
  return isVacant(table, seat) ? 0 : playerAt(table, seat).stack;
}

/** A seat's chips as the last finished hand left them. */
export function scoreOf(table: Table, seat: Seat): number {
  const { stack, paid } = playerAt(table, seat);
  return stack + paid;
}

export function shownBy(table: Table, seat: Seat): number[] | null {
  const { isShown, cards } = playerAt(table, seat);
  return isShown ? [...cards] : null;
}

/** All the chips in the middle, with the bets. */
export function totalPot({ players }: Table): number {
  return players.reduce((sum, { paid }) => sum + paid, 0);
}
