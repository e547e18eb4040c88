// A player's own games, live. A socket that listens is a watcher of each of them, so a move needs no read to learn that nobody does.
import { peopleAwaited } from '../../engine/decisions.ts';
import { findPerson, seatOf } from '../../engine/setup.ts';
import { hasJustEnded, stepsAfter, type Game } from '../../game/game.ts';
import { isInvited, rematchFor } from '../../game/lobby.ts';
import type { StoredGame } from '../../store/games.ts';
import { readListeners, type Listener } from '../../store/listeners.ts';
import { putWatcher, setWatchedUntil, SOCKET_LIFE_MS, type Watcher } from '../../store/watchers.ts';
import type { Context } from '../context.ts';
import { newlyAwaited } from '../outbox/jobs.ts';
import { playerIdsOf } from '../play/people.ts';

export async function attach({ table, now }: Context, gameId: string, listeners: readonly Listener[]): Promise<void> {
  if (listeners.length === 0) return;
  await Promise.all(listeners.map((listener) => putWatcher(table, { ...listener, gameId })));
  await setWatchedUntil(table, gameId, now());
}

/** Gives whether any of those players listens. */
export async function attachPlayers(context: Context, gameId: string, playerIds: readonly string[]): Promise<boolean> {
  const listeners = (await Promise.all(playerIds.map((id) => readListeners(context.table, id, context.now())))).flat();
  await attach(context, gameId, listeners);
  return listeners.length > 0;
}

/**
 * For those whom a change has seated or invited. It follows the write, and `watchMe` stores a listener before it lists
 * their games, so one of the two sees the other. Best effort, like any push.
 */
export async function attachNewcomers(context: Context, before: Game | null, saved: StoredGame): Promise<StoredGame> {
  const { game } = saved;
  // A game that has ended has no listeners among its watchers.
  const offersRematch = before !== null && game.lobby.rematchId !== before.lobby.rematchId;
  const isNew = (playerId: string): boolean => !before || offersRematch || !findPerson(before.match.setup, playerId);
  const isHeard = await attachPlayers(context, game.id, playerIdsOf(game).filter(isNew)).catch(context.report);
  return isHeard ? { ...saved, watchedUntil: context.now() + SOCKET_LIFE_MS } : saved;
}

/** Whether the change from `before`, which is null for a new game, is one that this listener is told of. */
export function isNews({ playerId, mine }: Watcher, before: Game | null, game: Game): boolean {
  const { setup } = game.match;
  const seat = seatOf(setup, playerId);
  if (seat === null && !(before && findPerson(before.match.setup, playerId))) return false;
  const steps = stepsAfter(game, before?.match.position.version ?? 0);
  const hasEvent = (...types: string[]): boolean => steps.some(({ entry }) => types.includes(entry.type));
  const isAwaitedIn = ({ match }: Game): boolean => peopleAwaited(match).some((each) => each.seat === seat);
  if (newlyAwaited(before, game).some((each) => each.seat === seat) || hasEvent('start')) return true;
  if (!before) return mine === 'list' || isInvited(findPerson(setup, playerId));
  const rematchId = rematchFor(game, playerId);
  if (hasJustEnded(before, game) || (rematchId && rematchId !== rematchFor(before, playerId))) return true;
  if (mine === 'list') return hasEvent('join', 'leave', 'resign') || isAwaitedIn(before) !== isAwaitedIn(game);
  const invited = (each: Game): number => each.match.setup.seats.filter(isInvited).length;
  return hasEvent('leave') && invited(game) < invited(before) && game.lobby.vacated.at(-1)?.how === 'declined';
}
