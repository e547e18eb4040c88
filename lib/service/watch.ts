import type { Game } from '../engine/game.ts';
import { seatOf } from '../engine/setup.ts';
import { loadGame, markUnwatched } from '../store/games.ts';
import * as watchers from '../store/watchers.ts';
import { requireViewer } from './access.ts';
import { currentGame } from './change.ts';
import type { Context, ViewRequest } from './context.ts';
import { getGame } from './getGame.ts';
import { dismiss } from './push.ts';
import { Refusal } from './refusal.ts';

const MAX_WATCHERS = 50;

/** The watcher is registered before the game is read for it, so each change reaches it one way or the other. */
export async function watchGame(
  context: Context,
  request: ViewRequest & { readonly socketId: string; readonly since?: number },
): Promise<void> {
  const { table } = context;
  const { caller, socketId } = request;
  const game = await currentGame(context, request.id);
  requireViewer(game, caller);

  const gameId = game.setup.id;
  const watcher = { gameId, socketId, since: context.now(), playerId: caller?.id };
  await admit(context, game, { ...watcher, tokenExpiresAt: caller?.tokenExpiresAt });
  const previous = await watchers.pointSocket(table, watcher);
  if (previous && previous !== gameId) await stopWatching(context, previous, socketId);
  await watchers.markWatched(table, gameId, context.now());
  await context.tell(socketId, { game: await getGame(context, request) }).catch(context.report);
}

export async function forgetSocket(context: Context, socketId: string): Promise<void> {
  const gameId = await watchers.deleteSocket(context.table, socketId);
  if (gameId) await stopWatching(context, gameId, socketId);
}

/** The row goes first and is then counted, so that those who arrive together see each other. */
async function admit(context: Context, game: Game, watcher: watchers.Watcher): Promise<void> {
  const { gameId, socketId, playerId } = watcher;
  await watchers.putWatcher(context.table, watcher);
  const queue = await watchers.readWatchers(context.table, gameId, context.now());
  if (queue.findIndex((other) => other.socketId === socketId) < MAX_WATCHERS) return;

  const full = new Refusal('too-many-watchers', `This game has ${MAX_WATCHERS} watchers already. Poll it instead.`);
  if (seatOf(game.setup, playerId) === null) {
    await watchers.deleteWatcher(context.table, gameId, socketId);
    throw full;
  }
  // A player always gets one socket. Past the limit it takes the place of their others.
  const own = queue.filter((other) => other.playerId === playerId && other.since < watcher.since);
  await Promise.all(own.map((other) => dismiss(context, other, full).catch(context.report)));
}

async function stopWatching(context: Context, gameId: string, socketId: string): Promise<void> {
  await watchers.deleteWatcher(context.table, gameId, socketId);
  const stored = await loadGame(context.table, gameId);
  if (!stored?.watchedUntil) return;
  const others = await watchers.readWatchers(context.table, gameId, context.now());
  if (others.length === 0) await markUnwatched(context.table, stored);
}
