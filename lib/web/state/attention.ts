// The games that need the player's attention: those in which it is their turn, and those in which a seat is kept for them.
import type { Summary } from 'parlour/client';
import { isInvited, isYourTurn } from '../game/seats.ts';
import { codeIn, counted } from '../ui/words.ts';
import { route } from './route.ts';
import { parlour } from './session.ts';
import { useSnapshot, useStore } from './store.ts';

interface Attention {
  readonly turns: Summary[];
  readonly invitations: Summary[];
  readonly rematches: Summary[];
  /** Such as "2 invitations", for each kind of which there are any. */
  readonly words: string[];
}

function isKeptForYou(game: Summary): boolean {
  return game.status === 'waiting' && isInvited(game);
}

/** The game that is on the screen is left out. */
export function useAttention(): Attention {
  const at = useStore(route);
  const open = at.page === 'game' && codeIn(at.id);
  const games = useSnapshot(parlour.myGamesStore()).games?.filter(({ id }) => id !== open) ?? [];
  const turns = games.filter(isYourTurn);
  const invitations = games.filter((game) => isKeptForYou(game) && !game.rematch);
  const rematches = games.filter((game) => isKeptForYou(game) && game.rematch);
  const words = [
    turns.length && `Your turn${open ? ' elsewhere' : ''} (${turns.length})`,
    invitations.length && counted(invitations.length, 'invitation'),
    rematches.length && counted(rematches.length, 'rematch offer'),
  ].flatMap((text) => text || []);
  return { turns, invitations, rematches, words };
}
