import * as v from 'valibot';
import { reapply } from './advance.ts';
import { isOpenMove, undoableMoves, type CompleteContract, type Move } from './contract.ts';
import { botPlaying, outOf } from './decisions.ts';
import { seatSchema } from './event.ts';
import { endingsToTry, fieldsInFormat, fitsFormat } from './legacy.ts';
import { legalMovesOf, parseMove, playDefaultMove, type Match } from './match.ts';
import { matchAfter } from './openTable.ts';
import { accept, refuse, type Outcome } from './outcome.ts';
import {
  firstPosition,
  LIFE_EVENTS,
  seatsIn,
  type Entry,
  type LifeEntry,
  type LifeEvent,
  type Step,
} from './position.ts';
import { readOccupant, readRecord, type ReadRecord } from './readRecord.ts';
import { endingFieldsOf, recordEventOf, seatHolderSchema, type GameRecord } from './record.ts';
import { WHYS, type FindRules, type Seat } from './rules.ts';
import { botAt, isOpenTable, noncesOf, type Setup } from './setup.ts';
import { commitmentOf, isSeed } from './stream.ts';
import { instantTimer } from './timers.ts';

export type Verdict =
  | { readonly verdict: 'verified'; readonly record: GameRecord; readonly match: Match }
  /** `event` is the first that does not follow, or null if the fault lies outside the events. */
  | { readonly verdict: 'mismatch'; readonly reason: string; readonly event: number | null }
  | { readonly verdict: 'unreadable'; readonly reason: string };

const claimSchema = v.object({ type: v.string(), seat: v.nullable(seatSchema) });
type Claim = v.InferOutput<typeof claimSchema> & Record<string, unknown>;

/** Compared only when the Record has them. */
const RESTATED = ['nonces', 'played'];
const ENDING_FIELDS = ['winners', 'ranks', 'teams', 'oldEndings'] as const;

/** Checks the commitment, then replays every event from the seed and compares it with what the Record says. */
export function verifyRecord(data: unknown, findRules: FindRules): Verdict {
  const read = readRecord(data, findRules);
  if (!read.ok) return { verdict: 'unreadable', reason: read.reason };
  const { record, setup } = read.value;
  let first: Verdict | undefined;
  for (const oldEndings of endingsToTry(setup.rules, record)) {
    const verdict = verdictOn({ record, setup: { ...setup, oldEndings } });
    if (verdict.verdict === 'verified') return verdict;
    first ??= verdict;
  }
  return first as Verdict;
}

function verdictOn({ record, setup }: ReadRecord): Verdict {
  if (!isSeed(setup.seed)) return mismatch(null, 'The seed is not 32 bytes in hex.');

  // A wrong seed is replayed all the same, to show where the game parts from it.
  const entries: Entry[] = [];
  const replayed = replayEvents({ record, setup }, entries);
  if (commitmentOf(setup.seed) !== record.fairness.commitment.toLowerCase()) {
    const reason = 'The seed does not match the commitment.';
    if (replayed.verdict === 'mismatch') return mismatch(replayed.event, `${reason} ${replayed.reason}`);
    return mismatch(null, reason);
  }
  if (replayed.verdict !== 'verified') return replayed;
  const nonces = noncesOf(setup);
  if (nonces.length !== setup.seats.length || !isSame(nonces, record.fairness.nonces)) {
    return mismatch(null, 'The nonces do not fit the seats: each person has one, and a bot has the empty one.');
  }
  const ending = unlessRulesFail(() => checkEnding(record, replayed.match, entries));
  return ending.ok ? replayed : mismatch(null, ending.reason);
}

function checkEnding(record: ReadRecord['record'], match: Match, entries: readonly Entry[]): Outcome<null> {
  const out = outOf(match);
  const wronglyMarked = record.seats.some((holder, seat) => Boolean(holder?.out) !== out.includes(seat));
  if (wronglyMarked) return refuse('The seats that are marked as out are not those that the events put out.');
  if (!fitsFormat(record.format, match.setup, entries)) return refuse('The format is not that of this game.');
  const replayed = fieldsInFormat(record.format, endingFieldsOf(match));
  const field = ENDING_FIELDS.find((name) => !isSame(replayed[name], record[name]));
  return field ? refuse(`The ${field} do not follow. The replay gives ${quote(replayed[field])}.`) : accept(null);
}

/** Adds each entry that it finds to `entries`. */
function replayEvents({ record, setup }: ReadRecord, entries: Entry[]): Verdict {
  let match: Match = { setup, position: firstPosition(0) };
  const present = new Set<Seat>();
  for (const [index, event] of record.events.entries()) {
    const step = unlessRulesFail(() => follow(match, present, event));
    if (!step.ok) return mismatch(index + 1, `Event ${index + 1} does not follow. ${step.reason}`);
    match = matchAfter(match, step.value);
    entries.push(step.value.entry);
  }
  const { version, result } = match.position;
  if (!result) return mismatch(version + 1, `Event ${version + 1} is missing: the game was not over.`);
  if (!isSame(result, record.result)) {
    return mismatch(version, `The result does not follow. Event ${version} ends the game with ${quote(result)}.`);
  }
  return { verdict: 'verified', record: record as GameRecord, match };
}

/**
 * Replays one event. Its move is the one that it says was `played`, if that is legal or an open move. Otherwise each
 * legal move of that name is tried, to find the one that gives this event.
 */
function follow(match: Match, present: Set<Seat>, event: unknown): Outcome<Step> {
  if (match.position.result) return refuse('The game was already over.');
  if (!v.is(claimSchema, event)) return refuse('It is not an event.');
  if (!followSeating(match.setup, present, event)) return refuse('It does not fit the seats.');
  const instant = instantTimer(match.position);
  // Seats are freed before such a timer, and those who open a table sit down before it.
  const isSeating = match.position.holders && ['join', 'leave'].includes(event.type);
  if (instant && event.type !== instant.name && !isSeating)
    return refuse(`The timer ${instant.name} has 0 seconds, so it is next.`);

  let closest: string[] | undefined;
  for (const entry of entriesFor(match, event)) {
    if (isBeyondABot(match, entry)) return refuse('A bot never resigns, runs out of time or takes a move back.');
    const step = reapply(match.setup, match.position, entry);
    if (!step.ok) return step;
    const faults = differences(recordEventOf(match.setup, step.value), event);
    if (faults.length === 0) return accept(step.value);
    if (!closest || faults.length < closest.length) closest = faults;
  }
  return refuse(closest?.[0] ?? `There is no legal ${quote(event.type)} at that point.`);
}

function isBeyondABot(match: Match, entry: Entry): boolean {
  if (entry.type === 'undo' || 'timedOut' in entry) return botPlaying(match, entry.seat) !== null;
  if ('why' in entry && entry.why === 'removed') return false;
  return ['resign', 'timeout'].includes(entry.type) && seatsIn(entry).some((seat) => botAt(match.setup, seat));
}

/** A false Record can hold seats or an open move that make the rules throw. That is a mismatch, and not a crash. */
function unlessRulesFail<T>(check: () => Outcome<T>): Outcome<T> {
  try {
    return check();
  } catch (error) {
    return refuse(`The rules fail on it: ${quote((error as Error).message)}.`);
  }
}

/** Keeps `present` up to date. Only its size is compared at the start, because empty seats close up then. */
function followSeating({ seats, rules }: Setup, present: Set<Seat>, { type, seat }: Claim): boolean {
  const { min, max } = rules.contract.players;
  if (isOpenTable(rules)) {
    // It starts empty, and from there the engine follows its seats.
    return type !== 'start' || (seat === null && !seats.some(Boolean) && seats.length >= min && seats.length <= max);
  }
  if (type === 'start')
    return seat === null && !seats.includes(null) && seats.length === present.size && seats.length >= min;
  if (type !== 'join' && type !== 'leave') return true;
  if (seat === null || seat >= max || (type === 'join' && present.has(seat))) return false;
  if (type === 'join') present.add(seat);
  else present.delete(seat);
  return true;
}

/** A field that is wrong is left out, so the entry is refused or its event differs. */
function lifeEntryFor({ setup, position }: Match, type: LifeEvent, claim: Claim): LifeEntry {
  const { seat, seats } = claim;
  const entry = { type, seat, at: 0, ...(isGroup(type, seat, seats) && { seats }) };
  if (!position.holders) return entry;
  if (type === 'resign') return { ...entry, why: WHYS.find((why) => why === claim.why && why !== 'timeout') ?? 'left' };
  const names = type === 'join' && v.is(seatHolderSchema, claim);
  return names ? { ...entry, occupant: readOccupant(setup.rules.contract, claim) } : entry;
}

function entriesFor(match: Match, claim: Claim): Entry[] {
  const { type, seat, played, timedOut } = claim;
  const lifeEvent = LIFE_EVENTS.find((name) => name === type);
  if (lifeEvent) return [lifeEntryFor(match, lifeEvent, claim)];
  const { rules } = match.setup;
  if (Object.hasOwn(rules.contract.timers ?? {}, type)) return [{ type: 'timer', seat: null, at: 0, name: type }];
  const mover = rules.awaiting ? seat : (match.position.turn ?? seat);
  if (mover === null) return [];
  if (type === 'undo' && undoableMoves(rules.contract).length > 0) return [{ type, seat: mover, at: 0 }];
  if (timedOut && rules.defaultMove) {
    const byDefault = playDefaultMove(match, mover);
    return byDefault.ok ? [byDefault.value.step.entry] : [];
  }
  const named = legalMovesOf(match, mover).filter((move) => move.move === type);
  // A move with no arguments has no `played`.
  const form = played ?? { move: type };
  const stated = isOpenForm(rules.contract, type, form) ? [form] : named.filter((move) => isSame(move, played));
  return (stated.length > 0 ? stated : named).map((move) => ({ type: 'move', seat: mover, at: 0, move }));
}

/** `play` trusts the schema, so a form that the schema would have refused, or filled in, must not reach it. */
function isOpenForm(contract: CompleteContract, name: string, form: unknown): form is Move {
  if (!isOpenMove(contract, name) || !v.is(v.looseObject({ move: v.literal(name) }), form)) return false;
  const parsed = parseMove(contract, form);
  return parsed.ok && Object.entries(parsed.value).every(([key, value]) => value === undefined || key in form);
}

function isGroup(type: string, first: Seat | null, seats: unknown): seats is Seat[] {
  if (type !== 'timeout' || !v.is(v.array(seatSchema), seats)) return false;
  return seats.length > 1 && seats[0] === first && seats.every((seat, index) => seat > (seats[index - 1] ?? -1));
}

/** Times are not compared: they decide nothing, and some tools rewrite them when they save JSON. */
function differences(replayed: Record<string, unknown>, claimed: Claim): string[] {
  const faults: string[] = [];
  for (const field of keysOfBoth(replayed, claimed)) {
    if (field === 'at' || isSame(replayed[field], claimed[field])) continue;
    if (RESTATED.includes(field) && claimed[field] === undefined) continue;
    faults.push(`Its ${quote(field)} is ${quote(claimed[field])}, but the replay gives ${quote(replayed[field])}.`);
  }
  return faults;
}

/** Equal as JSON, whatever the order of keys. Goes no deeper than `known`, which is the engine's own. */
function isSame(known: unknown, claimed: unknown): boolean {
  if (typeof known !== 'object' || known === null) return (known ?? null) === (claimed ?? null);
  if (typeof claimed !== 'object' || claimed === null || Array.isArray(known) !== Array.isArray(claimed)) return false;
  if (Array.isArray(known) && Array.isArray(claimed)) {
    return known.length === claimed.length && claimed.every((item, index) => isSame(known[index], item));
  }
  const [left, right] = [known as Record<string, unknown>, claimed as Record<string, unknown>];
  return keysOfBoth(left, right).every((key) => isSame(left[key], right[key]));
}

function keysOfBoth(one: object, other: object): string[] {
  const keys = Object.keys(one);
  for (const key in other) if (!Object.hasOwn(one, key)) keys.push(key);
  return keys;
}

function quote(value: unknown): string {
  try {
    return (JSON.stringify(value) ?? 'absent').slice(0, 200);
  } catch {
    return 'nested too deeply to show';
  }
}

function mismatch(event: number | null, reason: string): Verdict {
  return { verdict: 'mismatch', event, reason };
}
