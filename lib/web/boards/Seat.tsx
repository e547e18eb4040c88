import type { ComponentChildren, VNode } from 'preact';
import { nameAt } from '../game/wording.ts';
import { Avatar, seatColour } from '../ui/Avatar.tsx';
import { classes } from '../ui/classes.ts';
import type { AnyGame } from './board.ts';
import './seat.css';

interface Props {
  game: AnyGame;
  seat: number;
  score?: ComponentChildren;
  children?: ComponentChildren;
}

/** A player's place, as an item of a `<ul class="seats">`. It lights up on their turn. */
export function Seat({ game, seat, score = game.scores?.[seat], children }: Props): VNode {
  const holder = game.seats[seat] ?? null;
  const lit = (game.turn ?? game.result?.winner) === seat;
  return (
    <li class={classes('seat', { lit, out: holder?.out })} style={seatColour(seat)} aria-current={game.turn === seat}>
      <Avatar seat={seat} holder={holder} />
      <SeatName game={game} seat={seat} />
      <span class="score">{holder?.out ? <small>out</small> : score}</span>
      {children}
    </li>
  );
}

/** A name on one line. Where it does not fit, its end is kept if that is a number, which may be all that sets it apart. */
export function SeatName({ game, seat }: Pick<Props, 'game' | 'seat'>): VNode {
  const name = nameAt(game, seat);
  const [words, number] = name.split(/(?= \d{1,4}$)/);
  return (
    <span class="seat-name" title={name}>
      <bdi>{words}</bdi>
      {number && <span>{number}</span>}
    </span>
  );
}
