// The people in a game.
import { findPerson, isPerson } from '../../engine/setup.ts';
import type { Game } from '../../game/game.ts';
import { creatorOf, isPresent } from '../../game/lobby.ts';

export const DELETED_NAME = 'Deleted player';

/** In the order of their seats, with those who are only invited. */
export function playerIdsOf({ match: { setup } }: Game): string[] {
  return setup.seats.filter(isPerson).map(({ playerId }) => playerId);
}

/** Someone who is only invited does not count. */
export function isSeated({ match: { setup } }: Game, playerId: string | undefined): boolean {
  const person = findPerson(setup, playerId);
  return isPresent(person) && !person.erased;
}

export function hostOf(game: Game): string | undefined {
  const host = game.match.setup.seats[creatorOf(game)];
  return isPerson(host) ? host.playerId : undefined;
}
