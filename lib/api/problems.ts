import { Refusal, type RefusalCode } from '../service/refusals.ts';
import { UnreadableGame } from '../store/envelope.ts';
import { TableUnavailable } from '../store/table.ts';
import type { Problem } from './answers.ts';
import type { Trace } from './log.ts';

export const PROBLEMS: Record<RefusalCode, { title: string; status: number }> = {
  /** Bad JSON, or a field that is unknown, of the wrong type or out of range. */
  'invalid-request': { title: 'Invalid request', status: 400 },
  /** The token or link code is missing, bad or expired, or its guest is deleted or has signed in. */
  unauthenticated: { title: 'Not signed in', status: 401 },
  /** You have no seat in this game. */
  'not-a-player': { title: 'Not a player', status: 403 },
  /** The game, the server or a hook does not let you. */
  'not-allowed': { title: 'Not allowed', status: 403 },
  /** There is no such game, player, route or move. */
  'not-found': { title: 'Not found', status: 404 },
  'stale-version': { title: 'The game has moved on', status: 409 },
  'not-your-turn': { title: 'Not your turn', status: 409 },
  'game-not-active': { title: 'The game is not in play', status: 409 },
  'game-not-waiting': { title: 'The game is not waiting', status: 409 },
  'game-not-finished': { title: 'The game is not over', status: 409 },
  'game-full': { title: 'The game is full', status: 409 },
  'seat-taken': { title: 'The seat is taken', status: 409 },
  'identity-taken': { title: 'The identity is another player', status: 409 },
  'too-large': { title: 'Request too large', status: 413 },
  /** The rules forbid that move, or do not admit that player. */
  'illegal-move': { title: 'Illegal move', status: 422 },
  /** That `Idempotency-Key` was used for another request. */
  'key-reused': { title: 'Idempotency key reused', status: 422 },
  /** Wait for `Retry-After`. */
  'rate-limited': { title: 'Too many requests', status: 429 },
  /** Poll instead. */
  'too-many-watchers': { title: 'Too many watchers', status: 429 },
  /** The server's log has the cause, under the `requestId`. */
  internal: { title: 'Server error', status: 500 },
  /** The database or a hook failed. Send it again after `Retry-After`. */
  unavailable: { title: 'Unavailable', status: 503 },
};

/** Whatever was thrown, as something that a caller may be told. A fault of the server's goes to the log instead. */
export function refusalOf(error: unknown, trace: Trace): Refusal {
  if (error instanceof Refusal) {
    if (error.details.cause) trace.faults.push(error.details.cause);
    return error;
  }
  trace.faults.push(error);
  if (error instanceof TableUnavailable) {
    const detail = 'The database is busy or out of reach. Try again in a moment.';
    return new Refusal('unavailable', detail, { retryAfterSeconds: 1 });
  }
  const what = error instanceof UnreadableGame ? 'This game cannot be read by this server' : 'The server failed';
  return new Refusal('internal', `${what}. Give its operator this request's id.`);
}

export function problemOf({ code, message, details }: Refusal, { requestId }: Trace): Problem {
  return { ...PROBLEMS[code], code, detail: message, requestId, version: details.version };
}
