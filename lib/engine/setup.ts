import { defaultSeatOptions, type Contract, type OptionsOf, type SeatOptionsOf } from './contract.ts';
import type { CompleteRules, Rules, Seat } from './rules.ts';
import { openStream, type Stream } from './stream.ts';

export const LEVELS = ['easy', 'medium', 'hard'] as const;
export type Level = (typeof LEVELS)[number];

interface Bringing {
  /** Absent for the defaults. */
  readonly seatOptions?: SeatOptionsOf<Contract>;
}

export interface Person extends Bringing {
  readonly playerId: string;
  readonly name: string;
  readonly nonce: string;
  /** The seat is kept for this player, who has not taken it yet. */
  readonly reserved?: true;
  /** The player has been deleted, so their tokens open this game no more. */
  readonly erased?: true;
}

export type Occupant = Person | (Bringing & { readonly bot: Level });

/** With the entries, this decides everything that happens in a game. Once play starts, only an open table's seats change. */
export interface Setup<C extends Contract = Contract, State = unknown, Memory = unknown> {
  readonly id: string;
  readonly rules: CompleteRules<C, State, Memory>;
  readonly options: OptionsOf<C>;
  /** 32 bytes, in hex. */
  readonly seed: string;
  readonly seats: readonly (Occupant | null)[];
  /** Those that an open table was made with, by seat. In any other game they are the occupants' own. */
  readonly nonces?: readonly string[];
  /** The game began under an earlier release, and must replay by that release's endings. See legacy.ts. */
  readonly oldEndings?: boolean;
}

export function isPerson(occupant: Occupant | null | undefined): occupant is Person {
  return occupant != null && 'playerId' in occupant;
}

/** The seats of people, with those that are reserved. */
export function peopleOf({ seats }: Setup): Seat[] {
  return seats.flatMap((occupant, seat) => (isPerson(occupant) ? seat : []));
}

export function botAt({ seats }: Setup, seat: Seat): Level | null {
  const occupant = seats[seat];
  return occupant && 'bot' in occupant ? occupant.bot : null;
}

export function seatOf({ seats }: Setup, playerId: string | undefined): Seat | null {
  const seat = seats.findIndex((occupant) => isPerson(occupant) && occupant.playerId === playerId);
  return seat < 0 ? null : seat;
}

export function findPerson({ seats }: Setup, playerId: string | undefined): Person | undefined {
  return seats.filter(isPerson).find((person) => person.playerId === playerId);
}

/** Who that is, as others are told. */
export function introduce(occupant: Occupant): { playerId?: string; bot?: Level; name: string; reserved?: true } {
  if (isPerson(occupant)) {
    return { playerId: occupant.playerId, name: occupant.name, ...(occupant.reserved && { reserved: true }) };
  }
  return { bot: occupant.bot, name: `${occupant.bot.charAt(0).toUpperCase()}${occupant.bot.slice(1)} bot` };
}

/** Whether people come and go during play. */
export function isOpenTable({ admit }: Pick<Rules, 'admit'>): boolean {
  return Boolean(admit);
}

/** The number of seats where none is asked for. */
export function usualSize(rules: Rules): number {
  return rules.contract.players[isOpenTable(rules) ? 'max' : 'min'];
}

/** An open table as it starts, with nobody at it. It keeps the nonces of those who were to sit there. */
export function emptied<S extends Setup>(setup: S): S {
  return { ...setup, nonces: noncesOf(setup), seats: setup.seats.map(() => null) };
}

export function seatOptionsOf({ rules, seats }: Setup, seat: Seat): SeatOptionsOf<Contract> {
  return Object.assign(defaultSeatOptions(rules.contract), seats[seat]?.seatOptions);
}

/** What `start` and `teams` get. At an open table it must not depend on who sits there now. */
export function startingSeatOptions(setup: Setup): SeatOptionsOf<Contract>[] {
  const { rules, seats } = setup;
  return seats.map((_, seat) => (isOpenTable(rules) ? defaultSeatOptions(rules.contract) : seatOptionsOf(setup, seat)));
}

/** A team number for each seat, in a game that has teams. */
export function teamsOf(setup: Setup): number[] | undefined {
  const { rules, seats, options } = setup;
  const teams = rules.teams?.(seats.length, options, startingSeatOptions(setup));
  if (teams && teams.length !== seats.length) {
    throw new Error(`The teams() of ${rules.contract.name} must give a number for each of the ${seats.length} seats.`);
  }
  return teams && [...teams];
}

export function noncesOf({ seats, nonces }: Setup): string[] {
  return nonces ? [...nonces] : seats.map((occupant) => (isPerson(occupant) ? occupant.nonce : ''));
}

const streams = new WeakMap<Setup, Stream>();

/** Remembered per setup, so that a block is hashed once and not once for each die. */
export function streamOf(setup: Setup): Stream {
  let stream = streams.get(setup);
  if (!stream) streams.set(setup, (stream = openStream(setup.seed, setup.id, noncesOf(setup))));
  return stream;
}
