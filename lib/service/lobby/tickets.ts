// A player's ticket names the one game in which a queue may seat them, so two of their requests never get two seats.
import { outOf } from '../../engine/decisions.ts';
import { seatOf } from '../../engine/setup.ts';
import { gameStatus, type Game } from '../../game/game.ts';
import { keepSeat, MAX_WAIT_SECONDS } from '../../game/lobby.ts';
import { loadGame } from '../../store/games.ts';
import { readTicket, replaceTicket, type TicketOwner } from '../../store/queue.ts';
import { newRevision } from '../../store/table.ts';
import type { Context } from '../context.ts';
import { deriveGameId } from '../ids.ts';
import { retryOnConflict, unlessGameFails } from '../play/change.ts';

/** Bounds the reads of a quick match, for a player who keeps joining more of them from the lobby. */
const MAX_EARLIER = 10;

export function findTicket(context: Context, owner: TicketOwner): ReturnType<typeof readTicket> {
  return readTicket(context.table, owner, (place) => deriveGameId(context, 'quick', owner.rules, ...place));
}

/** A game that goes on without a player who is out must not keep them from another. */
export function isIn(game: Game, playerId: string): boolean {
  const seat = seatOf(game.match.setup, playerId);
  return seat !== null && gameStatus(game) !== 'finished' && !outOf(game.match).includes(seat);
}

export function withSeatKept(game: Game, playerId: string, until: number): Game {
  const seat = seatOf(game.match.setup, playerId);
  return seat !== null && gameStatus(game) === 'waiting' ? keepSeat(game, seat, until) : game;
}

/** For a player who takes a seat in a quick match by its id. It goes on their ticket, and is kept as if they had asked. */
export async function admitById(context: Context, game: Game, playerId: string, now: number): Promise<Game> {
  const owner = { playerId, rules: game.match.setup.rules.contract.id, queue: game.lobby.queued?.name };
  const ifStillIn = async (id: string): Promise<string[]> => {
    const stored = await unlessGameFails(context, loadGame(context, id));
    return id !== game.id && stored && stored !== 'failed' && isIn(stored.game, playerId) ? [id] : [];
  };
  await retryOnConflict(context, async () => {
    const { ticket } = await findTicket(context, owner);
    const earlier = (await Promise.all(ticket?.games.map(ifStillIn) ?? [])).flat().slice(0, MAX_EARLIER);
    return replaceTicket(context.table, owner, ticket, { id: newRevision(), games: [...earlier, game.id] }, now);
  });
  return withSeatKept(game, playerId, now + MAX_WAIT_SECONDS * 1000);
}
