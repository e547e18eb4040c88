// A position holds the moves that can be taken back, and the state before them. They drew no chance, so playing all
// but the last again gives the state to go back to.
import { moveContract } from './contract.ts';
import { decisionOf, decisionsOf } from './decisions.ts';
import { instantEntry } from './openTable.ts';
import { unwrap } from './outcome.ts';
import type { Match, MoveEntry, Position, Step, Undoable } from './position.ts';
import type { Random } from './random.ts';
import type { CompleteRules, Rules, Seat } from './rules.ts';

/** The most moves that can be taken back, since the position stores them all. */
const MAX_UNDOABLE = 100;
/** Half of `MAX_EVENTS`. Otherwise a loser could move and undo until the game ended with no winner. */
const LAST_UNDO = 10_000;

const NO_CHANCE: Random = {
  below() {
    throw new Error('A move that drew no chance draws some when it is played again.');
  },
};

/** Whether that seat may take back its last move now. */
export function canUndo(match: Match, seat: Seat | null): boolean {
  const { position } = match;
  return position.undoable?.seat === seat && position.version < LAST_UNDO && !instantEntry(match);
}

/** What can be taken back after a move. */
export function undoableAfter(rules: CompleteRules, before: Position, step: Step): Undoable | undefined {
  const { seat, move, timedOut } = step.entry as MoveEntry;
  if (!moveContract(rules.contract, move.move)?.undoable) return undefined;
  const isOwn = !timedOut && !before.out.includes(seat) && decisionOf(before, seat);
  // If it stopped or restarted a clock, to make it and take it back would stall the game for ever.
  const keepsClocks = !step.newTurn && decisionsOf(before).every((each) => decisionOf(step.position, each.seat));
  if (!isOwn || !keepsClocks || step.position.drawn > before.drawn) return undefined;

  const { state, moves: earlier } =
    before.undoable?.seat === seat ? before.undoable : { state: before.state, moves: [] };
  const moves = [...earlier, { move, timers: before.timers }];
  if (moves.length <= MAX_UNDOABLE) return { seat, state, moves };
  return { seat, state: stateAfter(rules, { seat, state, moves: moves.slice(0, 1) }), moves: moves.slice(1) };
}

/** Those parts of a position, as they were before the last move. */
export function takeBack(
  rules: Rules,
  { seat, state, moves }: Undoable,
): Pick<Position, 'state' | 'timers' | 'undoable'> {
  const kept = { seat, state, moves: moves.slice(0, -1) };
  return {
    state: stateAfter(rules, kept),
    timers: moves.at(-1)?.timers,
    undoable: moves.length > 1 ? kept : undefined,
  };
}

function stateAfter(rules: Rules, { seat, state, moves }: Undoable): unknown {
  return moves.reduce((before, { move }) => unwrap(rules.play(before, move, NO_CHANCE, seat)).state, state);
}
