import { accept, refuse, unwrap, type Outcome } from './outcome.ts';
import { statusOf, type Entry, type Position, type Step } from './position.ts';
import type { Result, Seat } from './rules.ts';
import { botAt, streamOf, type Setup } from './setup.ts';
import { readStream } from './stream.ts';

export const MAX_EVENTS = 20_000;

const ABANDONED: Result = { winner: null, reason: 'abandoned' };

/** The one step of the fold that is a game. */
export function advance(setup: Setup, before: Position, entry: Entry): Outcome<Step> {
  if (entry.type === 'move') return move(setup, before, entry);
  const changed = change(setup, before, entry);
  return changed.ok ? accept({ entry, position: stamp(before, changed.value, entry.at) }) : changed;
}

/** Folds entries that were accepted once, and throws if one no longer is. */
export function replay(setup: Setup, from: Position, entries: readonly Entry[]): Step[] {
  const steps: Step[] = [];
  for (const entry of entries) steps.push(unwrap(advance(setup, steps.at(-1)?.position ?? from, entry)));
  return steps;
}

function move(setup: Setup, before: Position, entry: Entry & { type: 'move' }): Outcome<Step> {
  if (before.turn === null) return refuse('The game is not in play.');
  if (before.turn !== entry.seat) return refuse('It is not your turn.');
  const random = readStream(streamOf(setup), before.drawn);
  const played = setup.rules.play(before.state, entry.move, random);
  if (!played.ok) return played;

  const { state, facts, secrets, move: completed, newTurn } = played.value;
  const changes = {
    state,
    drawn: random.offset,
    turn: setup.rules.turn(state),
    turnSince: newTurn ? entry.at : before.turnSince,
    moved: before.moved.includes(entry.seat) ? before.moved : [...before.moved, entry.seat],
    result: setup.rules.result(state),
  };
  const position = stamp(before, changes, entry.at);
  return accept({ entry: completed ? { ...entry, move: completed } : entry, position, facts, secrets });
}

function change(setup: Setup, before: Position, entry: Exclude<Entry, { type: 'move' }>): Outcome<Partial<Position>> {
  const status = statusOf(before);
  switch (entry.type) {
    case 'join':
    case 'leave':
      return status === 'waiting' ? accept({}) : refuse('Seats change only while a game waits.');
    case 'start':
      return status === 'waiting' ? accept(start(setup)) : refuse('Only a waiting game can start.');
    case 'resign':
      if (status !== 'active') return refuse('The game is not in play.');
      if (entry.seat === null || !stillIn(setup, before.out).includes(entry.seat)) return refuse('That seat is out.');
      return accept(putOut(setup, before, entry.seat, 'resigned'));
    case 'timeout':
      if (entry.seat === null || entry.seat !== before.turn) return refuse('Only the seat on turn runs out of time.');
      return accept(putOut(setup, before, entry.seat, 'timeout'));
    case 'abandon':
      return status === 'finished' ? refuse('The game is already over.') : accept({ result: ABANDONED });
    case 'rematch':
      return status === 'finished' ? accept({}) : refuse('A rematch follows a finished game.');
  }
}

function start(setup: Setup): Partial<Position> {
  const { rules, seats, options } = setup;
  const random = readStream(streamOf(setup));
  const state = rules.start(seats.length, options, random);
  return { state, drawn: random.offset, turn: rules.turn(state), result: rules.result(state) };
}

function putOut(setup: Setup, before: Position, seat: Seat, reason: 'resigned' | 'timeout'): Partial<Position> {
  const { rules } = setup;
  const out = [...before.out, seat];
  const left = stillIn(setup, out);
  if (left.length < 2) {
    const neverCame = reason === 'timeout' && !before.moved.includes(seat);
    return { out, result: neverCame ? ABANDONED : { winner: left[0] ?? null, reason } };
  }
  if (left.every((other) => botAt(setup, other))) return { out, result: ABANDONED };
  if (!rules.remove) throw new Error(`${rules.contract.name} seats three or more, so its rules need remove().`);
  const state = rules.remove(before.state, seat);
  return { out, state, turn: rules.turn(state), result: rules.result(state) };
}

function stillIn({ seats }: Setup, out: readonly Seat[]): Seat[] {
  return [...seats.keys()].filter((seat) => !out.includes(seat));
}

/** What every entry does: it is counted, it may reach the limit, and it restarts the clock if the turn passed. */
function stamp(before: Position, changes: Partial<Position>, at: number): Position {
  const version = before.version + 1;
  const limit: Result | null = version >= MAX_EVENTS ? { winner: null, reason: 'move-limit' } : null;
  const result = changes.result ?? before.result ?? limit;
  const turn = result ? null : (changes.turn ?? before.turn);
  return {
    version,
    at,
    state: changes.state ?? before.state,
    drawn: changes.drawn ?? before.drawn,
    turn,
    turnSince: turn === before.turn ? (changes.turnSince ?? before.turnSince) : at,
    out: changes.out ?? before.out,
    moved: changes.moved ?? before.moved,
    result,
  };
}
