import { setTimeout as sleep } from 'node:timers/promises';
import { Refusal } from './refusal.ts';

/** With one more pause and attempt, this is still inside a function's time limit. */
const PATIENCE_MS = 10_000;
const MAX_PAUSE_MS = 3000;

/** Runs `attempt` until it gives a value. Null from it means that it lost a race. */
export async function untilNoConflict<T>(attempt: () => Promise<T | null>): Promise<T> {
  const giveUpAt = performance.now() + PATIENCE_MS;
  for (let spread = 4; ; spread *= 2) {
    const startedAt = performance.now();
    const outcome = await attempt();
    if (outcome !== null) return outcome;
    if (performance.now() >= giveUpAt) break;
    // Measured in attempts, so that a crowd spreads out as far as it has to on a quick table and on a slow one.
    await sleep(Math.random() * Math.min(MAX_PAUSE_MS, (performance.now() - startedAt) * spread));
  }
  throw new Refusal('unavailable', 'Too many requests want this game at once. Try again.', { retryAfterSeconds: 1 });
}
