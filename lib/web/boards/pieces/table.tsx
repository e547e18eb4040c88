// The rows of a table, from top to bottom: the players, the middle, a line of advice and the buttons.
import type { ComponentChildren, VNode } from 'preact';
import { classes } from '../../ui/classes.ts';
import type { AnyGame } from '../board.ts';
import type { CardLike } from '../cards/card.ts';
import { CardBack, CardFace } from '../cards/CardFace.tsx';
import { Seat, SeatName } from '../Seat.tsx';
import './table.css';

interface SeatsProps {
  game: AnyGame;
  /** What to show under a seat's name. */
  children?: (seat: number) => ComponentChildren;
}

/** Every player, with their score. A child `(seat) => …` adds to each. */
export function Seats({ game, children }: SeatsProps): VNode {
  return (
    <ul class="seats">
      {game.seats.map((_, seat) => (
        <Seat key={seat} game={game} seat={seat}>
          {children && <div class="held">{children(seat)}</div>}
        </Seat>
      ))}
    </ul>
  );
}

/** Everyone else in order of play, with the backs of `cards[seat]` cards. */
export function Opponents({ game, cards, children }: SeatsProps & { cards: readonly number[] }): VNode {
  const first = (game.you ?? -1) + 1;
  const others = cards.map((_, step) => (first + step) % cards.length).filter((seat) => seat !== game.you);
  return (
    <ul class="seats card-players">
      {others.map((seat) => (
        <Seat key={seat} game={game} seat={seat}>
          <span class="held">
            <span class="backs">
              {Array.from({ length: cards[seat] ?? 0 }, (_, index) => (
                <span key={index}>
                  <CardBack />
                </span>
              ))}
            </span>
            <small>
              {cards[seat]} <span class="spare">{cards[seat] === 1 ? 'card' : 'cards'}</span>
            </small>
          </span>
          {children && <div class="held">{children(seat)}</div>}
        </Seat>
      ))}
    </ul>
  );
}

/** A row in the middle of the table. */
export function Centre({ children }: { children: ComponentChildren }): VNode {
  return <div class="centre">{children}</div>;
}

interface TrickProps {
  game: AnyGame;
  /** In the order of play. */
  cards: readonly { readonly seat: number; readonly card: CardLike }[];
  /** The seat whose card is outlined. */
  winner?: number | null;
  /** Said while there are no cards. */
  empty?: string;
}

/**
 * Each `{ seat, card }` over its player's name.
 *
 * It keeps its height while it is empty.
 */
export function Trick({ game, cards, winner, empty }: TrickProps): VNode {
  if (cards.length === 0) return <p class="trick none">{empty}</p>;
  return (
    <ol class="trick" aria-label="On the table">
      {cards.map(({ seat, card }) => (
        <li key={`${seat} ${card}`} class={classes('played', { winning: seat === winner })}>
          <CardFace card={card} />
          <SeatName game={game} seat={seat} />
        </li>
      ))}
    </ol>
  );
}

interface PromptProps {
  /** With it, the viewer's score is shown too. */
  game?: AnyGame;
  /** A control at the end of the line. */
  beside?: ComponentChildren;
  children?: ComponentChildren;
}

/**
 * A line that tells the player what to do.
 *
 * A screen reader says it when it changes.
 */
export function Prompt({ game, beside, children }: PromptProps): VNode {
  return (
    <div class="prompt">
      {game?.scores && game.you !== null && (
        <span class="own-score">
          You <strong>{game.scores[game.you]}</strong>
        </span>
      )}
      <p aria-live="polite">{children}</p>
      {beside}
    </div>
  );
}

/** The row of buttons at the foot of the table. */
export function Moves({ children }: { children: ComponentChildren }): VNode {
  return <div class="buttons moves">{children}</div>;
}
