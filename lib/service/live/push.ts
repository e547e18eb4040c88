import type { Step } from '../../engine/position.ts';
import { seatOf } from '../../engine/setup.ts';
import { gameStatus, stepsAfter, type Game } from '../../game/game.ts';
import { clearWatchedUntil, type StoredGame } from '../../store/games.ts';
import { claimWatcherCheck, expireWatcher, readWatchers, type Watcher } from '../../store/watchers.ts';
import type { Context, Update } from '../context.ts';
import { isSeated } from '../play/people.ts';
import { presentGame, presentSummary } from '../play/present.ts';
import { whyHidden } from '../play/viewers.ts';
import { isUnwanted } from '../players/blocks.ts';
import { Refusal } from '../refusals.ts';
import { isNews } from './mine.ts';
import { onlineSeats, pushPresence } from './presence.ts';

/** `before` is null for a new game. Best effort: the change is already stored, so nothing here may fail the request. */
export async function pushToWatchers(
  context: Context,
  stored: StoredGame,
  before: Game | null,
  since = before?.match.position.version ?? 0,
): Promise<void> {
  const { game, watchedUntil = 0 } = stored;
  if (watchedUntil <= context.now()) return;
  try {
    const watchers = await readWatchers(context.table, game.id, context.now());
    const steps = stepsAfter(game, since);
    const isHiddenOffer = ({ playerId }: Watcher): boolean =>
      before?.lobby.rematchId !== game.lobby.rematchId && game.lobby.unoffered.includes(playerId ?? '');
    const stays = await Promise.all(
      watchers.map((each) =>
        each.mine ? pushMine(context, each, before, game) : isHiddenOffer(each) || pushTo(context, each, game, steps),
      ),
    );
    const staying = watchers.filter((_, index) => stays[index]);
    if (staying.length === 0) await clearWatchedUntil(context.table, stored);
    if (!before || !staying.some(({ presence }) => presence)) return;
    // Seats change hands and numbers, and a post is how a socket is found to be gone.
    if (onlineSeats(before, watchers).join() !== onlineSeats(game, staying).join()) await pushPresence(context, game);
  } catch (error) {
    context.report(error);
  }
}

/** For a change that its watchers have probably heard of already. */
export async function pushAgain(context: Context, stored: StoredGame, since: number): Promise<void> {
  const { game, watchedUntil = 0 } = stored;
  if (watchedUntil <= context.now()) return;
  const isDue = await claimWatcherCheck(context.table, game.id, context.now()).catch(context.report);
  if (isDue) await pushToWatchers(context, stored, game, since);
}

export async function dismiss(context: Context, watcher: Watcher, refusal: Refusal): Promise<void> {
  await expireWatcher(context.table, watcher);
  await context.push(watcher, { gameId: watcher.mine ? null : watcher.gameId, refusal });
}

/** False if this watcher is watching no longer. */
export function pushTo(context: Context, watcher: Watcher, game: Game, steps: Step[]): Promise<boolean> {
  return post(context, watcher, async () => {
    const refusal = await whyHidden(context, game, watcher.playerId);
    return refusal ?? { game: presentGame(game, watcher.playerId, steps, context.now()) };
  });
}

async function pushMine(context: Context, watcher: Watcher, before: Game | null, game: Game): Promise<boolean> {
  const { playerId } = watcher;
  const stays = await post(context, watcher, async () => {
    if (!isNews(watcher, before, game)) return null;
    if ((await isUnwanted(context, before ?? game, playerId)) && !isSeated(game, playerId)) return null;
    const refusal = await whyHidden(context, game, playerId);
    if (!refusal) return { mine: presentSummary(game, playerId, context.now()) };
    // Only an erasure ends their listening.
    if (refusal.code === 'unauthenticated') return refusal;
    // It has started without them. The game as anyone could last see it takes it off their list.
    return before && watcher.mine === 'list' ? { mine: presentSummary(before, undefined, context.now()) } : null;
  });
  const hasSeat = seatOf(game.match.setup, playerId) !== null;
  // A listener that stops looks for its rows only in unfinished games. A rematch brings them back.
  if (stays && (!hasSeat || gameStatus(game) === 'finished')) await expireWatcher(context.table, watcher);
  return stays && hasSeat;
}

/** Sends what `write` gives, if anything. False if this watcher is watching no longer. */
async function post(
  context: Context,
  watcher: Watcher,
  write: () => Promise<Update | Refusal | null>,
): Promise<boolean> {
  try {
    const update = whyExpired(watcher, context.now()) ?? (await write());
    if (update instanceof Refusal) await dismiss(context, watcher, update);
    else if (!update || (await context.push(watcher, update))) return true;
    else await expireWatcher(context.table, watcher);
    return false;
  } catch (error) {
    context.report(error);
    return true;
  }
}

function whyExpired({ tokenExpiresAt = Infinity }: Watcher, now: number): Refusal | null {
  return now < tokenExpiresAt ? null : new Refusal('unauthenticated', 'Your token has expired. Watch with a new one.');
}
