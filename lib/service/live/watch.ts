import { seatOf } from '../../engine/setup.ts';
import type { Game } from '../../game/game.ts';
import { clearWatchedUntil, loadGame } from '../../store/games.ts';
import * as watchers from '../../store/watchers.ts';
import type { Context, CountedRequest } from '../context.ts';
import { currentGame } from '../play/change.ts';
import { isSeated } from '../play/people.ts';
import { getGame } from '../play/queries.ts';
import { requireViewer } from '../play/viewers.ts';
import { spend } from '../players/quotas.ts';
import { Refusal } from '../refusals.ts';
import { attachPlayers } from './mine.ts';
import { pushPresence } from './presence.ts';
import { dismiss, pushTo } from './push.ts';

const MAX_WATCHERS = 50;

interface WatchRequest extends CountedRequest {
  readonly socket: watchers.Socket;
  readonly arrival: number;
  readonly since?: number;
  readonly chat?: boolean;
  readonly presence?: boolean;
}

export async function watchGame(context: Context, request: WatchRequest): Promise<void> {
  const { caller, socket, arrival } = request;
  const game = await currentGame(context, request);
  await requireViewer(context, game, caller);
  await spend(context, 'watches', caller?.id ?? request.network);

  const { table } = context;
  const { socketId } = socket;
  const who = { playerId: caller?.id, tokenExpiresAt: caller?.tokenExpiresAt };
  const gameId = game.id;
  const wants = { chat: request.chat || undefined, presence: request.presence || undefined };
  const watcher = { ...socket, ...who, ...wants, gameId, arrival, since: context.now() };
  try {
    // The watcher is registered before the game is read for it, so each change reaches it one way or the other.
    if (!(await watchers.putWatcher(table, watcher))) return;
    await requirePlace(context, game, watcher);

    const linked = await watchers.linkSocket(table, watcher);
    if (!linked) return await stopWatching(context, watcher, arrival);
    const { before = gameId } = linked;
    if (before !== gameId) await stopWatching(context, { gameId: before, socketId }, arrival).catch(context.report);
    await watchers.setWatchedUntil(table, gameId, context.now());

    const isOpen = await context.push(socket, { game: await getGame(context, request) }).catch(context.report);
    // The socket closed so soon that its disconnection found nothing to clear away.
    if (isOpen === false) {
      await watchers.deleteSocket(table, socketId);
      return await stopWatching(context, watcher);
    }
    if (caller && seatOf(game.match.setup, caller.id) !== null)
      await announce(context, watcher, caller.id).catch(context.report);
  } catch (error) {
    // The socket is told that it does not watch, so its row must not take a place or draw pushes.
    await watchers.deleteWatcher(table, watcher, arrival).catch(context.report);
    throw error;
  }
}

async function announce(context: Context, watcher: watchers.Watcher, playerId: string): Promise<void> {
  // Nothing changes for the others if the player has an earlier socket here. A post to that shows whether it is gone.
  const hasNews = (other: watchers.Watcher, all: readonly watchers.Watcher[]): boolean =>
    other.playerId === playerId || all.find((each) => each.playerId === playerId)?.socketId === watcher.socketId;
  await pushPresence(context, await currentGame(context, { id: watcher.gameId }), hasNews);
  // The list of a player's games lags, so `watchMe` can miss one that they have only just joined.
  await attachPlayers(context, watcher.gameId, [playerId]);
}

/** The socket stays open, and goes on listening if it did. */
export async function unwatch(context: Context, socketId: string, arrival: number): Promise<void> {
  const { before } = (await watchers.linkSocket(context.table, { socketId, arrival, since: context.now() })) ?? {};
  if (before) await stopWatching(context, { gameId: before, socketId }, arrival);
}

export async function forgetSocket(context: Context, socketId: string): Promise<void> {
  const gameId = await watchers.deleteSocket(context.table, socketId);
  if (gameId) await stopWatching(context, { gameId, socketId });
}

/** The watcher's row is written first and then counted, so that those who arrive together see each other. */
async function requirePlace(context: Context, game: Game, watcher: watchers.Watcher): Promise<void> {
  const { gameId, socketId, playerId } = watcher;
  const all = (await watchers.readWatchers(context.table, gameId, context.now())).filter(({ mine }) => !mine);
  const index = all.findIndex((other) => other.socketId === socketId);
  if (index < MAX_WATCHERS) return;
  const ahead = await stillOpen(context, game, all.slice(0, index));
  if (ahead.length < MAX_WATCHERS) return;

  const full = new Refusal('too-many-watchers', `This game has ${MAX_WATCHERS} watchers already. Poll it instead.`);
  if (seatOf(game.match.setup, playerId) === null) throw full;
  // A player always gets one socket. Past the limit it takes the place of their others.
  const own = ahead.filter((other) => other.playerId === playerId && other.since < watcher.since);
  await Promise.all(own.map((other) => dismiss(context, other, full).catch(context.report)));
}

/** A socket can go with no word from the gateway. Only a post shows it, so each is sent the game once more. */
async function stillOpen(context: Context, game: Game, ahead: watchers.Watcher[]): Promise<watchers.Watcher[]> {
  if (!(await watchers.claimWatcherCheck(context.table, game.id, context.now()))) return ahead;
  const current = await currentGame(context, game);
  const staying = await Promise.all(ahead.map((each) => pushTo(context, each, current, [])));
  return ahead.filter((_, index) => staying[index]);
}

export async function stopWatching(context: Context, id: watchers.WatcherId, arrival?: number): Promise<void> {
  const { playerId, mine } = (await watchers.deleteWatcher(context.table, id, arrival)) ?? {};
  const stored = await loadGame(context, id.gameId);
  if (!stored?.watchedUntil) return;
  const others = await watchers.readWatchers(context.table, id.gameId, context.now());
  if (others.length === 0) return clearWatchedUntil(context.table, stored);
  if (mine || !isSeated(stored.game, playerId)) return;
  await pushPresence(context, stored.game, (_, all) => all.every((each) => each.playerId !== playerId));
}
