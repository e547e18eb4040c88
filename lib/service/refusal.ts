import type { Game } from '../engine/game.ts';

/** These say that the game is not as the caller thought, and so carry its version. */
export const CONFLICTS = [
  'stale-version',
  'not-your-turn',
  'game-not-active',
  'game-not-waiting',
  'game-not-finished',
  'game-full',
] as const;

export const REFUSAL_CODES = [
  'invalid-request',
  'unauthenticated',
  'not-a-player',
  'not-allowed',
  'not-found',
  ...CONFLICTS,
  'too-large',
  'illegal-move',
  'key-reused',
  'rate-limited',
  'too-many-watchers',
  'internal',
  'unavailable',
] as const;

export type RefusalCode = (typeof REFUSAL_CODES)[number];

interface Particulars {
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
    readonly particulars: Particulars = {},
  ) {
    super(detail);
  }
}

export function conflict(game: Game, code: (typeof CONFLICTS)[number], detail: string): Refusal {
  return new Refusal(code, detail, { version: game.position.version });
}
