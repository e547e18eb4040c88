// How a failed check tells an author what went wrong, and where in which game.
import assert from 'node:assert';
import { inspect, isDeepStrictEqual } from 'node:util';
import { advance } from '../engine/advance.ts';
import type { Move } from '../engine/contract.ts';
import { isMistake } from '../engine/dev/mistake.ts';
import { unwrap } from '../engine/outcome.ts';
import { seatsIn, type Entry, type LifeEntry, type Match, type Step } from '../engine/position.ts';
import type { Playthrough } from './attempts.ts';

export function assertSame(
  actual: unknown,
  expected: unknown,
  message: string,
  isSame: (one: unknown, other: unknown) => boolean = isDeepStrictEqual,
): void {
  if (isSame(actual, expected)) return;
  const show = (value: unknown): string => inspect(value, { depth: null, breakLength: Infinity, compact: true });
  assert.fail(`${message}\n  got:      ${show(actual)}\n  expected: ${show(expected)}`);
}

export function assertReadable(move: Move, reason: string | undefined): void {
  const readable = /\p{L}/u.test(reason ?? '') && !/\bundefined\b|\bNaN\b|\[object /.test(String(reason));
  assert.ok(readable, `${JSON.stringify(move)} is refused with "${reason}", which a player cannot read.`);
}

/** Runs a check, and adds to its failure what is needed to find the position again. */
export function withLocation<T>({ settings, snapshots }: Playthrough, index: number, check: () => T): T {
  const { seed, players, options = {}, seatOptions } = settings;
  return withContext(check, () => {
    const entry = snapshots[index]?.step?.entry;
    const when = entry ? `after move ${index} (${describeEntry(entry)})` : 'before move 1';
    const brought = seatOptions ? `, seat options ${JSON.stringify(seatOptions)}` : '';
    return `With seed ${seed}, ${players} players${brought} and options ${JSON.stringify(options)}, ${when}`;
  });
}

/** Runs a check on an entry that the game itself did not have. */
export function supposing<T>(entry: Entry, check: () => T): T {
  return withContext(check, () => `and then (${describeEntry(entry)})`);
}

/** Applies an entry that cannot be refused, and names it if the rules fail on it. */
export function stepOf({ setup, position }: Match, entry: Entry): Step {
  return supposing(entry, () => unwrap(advance(setup, position, entry)));
}

export function withContext<T>(check: () => T, context: () => string): T {
  try {
    return check();
  } catch (error) {
    const message = (error as Partial<Error> | null)?.message ?? String(error);
    const cause = (isMistake(error) && error.thrown) || error;
    // eslint-disable-next-line preserve-caught-error -- What the author's function threw has the stack that leads to it.
    throw new Error(`${context()}: ${message}`, { cause });
  }
}

function describeEntry(entry: Entry): string {
  if (entry.type === 'timer') return `timer ${entry.name}`;
  if (entry.type === 'move')
    return `seat ${entry.seat}${entry.timedOut ? ', by default' : ''}: ${JSON.stringify(entry.move)}`;
  if (entry.seat === null) return entry.type;
  const { occupant, why = entry.type } = entry as LifeEntry;
  const brought = occupant?.seatOptions ? ` with ${JSON.stringify(occupant.seatOptions)}` : '';
  return `seat ${seatsIn(entry).join(' and ')}: ${why}${brought}`;
}
