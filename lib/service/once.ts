import type { Context } from './context.ts';

const done = new WeakMap<Context, Set<string>>();

/** For work that a request need not repeat, however many races it loses. Work that throws is not counted as done. */
export async function oncePerRequest(context: Context, what: string, work: () => Promise<void>): Promise<void> {
  if (done.get(context)?.has(what)) return;
  await work();
  skipInRequest(context, what);
}

export function skipInRequest(context: Context, what: string): void {
  done.set(context, (done.get(context) ?? new Set<string>()).add(what));
}
