import { defaultSeatOptions } from './contract.ts';
import {
  awaitedIn,
  checkAwaited,
  decisionOf,
  hasStandIn,
  legalMovesOf,
  nextDecisions,
  outOf,
  type Opening,
} from './decisions.ts';
import { ABANDONED, neverCame, resultOf, resultOfEliminating, resultOfLeaving, type Leaving } from './endings.ts';
import { isEmptySeat, pendingEntry, vacantOf } from './openTable.ts';
import { accept, refuse, unwrap, type Outcome } from './outcome.ts';
import {
  seatsIn,
  statusOf,
  type Entry,
  type LifeEntry,
  type MoveEntry,
  type Position,
  type Step,
  type TimerEntry,
  type Undoable,
  type UndoEntry,
} from './position.ts';
import { running } from './random.ts';
import type { Seat, Why } from './rules.ts';
import { isOpenTable, isPerson, startingSeatOptions, streamOf, type Occupant, type Setup } from './setup.ts';
import { readStream, type StreamReader } from './stream.ts';
import { callOnTimer, instantTimer, nextTimers } from './timers.ts';
import { canUndo, takeBack, undoableAfter } from './undo.ts';

export const MAX_EVENTS = 20_000;

/** The position that is being made from the one before. Nothing changes it once `advance` has returned it. */
type Draft = { -readonly [Field in keyof Position]: Position[Field] };

/** Applies one entry to a position. */
export function advance(setup: Setup, before: Position, entry: Entry): Outcome<Step> {
  const step = reapply(setup, before, entry);
  const position = step.ok && step.value.position;
  if (position && statusOf(position) === 'active' && !position.holders) {
    checkAwaited({ setup, position }, position.turn === null && position.timers ? [] : [position.turn as Seat]);
  }
  return step;
}

/** For an entry that is stored already. It has to replay even if the rules then gave the turn to a seat that was out. */
export function reapply(setup: Setup, before: Position, entry: Entry): Outcome<Step> {
  running.rules++;
  try {
    return apply(setup, before, entry);
  } finally {
    running.rules--;
  }
}

function apply(setup: Setup, before: Position, entry: Entry): Outcome<Step> {
  const reason =
    (before.holders && whyNotAtTable(setup, before, entry)) ||
    (entry.type === 'move' ? whyNoMove(setup, before, entry) : whyNoEvent(setup, before, entry));
  if (reason) return refuse(reason);
  const position = draftAfter(before, entry.at);
  const step = entry.type === 'move' ? move(setup, before, position, entry) : event(setup, before, position, entry);
  if (position.holders) {
    // Room is kept for everyone's `leave`, and for the event that has the result.
    if (position.version >= MAX_EVENTS - position.holders.length - 1) position.closing ??= 'move-limit';
  } else if (position.version >= MAX_EVENTS) position.result ??= { winner: null, reason: 'move-limit' };
  if (position.result || position.closing) stopClocks(position);
  return step;
}

/** Applies stored entries in order. Throws if the rules now refuse one. */
export function replay(setup: Setup, from: Position, entries: readonly Entry[]): Step[] {
  return [...replayStepwise(setup, from, entries)];
}

/** For a caller that has to know how far a replay got before it threw. */
export function* replayStepwise(setup: Setup, from: Position, entries: readonly Entry[]): Generator<Step> {
  let position = from;
  for (const entry of entries) {
    const step = unwrap(reapply(setup, position, entry));
    position = step.position;
    yield step;
  }
}

/** Field by field, because a spread here halves the engine's speed on Node 20. */
function draftAfter(before: Position, at: number): Draft {
  const { version, state, drawn, turn, turnSince, out, moved, result } = before;
  const draft: Draft = { version: version + 1, at, state, drawn, turn, turnSince, out, moved, result };
  if (before.decisions) draft.decisions = before.decisions;
  if (before.outTogether) draft.outTogether = before.outTogether;
  if (before.timers) draft.timers = before.timers;
  if (before.holders) draft.holders = before.holders;
  if (before.closing) draft.closing = before.closing;
  return draft;
}

function whyNotAtTable(setup: Setup, position: Position, entry: Entry): string | null {
  const { holders = [], result } = position;
  if (result) return 'The table has closed.';
  const pending = pendingEntry({ setup, position });
  if (pending && (pending.type !== entry.type || pending.seat !== entry.seat)) {
    return pending.seat === null ? 'The table is closing.' : `Seat ${pending.seat} leaves first.`;
  }
  if (entry.type === 'abandon') return holders.some(Boolean) ? 'Everyone leaves before a table ends.' : null;
  if (entry.type !== 'join') return entry.seat === null || holders[entry.seat] ? null : 'Nobody holds that seat.';
  const { seat, occupant } = entry;
  if (seat === null || !occupant || !isEmptySeat(position, seat)) return 'That is not an empty seat.';
  const isSeated = isPerson(occupant) && holders.some((holder) => holder?.playerId === occupant.playerId);
  return isSeated ? 'That player has a seat already.' : null;
}

function whyNoMove(setup: Setup, position: Position, { seat, move, timedOut }: MoveEntry): string | null {
  if (statusOf(position) !== 'active') return 'The game is not in play.';
  const instant = instantTimer(position);
  if (instant) return `The timer ${instant.name} has 0 seconds, so it fires first.`;
  if (seat === position.turn || decisionOf(position, seat)) return null;
  const legal = timedOut ? [] : legalMovesOf({ setup, position }, seat);
  if (legal.length === 0) return 'It is not your turn.';
  return legal.some((each) => each.move === move.move) ? null : `It is not your turn to play ${move.move}.`;
}

function whyNoEvent(setup: Setup, position: Position, entry: Exclude<Entry, MoveEntry>): string | null {
  const status = statusOf(position);
  const match = { setup, position };
  const { seat } = entry;
  switch (entry.type) {
    case 'join':
    case 'leave':
      if (isOpenTable(setup.rules)) return status === 'active' && seat !== null ? null : 'The table is not open.';
      return status === 'waiting' ? null : 'Seats change only while a game waits.';
    case 'start':
      return status === 'waiting' ? null : 'Only a waiting game can start.';
    case 'resign':
      if (status !== 'active') return 'The game is not in play.';
      return seat !== null && seat in setup.seats && !outOf(match).includes(seat) ? null : 'That seat is out.';
    case 'timeout': {
      const hasClock = (each: Seat): boolean => !!decisionOf(position, each) && !hasStandIn(match, each);
      return seat !== null && seatsIn(entry).every(hasClock) ? null : 'Only the seat on turn runs out of time.';
    }
    case 'abandon':
      return status === 'finished' ? 'The game is already over.' : null;
    case 'rematch':
      return status === 'finished' ? null : 'A rematch follows a finished game.';
    case 'timer':
      return position.timers?.some(({ name }) => name === entry.name) ? null : 'That timer is not running.';
    case 'undo':
      return canUndo(match, seat) ? null : 'You have no move that can be taken back.';
  }
}

function move(setup: Setup, before: Position, position: Draft, entry: MoveEntry): Outcome<Step> {
  const { seat } = entry;
  const random = readStream(streamOf(setup), position.drawn);
  const played = setup.rules.play(position.state, entry.move, random, seat);
  if (!played.ok) return played;

  const { state, facts, secrets, secretsFor, move: completed, newTurn } = played.value;
  if (!position.moved.includes(seat) && !entry.timedOut) position.moved = [...position.moved, seat];
  enter(setup, position, state, random, { mover: seat, newTurn });
  const stored = completed ? { ...entry, move: completed } : entry;
  const step = { entry: stored, position, facts, secrets, secretsFor, newTurn };
  const undoable = undoableAfter(setup.rules, before, step);
  if (undoable) position.undoable = undoable;
  return accept(step);
}

function timer(setup: Setup, position: Draft, entry: TimerEntry): Step {
  const random = readStream(streamOf(setup), position.drawn);
  const { state, facts, secretsFor, newTurn } = callOnTimer(setup.rules, position.state, entry.name, random);
  enter(setup, position, state, random, { newTurn }, entry.name);
  return { entry, position, facts, secretsFor, newTurn };
}

function undo(setup: Setup, undoable: Undoable, position: Draft, entry: UndoEntry): Step {
  Object.assign(position, takeBack(setup.rules, undoable));
  enter(setup, position, position.state, { offset: position.drawn }, { mover: entry.seat });
  return { entry, position };
}

function event(setup: Setup, before: Position, position: Draft, entry: Exclude<Entry, MoveEntry>): Outcome<Step> {
  const { rules, seats, options } = setup;
  if (entry.type === 'timer') return accept(timer(setup, position, entry));
  if (entry.type === 'undo') return accept(undo(setup, before.undoable as Undoable, position, entry));
  if (position.holders && entry.type === 'join') return admit(setup, position, entry);
  if (position.holders && entry.type === 'leave') return accept(release(setup, position, entry));
  if (entry.type === 'start') {
    const random = readStream(streamOf(setup));
    if (isOpenTable(rules)) position.holders = seats.map(() => null);
    enter(setup, position, rules.start(seats.length, options, random, startingSeatOptions(setup)), random, {});
  }
  if (entry.type === 'abandon')
    position.result = position.closing ? { winner: null, reason: position.closing } : ABANDONED;
  if (entry.type !== 'resign' && entry.type !== 'timeout') return accept({ entry, position });
  // Under `turn`, and at an open table, the others keep their clocks when a seat leaves.
  const newTurn = Boolean(rules.remove && rules.awaiting && !position.holders);
  putOut(setup, position, entry, { newTurn });
  return accept({ entry, position, newTurn });
}

function admit(setup: Setup, position: Draft, entry: LifeEntry): Outcome<Step> {
  const { rules } = setup;
  const [seat, occupant] = [entry.seat as Seat, entry.occupant as Occupant];
  const seatOptions = { ...defaultSeatOptions(rules.contract), ...occupant.seatOptions };
  const random = readStream(streamOf(setup), position.drawn);
  const admitted = rules.admit?.(position.state, seat, seatOptions, random);
  if (admitted?.ok === false) return admitted;
  if (admitted?.value?.state == null) {
    throw new Error(`The admit() of ${rules.contract.name} must give accept({ state }) or refuse(why).`);
  }
  const holder = { since: position.version, ...(isPerson(occupant) && { playerId: occupant.playerId }) };
  position.holders = position.holders?.with(seat, holder);
  enter(setup, position, admitted.value.state, random, {});
  return accept({ entry, position, secrets: rules.contract.seatOptions && { seatOptions } });
}

/** Frees a seat. If the rules do not call it vacant, the table is being abandoned. */
function release(setup: Setup, position: Draft, entry: LifeEntry): Step {
  const seat = entry.seat as Seat;
  const isPersonIn = (): boolean => position.holders?.some((holder) => holder?.playerId !== undefined) ?? false;
  const hadPerson = isPersonIn();
  if (!position.closing && !vacantOf({ setup, position }).includes(seat)) position.closing = 'abandoned';
  position.holders = position.holders?.with(seat, null);
  position.out = position.out.filter((each) => each !== seat);
  position.moved = position.moved.filter((each) => each !== seat);
  if (hadPerson && !isPersonIn()) position.closing ??= 'closed';
  return { entry, position, facts: { score: setup.rules.scores?.(position.state)[seat] ?? null } };
}

function putOut(setup: Setup, position: Draft, entry: LifeEntry, opening: Opening): void {
  const { rules } = setup;
  const match = { setup, position };
  const leavers = seatsIn(entry);
  const reason: Leaving = entry.type === 'resign' ? 'resigned' : 'timeout';
  const why: Why = entry.why ?? reason;
  position.out = [...position.out, ...leavers];
  if (!position.holders) {
    if (leavers.length > 1) position.outTogether = [...(position.outTogether ?? []), ...leavers.slice(1)];
    position.result = resultOfLeaving(match, leavers, reason);
  }
  if (position.result || !rules.remove) return;

  const random = readStream(streamOf(setup), position.drawn);
  let { state } = position;
  for (const seat of leavers) if (!rules.result(state)) state = rules.remove(state, seat, random, why);
  enter(setup, position, state, random, opening);
  if (position.result && !setup.oldEndings && neverCame(match, leavers, reason)) position.result = ABANDONED;
}

/** Stores a new state, and asks the rules whether the game is over and, if not, what it waits for. */
function enter(
  setup: Setup,
  position: Draft,
  state: unknown,
  random: Pick<StreamReader, 'offset'>,
  opening: Opening,
  fired?: string,
): void {
  const { rules } = setup;
  position.state = state ?? position.state;
  position.drawn = random.offset;

  const match = { setup, position };
  const given = rules.result(state);
  if (given && position.holders) position.closing = 'closed';
  else position.result = given ? resultOf(match, given) : resultOfEliminating(match);
  if (position.result || position.closing) return;

  if (rules.timers) position.timers = nextTimers(rules, position, fired);
  // An open table keeps its decision under `turn` too, so that somebody's arrival makes no move stale.
  if (rules.awaiting || position.holders) {
    const decisions = nextDecisions(match, awaitedIn(rules, state), opening);
    position.decisions = decisions;
    position.turn = decisions[0]?.seat ?? null;
    position.turnSince = decisions.length > 0 ? Math.min(...decisions.map(({ since }) => since)) : position.at;
  } else {
    const turn = rules.turn(state);
    if (turn !== position.turn || opening.newTurn) position.turnSince = position.at;
    position.turn = turn;
  }
}

function stopClocks(position: Draft): void {
  if (position.turn !== null) position.turnSince = position.at;
  position.turn = null;
  if (position.decisions) position.decisions = [];
  if (position.timers) position.timers = undefined;
  if (position.undoable) position.undoable = undefined;
}
