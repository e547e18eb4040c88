import type { Summary } from 'parlour/client';
import type { VNode } from 'preact';
import { Seat } from '../Seat.tsx';

/** Everyone else, in the order in which they play after the viewer, with the backs of their cards. */
export function Players({ game, counts }: { game: Summary; counts: readonly number[] }): VNode {
  const first = (game.you ?? -1) + 1;
  const others = counts.map((_, step) => (first + step) % counts.length).filter((seat) => seat !== game.you);
  return (
    <ul class="seats card-players">
      {others.map((seat) => (
        <Seat key={seat} game={game} seat={seat}>
          <span class="held">
            <span class="backs">
              {Array.from({ length: counts[seat] ?? 0 }, (_, index) => (
                <span key={index}>
                  <span class="card back" />
                </span>
              ))}
            </span>
            <small>
              {counts[seat]} <span class="spare">{counts[seat] === 1 ? 'card' : 'cards'}</span>
            </small>
          </span>
        </Seat>
      ))}
    </ul>
  );
}
