import type { GameState } from 'parlour/client';
import { createContext, type Context, type VNode } from 'preact';
import { useContext } from 'preact/hooks';
import type { AnyGame } from './board.ts';
import './presence.css';

type Ids = readonly (string | undefined)[] | undefined;

/** The ids of the players who have the game open, if that is known. */
export const Online: Context<Ids> = createContext<Ids>(undefined);

/** The server counts the viewer too, so a list without them means that this page is not being told. */
export function onlineIn({ game, online }: GameState): Ids {
  return online.includes(game?.you ?? -1) ? online.map((seat) => game?.seats[seat]?.playerId) : undefined;
}

/**
 * A dot, or "away", on the corner of a positioned parent.
 *
 * The dot is for another person who has the game open.
 */
export function Presence({ game, seat }: { game: AnyGame; seat: number }): VNode | null {
  const online = useContext(Online);
  const { playerId, reserved, out } = game.seats[seat] ?? {};
  if (!online || !playerId || reserved || out || seat === game.you) return null;
  return online.includes(playerId) ? (
    <span class="presence" role="img" aria-label="At the table" title="At the table" />
  ) : (
    <span class="presence away" title="Away">
      away
    </span>
  );
}
