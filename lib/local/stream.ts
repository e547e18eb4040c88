// What the table's stream does for a deployed stage. The embedded database has none, so each write says it instead.
import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { NEW_JOBS } from '../api/stage.ts';
import { keys } from '../store/keys.ts';

/** Calls `courier` whenever a function in this process leaves a game with new jobs. Gives the way to end that. */
export function followStream(courier: (event: object) => unknown): () => void {
  // Later, so that the player's answer goes first.
  const wake = (id: unknown): unknown => setImmediate(() => courier(streamEvent([id as string])));
  subscribe(NEW_JOBS, wake);
  return () => unsubscribe(NEW_JOBS, wake);
}

export function streamEvent(gameIds: readonly string[]): object {
  const Records = gameIds
    .map(keys.outbox)
    .map(({ pk, sk }) => ({ dynamodb: { Keys: { pk: { S: pk }, sk: { S: sk } } } }));
  return { Records };
}
