import type { VNode } from 'preact';
import type { AnyGame } from '../boards/board.ts';
import { Seat } from '../boards/Seat.tsx';
import { placeName } from '../game/wording.ts';

/** Everyone in the order of finishing. It is left out where it would say no more than who won and who left. */
export function Standings({ game, leavers }: { game: AnyGame; leavers: readonly number[] }): VNode | null {
  const { ranks, teams, winners } = game;
  if (!ranks || new Set(ranks).size === 1) return null;
  const placesOfStayers = new Set(ranks.filter((_, seat) => !leavers.includes(seat)));
  if (!teams && placesOfStayers.size <= 2 && (winners ?? []).length <= 1) return null;
  const inOrder = [...ranks.entries()].sort(([, a], [, b]) => a - b);
  return (
    <ul class="standings" aria-label="Standings">
      {inOrder.map(([seat, rank]) => (
        <Seat key={seat} game={game} seat={seat}>
          <strong class="place">{placeName(rank)}</strong>
        </Seat>
      ))}
    </ul>
  );
}
