import type { Contract, Move } from '../engine/contract.ts';
import type { Game, Visibility } from '../engine/game.ts';
import { isWide } from '../engine/match.ts';
import { LIFE_EVENTS, type Entry, type Position, type Step } from '../engine/position.ts';
import type { FindRules, WideResult, WideRules, Seat } from '../engine/rules.ts';
import { isPerson, type Level, type Occupant, type Setup } from '../engine/setup.ts';
import {
  makeEnvelope,
  openEnvelope,
  replayStored,
  unlessUnreadable,
  UnreadableGame,
  type Envelope,
} from './envelope.ts';
import type { Item } from './table.ts';
import { NULL_ARGUMENT } from './values.ts';

type PackedSeat = null | Level | [playerId: string, name: string, nonce: string, reserved: boolean];

/** Values by place and not by name, because every byte of the item is billed on every move. */
type PackedGame = [
  setup: [rules: string, version: number, options: Setup['options'], seed: Uint8Array, seats: PackedSeat[]],
  settings: [visibility: Visibility, hints: boolean, turnSeconds: number | null],
  life: [createdAt: number, creator: Seat, waitMs: number],
  links: [requestHash: string | null, rematchId: string | null, queuePlace: number | null],
  log: PackedLog,
];

export function encodeGame(game: Game): Envelope {
  const { rules, options, seed, seats } = game.setup;
  const { visibility, hints, turnSeconds } = game.settings;
  const packed: PackedGame = [
    [rules.contract.id, rules.version, options, Buffer.from(seed, 'hex'), seats.map(packSeat)],
    [visibility, hints, turnSeconds],
    [game.createdAt, game.creator, game.waitUntil - game.createdAt],
    [game.requestHash, game.rematchId, game.queuePlace],
    packLog(rules, game.checkpoint, game.steps),
  ];
  return makeEnvelope(packed, isWide(game));
}

export function decodeGame(id: string, item: Item, findRules: FindRules): Game {
  const { rulesId, version, packed } = openEnvelope(id, item, (packed: PackedGame) => {
    const [[rulesId, version]] = packed;
    return { rulesId, version, packed };
  });
  // Not part of the replay, so that rules which fail to load are logged as that, and not as a damaged game.
  const rules = findRules(rulesId, version);
  if (!rules) {
    throw new UnreadableGame(id, `this release does not have version ${version} of ${rulesId}`, { lacksRules: true });
  }

  return unlessUnreadable(id, () => {
    const [[, , options, seed, seats], [visibility, hints, turnSeconds], life, links, log] = packed;
    const [createdAt, creator, waitMs] = life;
    const [requestHash, rematchId, queuePlace] = links;
    const setup = { id, rules, options, seed: Buffer.from(seed).toString('hex'), seats: seats.map(unpackSeat) };
    const { from, entries } = unpackLog(rules, log);
    const steps = replayStored(setup, from, entries);
    return {
      setup,
      settings: { visibility, hints, turnSeconds },
      createdAt,
      creator,
      waitUntil: createdAt + waitMs,
      requestHash,
      rematchId,
      queuePlace,
      checkpoint: from,
      position: steps.at(-1)?.position ?? from,
      steps,
    };
  });
}

function packSeat(occupant: Occupant | null): PackedSeat {
  if (!isPerson(occupant)) return occupant?.bot ?? null;
  return [occupant.playerId, occupant.name, occupant.nonce, occupant.reserved ?? false];
}

function unpackSeat(packed: PackedSeat): Occupant | null {
  if (!Array.isArray(packed)) return packed && { bot: packed };
  const [playerId, name, nonce, reserved] = packed;
  return { playerId, name, nonce, ...(reserved && { reserved }) };
}

/**
 * A move's kind is its place in the contract, and a life event's is negative. `delay` is since the entry before. Then
 * come a move's arguments, or the seats that ran out of time together.
 */
type PackedEntry = [kind: number, seat: Seat | null, delay: number, ...values: unknown[]];

type PackedPosition = [
  version: number,
  at: number,
  state: unknown,
  drawn: number,
  turn: Seat | null,
  turnAge: number,
  out: readonly Seat[],
  moved: readonly Seat[],
  result: WideResult | null,
  wide?: PackedWideFields,
];

/** In format 2 alone. */
type PackedWideFields = [
  decisions: [seat: Seat, versionAge: number, clockAge: number][] | null,
  outTogether: readonly Seat[] | null,
  widened: boolean,
];

/** A position and the entries that follow it. A page is one of these, and a game's item ends in one. */
export type PackedLog = [PackedPosition, PackedEntry[]];

export function packLog(rules: WideRules, from: Position, steps: readonly Step[]): PackedLog {
  const { version, at, state, drawn, turn, turnSince, out, moved, result } = from;
  return [
    [version, at, packState(rules, state), drawn, turn, at - turnSince, out, moved, result, ...packWideFields(from)],
    steps.map(({ entry }, index) => packEntry(rules, entry, steps[index - 1]?.entry.at ?? at)),
  ];
}

export function unpackLog(rules: WideRules, [position, packed]: PackedLog): { from: Position; entries: Entry[] } {
  const [version, at, packedState, drawn, turn, turnAge, out, moved, result, wide] = position;
  const state = unpackState(rules, packedState);
  const entries: Entry[] = [];
  for (const entry of packed) entries.push(unpackEntry(rules, entry, entries.at(-1)?.at ?? at));
  const from = { version, at, state, drawn, turn, turnSince: at - turnAge, out, moved, result };
  return { from: wide ? withWideFields(from, wide) : from, entries };
}

function packWideFields({ version, at, decisions, outTogether, widened }: Position): [PackedWideFields?] {
  if (!decisions && !outTogether && !widened) return [];
  const packed: PackedWideFields[0] =
    decisions?.map((each) => [each.seat, version - each.version, at - each.since]) ?? null;
  return [[packed, outTogether ?? null, widened ?? false]];
}

function withWideFields(position: Position, [packed, outTogether, widened]: PackedWideFields): Position {
  const { version, at } = position;
  const decisions = packed?.map(([seat, age, clockAge]) => ({ seat, version: version - age, since: at - clockAge }));
  return {
    ...position,
    ...(decisions && { decisions }),
    ...(outTogether && { outTogether }),
    ...(widened && { widened }),
  };
}

export function packState({ storage }: WideRules, state: unknown): unknown {
  return state !== null && storage ? storage.pack(state) : state;
}

export function unpackState({ storage }: WideRules, packed: unknown): unknown {
  return packed !== null && storage ? storage.unpack(packed) : packed;
}

function packEntry({ contract }: WideRules, entry: Entry, before: number): PackedEntry {
  const delay = entry.at - before;
  if (entry.type !== 'move') return [-1 - LIFE_EVENTS.indexOf(entry.type), entry.seat, delay, ...(entry.seats ?? [])];
  const { move } = entry;
  return [Object.keys(contract.moves).indexOf(move.move), entry.seat, delay, ...packArguments(contract, move)];
}

export function packArguments(contract: Contract, move: Move): unknown[] {
  return Object.keys(contract.moves[move.move]?.takes ?? {}).map((name) =>
    move[name] === null ? NULL_ARGUMENT : (move[name] ?? null),
  );
}

function unpackEntry({ contract }: WideRules, [kind, seat, delay, ...values]: PackedEntry, before: number): Entry {
  const at = before + delay;
  const lifeEvent = kind < 0 && LIFE_EVENTS[-1 - kind];
  if (lifeEvent) return { type: lifeEvent, seat, at, ...(values.length > 0 && { seats: values as Seat[] }) };

  const name = Object.keys(contract.moves)[kind];
  if (name === undefined || seat === null) throw new RangeError('Not an entry of these rules.');
  const move: Move = { move: name };
  for (const [index, argument] of Object.keys(contract.moves[name]?.takes ?? {}).entries()) {
    if (values[index] != null) move[argument] = values[index] === NULL_ARGUMENT ? null : values[index];
  }
  return { type: 'move', seat, at, move };
}
