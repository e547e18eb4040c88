import type { Step } from '../../engine/position.ts';
import { stepsAfter, type Game } from '../../game/game.ts';
import { clearWatchedUntil, type StoredGame } from '../../store/games.ts';
import { claimWatcherCheck, expireWatcher, readWatchers, type Watcher } from '../../store/watchers.ts';
import type { Context } from '../context.ts';
import { presentGame } from '../play/present.ts';
import { whyHidden } from '../play/viewers.ts';
import { Refusal } from '../refusals.ts';

/** Best effort: the change is already stored, so nothing here may fail the request. */
export async function pushToWatchers(context: Context, stored: StoredGame, since: number): Promise<void> {
  const { game, watchedUntil = 0 } = stored;
  if (watchedUntil <= context.now()) return;
  try {
    const watchers = await readWatchers(context.table, game.id, context.now());
    const steps = stepsAfter(game, since);
    const staying = await Promise.all(watchers.map((watcher) => pushTo(context, watcher, game, steps)));
    if (!staying.includes(true)) await clearWatchedUntil(context.table, stored);
  } catch (error) {
    context.report(error);
  }
}

/** For a change that its watchers have probably heard of already. */
export async function pushAgain(context: Context, stored: StoredGame, since: number): Promise<void> {
  const { game, watchedUntil = 0 } = stored;
  if (watchedUntil <= context.now()) return;
  const isDue = await claimWatcherCheck(context.table, game.id, context.now()).catch(context.report);
  if (isDue) await pushToWatchers(context, stored, since);
}

export async function dismiss(context: Context, watcher: Watcher, refusal: Refusal): Promise<void> {
  await expireWatcher(context.table, watcher);
  await context.push(watcher, { gameId: watcher.gameId, refusal });
}

/** False if this watcher is watching no longer. */
export async function pushTo(context: Context, watcher: Watcher, game: Game, steps: Step[]): Promise<boolean> {
  const now = context.now();
  try {
    const refusal = whyExpired(watcher, now) ?? (await whyHidden(context, game, watcher.playerId));
    if (refusal) await dismiss(context, watcher, refusal);
    else if (await context.push(watcher, { game: presentGame(game, watcher.playerId, steps, now) })) return true;
    else await expireWatcher(context.table, watcher);
    return false;
  } catch (error) {
    context.report(error);
    return true;
  }
}

export function whyExpired({ tokenExpiresAt = Infinity }: Watcher, now: number): Refusal | null {
  return now < tokenExpiresAt ? null : new Refusal('unauthenticated', 'Your token has expired. Watch with a new one.');
}
