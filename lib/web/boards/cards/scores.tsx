import type { ComponentChildren, VNode } from 'preact';
import { Avatar } from '../../ui/Avatar.tsx';
import { Button } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { capitalised } from '../../ui/words.ts';
import type { AnyGame } from '../board.ts';
import { SeatName } from '../Seat.tsx';
import { dealsIn, totalsOf, type DealEvent, type Unit } from './deals.ts';
import './scoreSheet.css';

interface ScoreSheetProps {
  game: AnyGame & { options: { target: number } };
  events: readonly DealEvent[];
  unit: Unit;
}

export function ScoreSheet({ game, events, unit }: ScoreSheetProps): VNode {
  const { target } = game.options;
  const seats = [...game.seats.keys()];
  return (
    <section class="panel">
      <h2>
        Score sheet <small class="muted">{target ? `first to ${target}` : `one ${unit}`}</small>
      </h2>
      <table class="score-sheet" aria-label="Score sheet">
        <thead>
          <tr>
            <th scope="col">{capitalised(unit)}</th>
            {game.seats.map((holder, seat) => (
              <th key={seat} scope="col">
                <Avatar seat={seat} holder={holder} />
                <SeatName game={game} seat={seat} />
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {dealsIn(events).map(({ winner, points }, index) => (
            <tr key={index}>
              <th scope="row">{index + 1}</th>
              {seats.map((seat) => (
                <td key={seat}>{seat === winner ? points : '–'}</td>
              ))}
            </tr>
          ))}
        </tbody>
        <tfoot>
          <tr>
            <th scope="row">Total</th>
            {totalsOf(game, events).map((total, seat) => (
              <td key={seat}>{total}</td>
            ))}
          </tr>
        </tfoot>
      </table>
    </section>
  );
}

interface DealOverProps {
  events: readonly DealEvent[];
  unit: Unit;
  /** Who scored, and how. */
  outcome: string | undefined;
  onDone: () => void;
  /** The cards that it ended with. */
  children: ComponentChildren;
}

/** The break between two deals. */
export function DealOver({ events, unit, outcome, onDone, children }: DealOverProps): VNode {
  return (
    <Dialog title={`${capitalised(unit)} ${dealsIn(events).length} is over`} onClose={onDone}>
      <p>{outcome}</p>
      {children}
      <Button primary onPress={onDone}>
        Next {unit}
      </Button>
    </Dialog>
  );
}
