// The stored form of whoever is in a seat. A game's setup has one for each seat, and so has each `join` at an open table.
import { isPerson, type Level, type Occupant, type Person } from '../engine/setup.ts';

/** Each is one bit of a person's flags, from the lowest. Formats 1 and 2 have a boolean there, for the first. */
const FLAGS = ['reserved', 'erased'] as const;

type SeatOptions = NonNullable<Occupant['seatOptions']>;
type PackedPerson = [playerId: string, name: string, nonce: string, flags: number, seatOptions?: SeatOptions];
export type PackedOccupant = Level | [bot: Level, seatOptions: SeatOptions] | PackedPerson;

export function packOccupant(occupant: Occupant): PackedOccupant {
  const { seatOptions = {} } = occupant;
  const bringsAny = Object.keys(seatOptions).length > 0;
  if (!isPerson(occupant)) return bringsAny ? [occupant.bot, seatOptions] : occupant.bot;
  const flags = FLAGS.reduce((sum, flag, bit) => (occupant[flag] ? sum + 2 ** bit : sum), 0);
  const packed: PackedPerson = [occupant.playerId, occupant.name, occupant.nonce, flags];
  if (bringsAny) packed[4] = seatOptions;
  return packed;
}

export function unpackOccupant(packed: PackedOccupant): Occupant {
  if (!Array.isArray(packed)) return { bot: packed };
  if (packed.length === 2) return { bot: packed[0], seatOptions: packed[1] };
  const [playerId, name, nonce, flags, seatOptions] = packed;
  const person: Person = { playerId, name, nonce };
  const set = FLAGS.filter((_, bit) => flags & (2 ** bit));
  return Object.assign(person, Object.fromEntries(set.map((flag) => [flag, true])), seatOptions && { seatOptions });
}
