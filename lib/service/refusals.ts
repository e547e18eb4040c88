import { legalMovesOf, mayMoveOutOfTurn, outOf } from '../engine/decisions.ts';
import type { Rules, Seat } from '../engine/rules.ts';
import { seatOf } from '../engine/setup.ts';
import { gameStatus, hasStarted, type Game } from '../game/game.ts';

/** These say that the game is not as the caller thought, and so carry its version. */
export const CONFLICTS = [
  'stale-version',
  'not-your-turn',
  'game-not-active',
  'game-not-waiting',
  'game-not-finished',
  'game-full',
  'seat-taken',
] as const;

export const REFUSAL_CODES = [
  'invalid-request',
  'unauthenticated',
  'not-a-player',
  'not-allowed',
  'not-found',
  ...CONFLICTS,
  'identity-taken',
  'too-large',
  'illegal-move',
  'key-reused',
  'rate-limited',
  'too-many-watchers',
  'internal',
  'unavailable',
] as const;

export type RefusalCode = (typeof REFUSAL_CODES)[number];

/** Not the context's own type, since the client's types come from this file and must not reach the store. */
type Caller = { readonly id: string };

interface Details {
  readonly version?: number;
  readonly retryAfterSeconds?: number;
  /** For the log alone. */
  readonly cause?: unknown;
}

/** Its message names the cause and the way out, in a sentence that a player could be shown. */
export class Refusal extends Error {
  override readonly name = 'Refusal';

  constructor(
    readonly code: RefusalCode,
    detail: string,
    readonly details: Details = {},
  ) {
    super(detail);
  }
}

export function conflict(game: Game, code: (typeof CONFLICTS)[number], detail: string): Refusal {
  return new Refusal(code, detail, { version: game.match.position.version });
}

export function gameFull(game: Game): Refusal {
  return conflict(game, 'game-full', 'Every seat in this game is taken.');
}

export function erased(): Refusal {
  return new Refusal('unauthenticated', 'This player has been deleted. Sign up again.');
}

export function signedIn(): Refusal {
  return new Refusal('unauthenticated', 'This guest has signed in to an account. Sign in to play as them.');
}

export function requireSeat(game: Game, caller: Caller): Seat {
  const seat = seatOf(game.match.setup, caller.id);
  if (seat === null) throw new Refusal('not-a-player', 'You have no seat in this game.');
  return seat;
}

export function requireSeatNumber(seats: readonly unknown[], seat: Seat): void {
  if (seat >= seats.length) throw new Refusal('invalid-request', `"seat" must be at most ${seats.length - 1}.`);
}

export function requireBots({ contract }: Rules, allowBots = true): void {
  if (!allowBots) throw new Refusal('not-allowed', 'Bots may not play in this game.');
  if (!contract.hasBots) throw new Refusal('not-allowed', `${contract.name} has no bots.`);
}

export function requireWaiting(game: Game): void {
  if (gameStatus(game) === 'waiting') return;
  throw conflict(game, 'game-not-waiting', hasStarted(game) ? 'Play has already started.' : 'This game was abandoned.');
}

export function requireActive(game: Game): void {
  const status = gameStatus(game);
  if (status === 'waiting') throw conflict(game, 'game-not-active', 'This game is still waiting for players.');
  if (status === 'finished') throw conflict(game, 'game-not-active', 'This game is over.');
}

export function requireFinished(game: Game): void {
  if (gameStatus(game) !== 'finished') throw conflict(game, 'game-not-finished', 'This game is not over yet.');
}

export function requireTurn(game: Game, seat: Seat): void {
  requireActive(game);
  if (outOf(game.match).includes(seat)) throw conflict(game, 'not-your-turn', 'You are out of this game.');
  const mayMove = mayMoveOutOfTurn(game.match, seat)
    ? legalMovesOf(game.match, seat).length > 0
    : game.match.position.turn === seat;
  if (!mayMove) throw conflict(game, 'not-your-turn', 'It is not your turn.');
}
