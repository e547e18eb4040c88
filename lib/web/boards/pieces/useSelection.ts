import { useState } from 'preact/hooks';

interface Story {
  game: { you: number | null };
  events: readonly { version: number; seat: number | null }[];
}

/**
 * Gives `[selected, toggle]`, for up to `most` things. The player's own move empties it.
 *
 * One too many replaces the oldest. The selection outlasts other players' moves.
 */
export function useSelection<T = number>(
  { game, events }: Story,
  most = 1,
): [selected: T[], toggle: (item: T) => void] {
  const ownMove = events.findLast(({ seat }) => seat === game.you)?.version;
  const [kept, keep] = useState({ ownMove, items: [] as T[] });
  if (kept.ownMove !== ownMove) keep({ ownMove, items: [] });
  const selected = kept.ownMove === ownMove ? kept.items : [];
  const toggle = (item: T): void => {
    const items = selected.includes(item) ? selected.filter((other) => other !== item) : [...selected, item];
    keep({ ownMove, items: items.slice(-most) });
  };
  return [selected, toggle];
}
