export class NoAnswer extends Error {}

/** A studio's code cannot be stopped, so past the limit it is only no longer waited for. */
export async function within<T>(limitMs: number, work: (signal: AbortSignal) => T | Promise<T>): Promise<T> {
  const limit = new AbortController();
  const late = new Promise<never>((_, reject) =>
    limit.signal.addEventListener('abort', () => reject(limit.signal.reason)),
  );
  const timer = setTimeout(
    () => limit.abort(new NoAnswer(`There was no answer in ${Math.round(limitMs)} ms.`)),
    limitMs,
  );
  try {
    return await Promise.race([late, work(limit.signal)]);
  } finally {
    clearTimeout(timer);
  }
}
