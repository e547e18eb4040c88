import type { ParlourError } from './error.ts';

export interface Patience {
  /** How often a call that is safe to repeat is sent again. 5 unless given. */
  retries: number;
  /** The longest wait before the first retry. It doubles each time, up to 10 s. 250 unless given. */
  backoffMs: number;
  /** How long one attempt, or a socket, may take to answer. 15,000 unless given. */
  timeoutMs: number;
}

const MAX_BACKOFF_MS = 10_000;

/** Half of the wait is random, so that clients which failed together do not come back together. */
export function backoff({ backoffMs }: Patience, earlierFailures: number, error?: ParlourError): number {
  const longest = Math.min(backoffMs * 2 ** earlierFailures, MAX_BACKOFF_MS);
  return (error?.retryAfterSeconds ?? 0) * 1000 + (longest * (1 + Math.random())) / 2;
}

/** Calls back once, after the time or on abort, whichever is first. Gives a function that cancels it. */
export function afterOrAbort(ms: number, signal: AbortSignal | undefined, callback: () => void): () => void {
  const timer = setTimeout(fire, signal?.aborted ? 0 : ms);
  signal?.addEventListener('abort', fire);
  return cancel;

  function fire(): void {
    cancel();
    callback();
  }

  function cancel(): void {
    clearTimeout(timer);
    signal?.removeEventListener('abort', fire);
  }
}
