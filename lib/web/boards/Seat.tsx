import type { Summary } from 'parlour/client';
import type { ComponentChildren, VNode } from 'preact';
import { nameAt } from '../game/wording.ts';
import { Avatar, seatColour } from '../ui/Avatar.tsx';
import { classes } from '../ui/classes.ts';
import './seat.css';

interface Props {
  game: Summary;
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
      <bdi class="name">{nameAt(game, seat)}</bdi>
      <span class="score">{holder?.out ? <small>out</small> : score}</span>
      {children}
    </li>
  );
}
