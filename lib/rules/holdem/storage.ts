// A table is stored as lists of values without their names, which makes it about a sixth of the size.
import { DEEDS, STREETS, type Action } from './contract.ts';
import type { Player, Table, Terms } from './table.ts';

interface Codec<T> {
  pack(value: T): unknown;
  unpack(packed: unknown): T;
}

const plain = { pack: (value: unknown): unknown => value, unpack: (packed: unknown): never => packed as never };

/** A word by its place in the list, and null as -1. */
function word<T>(words: readonly T[]): Codec<T> {
  return { pack: (value) => words.indexOf(value), unpack: (packed) => (words[packed as number] ?? null) as T };
}

function list<T>(item: Codec<T>): Codec<readonly T[]> {
  return { pack: (items) => items.map(item.pack), unpack: (packed) => (packed as unknown[]).map(item.unpack) };
}

/** The order of the fields is the stored format. */
function row<T>(fields: { [Name in keyof T]: Codec<T[Name]> }): Codec<T> {
  const names = Object.keys(fields) as (keyof T)[];
  return {
    pack: (value) => names.map((name) => fields[name].pack(value[name])),
    unpack: (packed) =>
      Object.fromEntries(names.map((name, index) => [name, fields[name].unpack((packed as unknown[])[index])])) as T,
  };
}

const terms = row<Terms>({
  smallBlind: plain,
  bigBlind: plain,
  ante: plain,
  handsPerLevel: plain,
  minChips: plain,
  maxChips: plain,
  pauseSeconds: plain,
});

const player = row<Player>({
  stack: plain,
  cards: plain,
  bet: plain,
  paid: plain,
  uncalled: plain,
  last: word(DEEDS),
  won: plain,
  isShown: plain,
  isLeaving: plain,
  isAway: plain,
  timesAway: plain,
  place: plain,
});

const action = row<Action>({
  seat: plain,
  street: word(STREETS),
  deed: word(DEEDS),
  chips: plain,
  toCall: plain,
  pot: plain,
});

export const storage = row<Table>({
  terms,
  players: list(player),
  handNumber: plain,
  button: plain,
  smallBlindSeat: plain,
  bigBlindSeat: plain,
  street: word(STREETS),
  board: plain,
  stub: plain,
  turn: plain,
  fullRaise: plain,
  actions: list(action),
  events: plain,
});
