// Who is awaited, since when, and who may move. A game with `turn` has one decision, which its position implies.
import type { Contract, MoveOf } from './contract.ts';
import { instantEntry, isEmptySeat, vacantOf } from './openTable.ts';
import { statusOf, type Decision, type Match, type Position } from './position.ts';
import type { Rules, Seat } from './rules.ts';
import { botAt, type Level } from './setup.ts';

/** In the order in which they opened, the lowest seat first among equals. Empty unless the game is in play. */
export function decisionsOf({ decisions, turn, turnSince, version }: Position): readonly Decision[] {
  return decisions ?? (turn === null ? [] : [{ seat: turn, version, since: turnSince }]);
}

export function decisionOf(position: Position, seat: Seat | null): Decision | undefined {
  return decisionsOf(position).find((decision) => decision.seat === seat);
}

/** The seats that the game waits for, lowest first. */
export function awaitingOf({ position }: Match): Seat[] {
  return decisionsOf(position)
    .map(({ seat }) => seat)
    .sort((a, b) => a - b);
}

/** The seats that the rules wait for in that state, whether they have `awaiting` or `turn`. */
export function awaitedIn(rules: Rules, state: unknown): readonly Seat[] {
  return rules.awaiting ? rules.awaiting(state) : [rules.turn(state)].filter((seat) => seat !== null);
}

export function eliminatedOf({ setup, position }: Match): readonly Seat[] {
  return (position.state !== null && setup.rules.eliminated?.(position.state)) || [];
}

/** Those who left, and then those whom the rules knocked out. */
export function outOf(match: Match): readonly Seat[] {
  const { out } = match.position;
  return match.setup.rules.eliminated ? [...new Set([...out, ...eliminatedOf(match)])] : out;
}

/** A seat that was left, in a game that cannot take it out. */
export function hasStandIn({ setup, position }: Match, seat: Seat): boolean {
  return !setup.rules.remove && position.out.includes(seat);
}

/** The level at which the server plays a seat, or null if a person does. */
export function botPlaying(match: Match, seat: Seat): Level | null {
  return botAt(match.setup, seat) ?? (hasStandIn(match, seat) ? 'medium' : null);
}

/** The open decisions that are not a bot's or a stand-in's. */
export function peopleAwaited(match: Match): Decision[] {
  return decisionsOf(match.position).filter(({ seat }) => !botPlaying(match, seat));
}

/**
 * The moves that a seat may make now.
 *
 * Without a seat, those of the seat that has been awaited the longest.
 */
export function legalMovesOf<C extends Contract, State>(
  match: Match<C, State>,
  seat: Seat | null = match.position.turn,
): MoveOf<C>[] {
  const { setup, position } = match;
  if (seat === null || statusOf(position) !== 'active' || instantEntry(match)) return [];
  const mayMove = seat === position.turn || decisionOf(position, seat) || mayMoveOutOfTurn(match, seat);
  return mayMove ? setup.rules.legalMoves(position.state, seat) : [];
}

/** The seats that have a legal move, whether or not they are awaited. */
export function moversOf(match: Match): Seat[] {
  return [...match.setup.seats.keys()].filter((seat) => legalMovesOf(match, seat).length > 0);
}

/** Whether the rules are asked for that seat's legal moves while it is not awaited. */
export function mayMoveOutOfTurn(match: Match, seat: Seat): boolean {
  const { rules, seats } = match.setup;
  const isOpenToAll = rules.awaiting !== undefined || match.position.turn === null;
  return isOpenToAll && seat in seats && !isEmptySeat(match.position, seat) && !outOf(match).includes(seat);
}

/** What opens decisions afresh: a seat's own move, or anything that starts a new turn for everyone. */
export interface Opening {
  readonly mover?: Seat;
  readonly newTurn?: boolean;
}

/** The decisions after an entry, under `awaiting`. `match` has the new position, which still holds the old decisions. */
export function nextDecisions(match: Match, awaited: readonly Seat[], { mover, newTurn }: Opening): Decision[] {
  const { version, at, decisions: before = [] } = match.position;
  checkAwaited(match, awaited);
  const decisions = [...new Set(awaited)].map((seat) => {
    const open = newTurn ? undefined : before.find((decision) => decision.seat === seat);
    if (!open) return { seat, version, since: at };
    return seat === mover ? { ...open, version } : open;
  });
  return decisions.sort((a, b) => a.version - b.version || a.seat - b.seat);
}

/** Throws if the rules wait for nobody and no timer, or for a seat that cannot move. The game would be stuck. */
export function checkAwaited(match: Match, awaited: readonly Seat[]): void {
  const fault = faultOfAwaited(match, awaited);
  const { rules } = match.setup;
  if (fault) throw new Error(`The ${rules.awaiting ? 'awaiting' : 'turn'}() of ${rules.contract.name} ${fault}.`);
}

function faultOfAwaited(match: Match, awaited: readonly Seat[]): string | undefined {
  const { rules, seats } = match.setup;
  if (!Array.isArray(awaited)) return 'must give a list of seats';
  if (awaited.length === 0 && !match.position.timers && !match.position.holders) {
    return `names nobody, but ${rules.timers ? 'no timer runs and ' : ''}its result() says that the game is not over`;
  }
  // A seat that was left is still awaited if a stand-in plays it.
  const gone = rules.remove ? outOf(match) : eliminatedOf(match);
  for (const seat of awaited) {
    if (!Number.isInteger(seat) || !(seat in seats)) return `names something that is not one of ${seats.length} seats`;
    if (gone.includes(seat)) return `names seat ${seat}, which is out`;
    if (isEmptySeat(match.position, seat) || (rules.vacant && vacantOf(match).includes(seat)))
      return `names seat ${seat}, which is vacant`;
  }
  return undefined;
}
