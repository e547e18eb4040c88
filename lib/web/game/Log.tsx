import type { VNode } from 'preact';
import type { Board, Story } from '../boards/board.ts';
import { seatColour } from '../ui/Avatar.tsx';
import { lineFor } from './wording.ts';

const MOST_LINES = 200;

/** Newest first. As a live region, it is also how a screen reader hears each move. */
export function Log({ game, events, board }: Story & { board: Board }): VNode {
  const lines = events.slice(-MOST_LINES).map((event) => {
    const line = lineFor(event, game, board);
    const colour = event.seat === null ? undefined : seatColour(event.seat);
    return (
      line && (
        <li key={event.version} style={colour}>
          {line}
        </li>
      )
    );
  });
  return (
    <section class="panel">
      <h2>Moves</h2>
      <div class="log" role="log" aria-label="Moves" tabIndex={0}>
        <ol>{lines.reverse()}</ol>
      </div>
    </section>
  );
}
