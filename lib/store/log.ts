// The stored form of a position and the entries that follow it. A page is one such log, and a game's item ends in one.
import { crc32 } from 'node:zlib';
import type { Contract, Move } from '../engine/contract.ts';
import { awaitingOf } from '../engine/decisions.ts';
import { standingsOf } from '../engine/endings.ts';
import {
  LIFE_EVENTS,
  type Entry,
  type LifeEntry,
  type Position,
  type Step,
  type Undoable,
} from '../engine/position.ts';
import type { Reason, Result, Rules, Seat, Why } from '../engine/rules.ts';
import { teamsOf, type Occupant, type Setup } from '../engine/setup.ts';
import type { History } from '../game/game.ts';
import { replayStored, UnreadableGame } from './envelope.ts';
import { packOccupant, unpackOccupant, type PackedOccupant } from './occupants.ts';
import { canonicalJson, decodeValue, encodeValue, NULL_ARGUMENT } from './values.ts';

/**
 * A move's kind is its place in the contract, and a life event's is negative. `delay` is since the entry before. Then
 * come a move's arguments, the seats that ran out of time together, a timer's name, a default move, or at an open table
 * who joins or why they resign.
 */
type PackedEntry = [kind: number, seat: Seat | null, delay: number, ...values: unknown[]];
type PackedMove = [kind: number, ...values: unknown[]];

/** The kinds of the other entries. These are the lowest numbers that take one byte, which leaves room for life events. */
const [DEFAULT_MOVE, TIMER, UNDO] = [-32, -31, -30];
const JOIN = -1 - LIFE_EVENTS.indexOf('join');

type PackedPosition = [
  version: number,
  at: number,
  state: unknown,
  drawn: number,
  turn: Seat | null,
  turnAge: number,
  out: readonly Seat[],
  moved: readonly Seat[],
  result: Result | null,
  atOnce?: PackedAtOnce | null,
  timers?: PackedTimers,
  undoable?: PackedUndoable | null,
  table?: PackedTable,
];

type PackedTable = [holders: ([since: number, playerId?: string] | null)[], closing: Reason | null];

type PackedTimers = [name: string, key: string, age: number, ms: number][] | null;
type PackedUndoable = [seat: Seat, state: unknown, moves: [timers: PackedTimers, ...PackedMove][]];

/** Format 2 has a third value here, which is not read. */
type PackedAtOnce = [
  decisions: [seat: Seat, versionAge: number, clockAge: number][] | null,
  outTogether: readonly Seat[] | null,
];

/** The digest is that of the last position. Formats 1 and 2 have none. */
export type PackedLog = [from: PackedPosition, entries: PackedEntry[], digest?: number];

/** The rules that `serve --dev` has loaded. Their games play on, however an edit has changed them. */
export const rulesInDevelopment = new WeakSet<Rules>();

/** Throws unless the replay ends where the game stood when it was stored. */
export function replayLog(setup: Setup, log: PackedLog): History & { isAltered: boolean } {
  const { rules } = setup;
  const { from, entries } = unpackLog(rules, log);
  const steps = replayStored(setup, from, entries);
  const [, , digest] = log;
  const isAltered = digest !== undefined && digest !== digestOf(setup, steps.at(-1)?.position ?? from);
  if (!isAltered || rulesInDevelopment.has(rules)) return { from, steps, isAltered };
  const why = `version ${rules.version} of ${rules.contract.id} has changed, and replays it to another position`;
  throw new UnreadableGame(setup.id, `${why}. Put those rules back, and give the change a new version`, {
    lacksRules: true,
  });
}

/**
 * Covers all that play goes on from, and how it ended. The state is taken as storage gives it back, so that a replay from
 * any checkpoint agrees. What goes in is part of the stored format.
 */
function digestOf(setup: Setup, position: Position): number {
  const match = { setup, position };
  const { rules } = setup;
  const { state, drawn, result, timers = [] } = position;
  const teams = state === null ? null : teamsOf(setup);
  const ending = result && { reason: result.reason, ...standingsOf(match) };
  const stored = unpackState(rules, packState(rules, state));
  const names = timers.map(({ name }) => name).sort();
  return crc32(canonicalJson([stored, drawn, awaitingOf(match), teams, ending, ...names]));
}

/** A log to store. Throws unless it replays to where it stands now, since otherwise it could never be loaded again. */
export function sealLog(setup: Setup, { from, steps }: History): PackedLog {
  const { rules, id } = setup;
  const log = packLog(rules, from, steps);
  const digest = digestOf(setup, steps.at(-1)?.position ?? from);
  const copy = replayLog(setup, decodeValue(encodeValue(log)) as PackedLog);
  if (digest === digestOf(setup, copy.steps.at(-1)?.position ?? copy.from)) return [log[0], log[1], digest];
  const cause = 'a function of its rules or bots changes its arguments, or takes chance from outside `random`';
  throw new Error(`${rules.contract.name} game ${id} cannot be stored: it replays differently, so ${cause}.`);
}

export function packLog(rules: Rules, from: Position, steps: readonly Step[]): PackedLog {
  // It holds a second state, so it is left out once no undo can reach back to it.
  const isReached = steps.some(({ entry }) => entry.type === 'undo') || steps.every((step) => step.position.undoable);
  return [
    packPosition(rules, from, isReached ? from.undoable : undefined),
    steps.map(({ entry }, index) => packEntry(rules, entry, steps[index - 1]?.entry.at ?? from.at)),
  ];
}

function packPosition(rules: Rules, position: Position, undoable?: Undoable): PackedPosition {
  const { version, at, state, drawn, turn, turnSince, out, moved, result, timers } = position;
  const packed: PackedPosition = [
    version,
    at,
    packState(rules, state),
    drawn,
    turn,
    at - turnSince,
    out,
    moved,
    result,
  ];
  const rest = [
    packAtOnce(position),
    packTimers(timers, at),
    undoable && packUndoable(rules, undoable, at),
    packTable(position),
  ];
  for (const part of rest.slice(0, rest.findLastIndex(Boolean) + 1)) packed.push(part ?? null);
  return packed;
}

export function unpackLog(rules: Rules, [position, packed]: PackedLog): { from: Position; entries: Entry[] } {
  const from = unpackPosition(rules, position);
  const entries: Entry[] = [];
  for (const entry of packed) entries.push(unpackEntry(rules, entry, entries.at(-1)?.at ?? from.at));
  return { from, entries };
}

function unpackPosition(rules: Rules, packed: PackedPosition): Position {
  const [version, at, state, drawn, turn, turnAge, out, moved, result, atOnce, timers, undoable, table] = packed;
  const [decisions, outTogether] = atOnce ?? [];
  return Object.assign(
    { version, at, state: unpackState(rules, state), drawn, turn, turnSince: at - turnAge, out, moved, result },
    decisions && {
      decisions: decisions.map(([seat, age, clockAge]) => ({ seat, version: version - age, since: at - clockAge })),
    },
    outTogether && { outTogether },
    timers && { timers: unpackTimers(timers, at) },
    undoable && { undoable: unpackUndoable(rules, undoable, at) },
    table && unpackTable(table),
  );
}

function packTable({ holders, closing }: Position): PackedTable | undefined {
  if (!holders) return undefined;
  return [
    holders.map((each) => each && (each.playerId === undefined ? [each.since] : [each.since, each.playerId])),
    closing ?? null,
  ];
}

function unpackTable([packed, closing]: PackedTable): Pick<Position, 'holders' | 'closing'> {
  const holders = packed.map((each) => each && { since: each[0], playerId: each[1] });
  return closing ? { holders, closing } : { holders };
}

function packAtOnce({ version, at, decisions, outTogether }: Position): PackedAtOnce | undefined {
  if (!decisions && !outTogether) return undefined;
  return [decisions?.map((each) => [each.seat, version - each.version, at - each.since]) ?? null, outTogether ?? null];
}

function packTimers(timers: Position['timers'], at: number): PackedTimers {
  return timers?.map(({ name, key, since, ms }) => [name, key, at - since, ms]) ?? null;
}

function unpackTimers(packed: PackedTimers, at: number): Position['timers'] {
  return packed?.map(([name, key, age, ms]) => ({ name, key, since: at - age, ms }));
}

function packUndoable(rules: Rules, { seat, state, moves }: Undoable, at: number): PackedUndoable {
  return [
    seat,
    packState(rules, state),
    moves.map(({ move, timers }) => [packTimers(timers, at), ...packMove(rules, move)]),
  ];
}

function unpackUndoable(rules: Rules, [seat, state, packed]: PackedUndoable, at: number): Undoable {
  const moves = packed.map(([timers, ...move]) => ({
    move: unpackMove(rules, move),
    timers: unpackTimers(timers, at),
  }));
  return { seat, state: unpackState(rules, state), moves };
}

export function packState({ storage }: Rules, state: unknown): unknown {
  return state !== null && storage ? storage.pack(state) : state;
}

export function unpackState({ storage }: Rules, packed: unknown): unknown {
  return packed !== null && storage ? storage.unpack(packed) : packed;
}

function packEntry(rules: Rules, entry: Entry, before: number): PackedEntry {
  const { seat } = entry;
  const delay = entry.at - before;
  if (entry.type === 'timer') return [TIMER, seat, delay, entry.name];
  if (entry.type === 'undo') return [UNDO, seat, delay];
  if (entry.type !== 'move') return [-1 - LIFE_EVENTS.indexOf(entry.type), seat, delay, ...packDetails(entry)];
  const [kind, ...values] = packMove(rules, entry.move);
  return entry.timedOut ? [DEFAULT_MOVE, seat, delay, kind, ...values] : [kind, seat, delay, ...values];
}

function packDetails({ seats = [], occupant, why }: LifeEntry): readonly unknown[] {
  if (occupant) return [packOccupant(occupant)];
  return why ? [why] : seats;
}

function unpackDetails(type: LifeEntry['type'], values: unknown[]): Partial<LifeEntry> {
  if (values.length === 0) return {};
  if (type === 'join') return { occupant: unpackOccupant(values[0] as PackedOccupant) };
  return type === 'resign' ? { why: values[0] as Why } : { seats: values as Seat[] };
}

/** The log with `change` made to each who joins in it. No digest covers a name, so it needs no rules and no replay. */
export function withJoiners([from, entries, digest]: PackedLog, change: (occupant: Occupant) => Occupant): PackedLog {
  const changed = entries.map((entry): PackedEntry => {
    const [kind, seat, delay, packed] = entry;
    return kind === JOIN && packed
      ? [kind, seat, delay, packOccupant(change(unpackOccupant(packed as PackedOccupant)))]
      : entry;
  });
  return [from, changed, digest];
}

function packMove({ contract }: Rules, move: Move): PackedMove {
  return [Object.keys(contract.moves).indexOf(move.move), ...packArguments(contract, move)];
}

export function packArguments(contract: Contract, move: Move): unknown[] {
  return Object.keys(contract.moves[move.move]?.takes ?? {}).map((name) =>
    move[name] === null ? NULL_ARGUMENT : (move[name] ?? null),
  );
}

function unpackEntry(rules: Rules, [kind, seat, delay, ...values]: PackedEntry, before: number): Entry {
  const at = before + delay;
  const lifeEvent = kind < 0 && LIFE_EVENTS[-1 - kind];
  if (lifeEvent) return { type: lifeEvent, seat, at, ...unpackDetails(lifeEvent, values) };
  if (kind === TIMER) return { type: 'timer', seat: null, at, name: values[0] as string };
  if (seat === null) throw new RangeError('Not an entry of these rules.');
  if (kind === UNDO) return { type: 'undo', seat, at };
  if (kind === DEFAULT_MOVE)
    return { type: 'move', seat, at, move: unpackMove(rules, values as PackedMove), timedOut: true };
  return { type: 'move', seat, at, move: unpackMove(rules, [kind, ...values]) };
}

function unpackMove({ contract }: Rules, [kind, ...values]: PackedMove): Move {
  const name = Object.keys(contract.moves)[kind];
  if (name === undefined) throw new RangeError('Not an entry of these rules.');
  const move: Move = { move: name };
  for (const [index, argument] of Object.keys(contract.moves[name]?.takes ?? {}).entries()) {
    if (values[index] != null) move[argument] = values[index] === NULL_ARGUMENT ? null : values[index];
  }
  return move;
}
