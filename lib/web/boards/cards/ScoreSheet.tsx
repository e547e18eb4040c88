import type { VNode } from 'preact';
import { Avatar } from '../../ui/Avatar.tsx';
import { capitalised } from '../../ui/words.ts';
import type { AnyGame } from '../board.ts';
import { SeatName } from '../Seat.tsx';
import { totalsOf, type Scored } from './layout.ts';
import './scoreSheet.css';

interface Props {
  game: AnyGame;
  deals: readonly Scored[];
  target: number;
  /** What the game's players call a deal. */
  unit: 'deal' | 'hand';
}

export function ScoreSheet({ game, deals, target, unit }: Props): VNode {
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
          {deals.map(({ winner, points }, index) => (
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
            {totalsOf(game, deals).map((total, seat) => (
              <td key={seat}>{total}</td>
            ))}
          </tr>
        </tfoot>
      </table>
    </section>
  );
}
