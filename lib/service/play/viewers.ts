// Who may see a game at all. What each of them sees of it is in present.ts.
import { findPerson } from '../../engine/setup.ts';
import { gameStatus, wasCalledOff, type Game } from '../../game/game.ts';
import { hasRoom, isRematch } from '../../game/lobby.ts';
import { hasHeldSeat } from '../../store/holders.ts';
import type { Caller, Context } from '../context.ts';
import { erased, Refusal } from '../refusals.ts';

/** Null if that player, or a caller with no token, may see the game. Only a private open table may cost a read. */
export async function whyHidden({ table }: Context, game: Game, playerId: string | undefined): Promise<Refusal | null> {
  const person = findPerson(game.match.setup, playerId);
  if (person) return person.erased ? erased() : null;
  if (gameStatus(game) === 'waiting' || game.settings.visibility !== 'private' || hasRoom(game)) return null;
  if (playerId !== undefined && (await hasHeldSeat(table, game, playerId))) return null;
  const it = isRematch(game.lobby) ? 'The rematch' : 'This game';
  if (wasCalledOff(game)) return new Refusal('not-a-player', `${it} was called off before it started.`);
  const inPlay = game.match.position.holders ? 'is full' : 'has started without you';
  const fate = gameStatus(game) === 'active' ? inPlay : 'is over';
  return new Refusal('not-a-player', `${it} ${fate}. It is private, so only its players can see it.`);
}

export async function requireViewer(context: Context, game: Game, caller: Caller | null): Promise<void> {
  const refusal = await whyHidden(context, game, caller?.id);
  if (refusal) throw refusal;
}
