import type { ComponentChildren, VNode } from 'preact';
import { useContext } from 'preact/hooks';
import { Departures } from '../game/departures.ts';
import { PlayerLinks } from '../game/playerLinks.ts';
import { nameAt, teamAt } from '../game/wording.ts';
import { Avatar, seatColour } from '../ui/Avatar.tsx';
import { classes } from '../ui/classes.ts';
import type { AnyGame } from './board.ts';
import { Presence } from './Presence.tsx';
import './seat.css';

interface Props {
  game: AnyGame;
  seat: number;
  score?: ComponentChildren;
  children?: ComponentChildren;
}

const NOTES = {
  left: undefined,
  leaving: 'Leaving',
  'stand-in': 'Left, and a bot plays',
  'knocked-out': 'Knocked out',
};

/**
 * One player, in a `<ul class="seats">`.
 *
 * It lights up while they are awaited, and if they win. A table that has closed shows no empty seats.
 */
export function Seat({ game, seat, score = game.scores?.[seat], children }: Props): VNode | null {
  const holder = game.seats[seat] ?? null;
  const departure = useContext(Departures)[seat] ?? (holder?.out && 'left');
  if (!holder && game.openTable && game.status === 'finished') return null;
  const isAwaited = game.awaiting.includes(seat);
  const lit = isAwaited || game.winners?.includes(seat);
  const notes = [teamAt(game, seat), departure && NOTES[departure]].filter(Boolean);
  return (
    <li
      class={classes('seat', { lit, empty: !holder, out: departure && departure !== 'stand-in' })}
      style={seatColour(seat)}
      aria-current={isAwaited}
    >
      <Avatar seat={seat} holder={holder && departure === 'stand-in' ? { ...holder, bot: 'medium' } : holder} />
      <SeatName game={game} seat={seat} linked />
      <Presence game={game} seat={seat} />
      <span class="score">{departure === 'left' ? <small>out</small> : holder && score}</span>
      {notes.length > 0 && <small class="seat-notes">{notes.join(' · ')}</small>}
      {children}
    </li>
  );
}

/**
 * A name on one line. If it is `linked`, it leads to Block and Report.
 *
 * Where it does not fit, its end is kept if that is a number, which may be all that sets it apart.
 */
export function SeatName({ game, seat, linked }: Pick<Props, 'game' | 'seat'> & { linked?: boolean }): VNode {
  const PlayerName = useContext(PlayerLinks);
  const id = linked && seat !== game.you && game.seats[seat]?.playerId;
  const name = nameAt(game, seat);
  const [words, number] = name.split(/(?= \d{1,4}$)/);
  const parts = (
    <>
      <bdi translate={name !== game.seats[seat]?.name || !!game.seats[seat]?.bot}>{words}</bdi>
      {number && <span>{number}</span>}
    </>
  );
  return PlayerName && id ? (
    <PlayerName class="seat-name" title={name} player={{ id, name }}>
      {parts}
    </PlayerName>
  ) : (
    <span class="seat-name" title={name}>
      {parts}
    </span>
  );
}
