// What the table's stream does for a deployed stage. The embedded database has none, so each write says it instead.
import { subscribe } from 'node:diagnostics_channel';
import { NEW_JOBS } from '../api/stage.ts';
import { keys } from '../store/keys.ts';

/** Calls `courier` whenever a function in this process leaves a game with new jobs. */
export function followStream(courier: (event: object) => unknown): void {
  // Later, so that the player's answer goes first.
  subscribe(NEW_JOBS, (gameId) => setImmediate(() => courier(streamEvent([gameId as string]))));
}

export function streamEvent(gameIds: readonly string[]): object {
  const Records = gameIds
    .map(keys.outbox)
    .map(({ pk, sk }) => ({ dynamodb: { Keys: { pk: { S: pk }, sk: { S: sk } } } }));
  return { Records };
}
