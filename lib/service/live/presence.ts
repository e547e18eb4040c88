// Who is at a table follows from its watchers' rows, so it is stored nowhere and adds no event.
import { peopleOf, seatOf } from '../../engine/setup.ts';
import type { Game } from '../../game/game.ts';
import { expireWatcher, readWatchers, type Watcher } from '../../store/watchers.ts';
import type { Context } from '../context.ts';
import { isSeated } from '../play/people.ts';

/** Bounds the reads of one request while players keep coming and going. */
const MAX_ROUNDS = 3;

/** The watchers of this one game who sit in it, and whose tokens are still good. */
export function seatedWatchers(game: Game, watchers: readonly Watcher[], now: number): Watcher[] {
  return watchers.filter(
    ({ mine, playerId, tokenExpiresAt = Infinity }) => !mine && now < tokenExpiresAt && isSeated(game, playerId),
  );
}

/** The seats whose players are among these watchers. A socket that only hears of a player's games does not count. */
export function onlineSeats(game: Game, watchers: readonly Watcher[]): number[] {
  const { setup } = game.match;
  const seated = watchers.filter(({ mine, playerId }) => !mine && isSeated(game, playerId));
  return peopleOf(setup).filter((seat) => seated.some(({ playerId }) => seatOf(setup, playerId) === seat));
}

/** Tells those who asked for it and whom `hasNews` picks. Best effort, like any push. */
export async function pushPresence(
  context: Context,
  game: Game,
  hasNews: (watcher: Watcher, all: readonly Watcher[]) => boolean = () => true,
): Promise<void> {
  let told: string | undefined;
  // This push can overtake a newer one from another request, so the watchers are read again after it.
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const all = seatedWatchers(game, await readWatchers(context.table, game.id, context.now()), context.now());
    const online = onlineSeats(game, all);
    const hearing = all.filter((each) => each.presence && (told !== undefined || hasNews(each, all)));
    if (told === online.join() || hearing.length === 0) return;
    const areOpen = await Promise.all(
      hearing.map((each) => context.push(each, { gameId: game.id, online }).catch(context.report)),
    );
    const gone = hearing.filter((_, index) => areOpen[index] === false);
    await Promise.all(gone.map((each) => expireWatcher(context.table, each)));
    // Sockets are often lost together, as when a server is killed, so then all the others are tried too.
    told = gone.length > 0 ? 'outdated' : online.join();
  }
}
