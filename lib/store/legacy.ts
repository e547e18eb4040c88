// What the table's formats 1 and 2 need, beyond the defaults of values that they lack. A game that is read from them is
// written again in the newest format, and keeps its origin.
import { hadOldEndings } from '../engine/legacy.ts';
import type { Rules } from '../engine/rules.ts';
import type { Person } from '../engine/setup.ts';
import { readProfile } from './players.ts';
import type { Table } from './table.ts';

/** `isLegacy`: it began in format 1 or 2, where a game's `storage` was free to leave out part of the state. */
export type Origin = [oldEndings: boolean, isLegacy: boolean];

export function originOf(rules: Rules, format: number, stored: Origin): Origin {
  return format > 2 ? stored : [hadOldEndings(rules, format), true];
}

/** Those formats show an erased player's seat only by this name. Anyone could choose it, so the profile decides. */
export async function wasErasedByName(table: Table, { playerId, name }: Person): Promise<boolean> {
  return name === 'Deleted player' && (await readProfile(table, playerId))?.erasedAt !== undefined;
}

/** What the id of a quick match was derived from. A table for two had no size in it. */
export type OldPlace = [place: number] | [place: number, players: number];

/** The games of a ticket that names them by their places, the oldest first. */
export function placesOf(ticket: object): OldPlace[] {
  type Old = { place: number; players?: number; earlier?: number[]; earlierPlayers?: number[] };
  const { place, players, earlier = [], earlierPlayers = [] } = ticket as Old;
  const placeOf = (number: number, size = 2): OldPlace => (size === 2 ? [number] : [number, size]);
  return [
    ...earlier.map((each, at) => placeOf(each, earlierPlayers[at])),
    ...(place >= 0 ? [placeOf(place, players)] : []),
  ];
}
