// What the frame shows of time, above any board. None of it is in a live region, so a screen reader is not flooded.
import type { Game } from 'parlour/client';
import type { VNode } from 'preact';
import type { Board, Started } from '../boards/board.ts';
import { Countdown, useTicks } from '../boards/pieces/Countdown.tsx';
import { SeatName } from '../boards/Seat.tsx';
import { classes } from '../ui/classes.ts';
import { Icon } from '../ui/Icon.tsx';
import { duration, labelOf } from '../ui/words.ts';
import { runningTimers, secondsForFirstMove, timeLeft, URGENT_SECONDS } from './time.ts';

/** Counts down the time for a quick match's first move, then the turn, and then the bank. */
export function Clock({ game }: { game: Game }): VNode {
  useTicks();
  const { turn, bank } = timeLeft(game);
  const first = secondsForFirstMove(game);
  const isInBank = !!game.banks && turn === 0 && first > bank;
  return (
    <span
      role="timer"
      aria-label="Time left"
      class={classes('clock', { 'in-bank': isInBank, urgent: Math.min(first, turn + bank) <= URGENT_SECONDS })}
    >
      {isInBank ? <small>Bank </small> : <Icon name="clock" />}
      {duration(Math.ceil(Math.min(first, turn || bank)))}
    </span>
  );
}

/** Every person's bank. It is part of the frame, since a board may draw its seats in any way, or leave the viewer's out. */
export function Banks({ game }: { game: Game }): VNode {
  const { seats, banks, turn, deadline } = game;
  useTicks(!!deadline);
  const left = timeLeft(game);
  return (
    <ul class="banks" aria-label="Time banks">
      <li aria-hidden="true">Banks</li>
      {banks?.map(
        (bank, seat) =>
          seats[seat] &&
          !seats[seat]?.bot &&
          !seats[seat]?.out && (
            <li key={seat} class={classes('bank', { running: seat === turn && left.turn === 0 })}>
              <SeatName game={game} seat={seat} /> <b>{duration(Math.ceil(seat === turn ? left.bank : bank))}</b>
            </li>
          ),
      )}
    </ul>
  );
}

/** The rules' own timers, but for those that the board shows itself. */
export function Timers({ game, board }: { game: Game; board: Board }): VNode {
  const timers = runningTimers(game).map(([name, until]) => {
    const words = board.describeTimer?.(name as never, game as Started) ?? `${labelOf(name)} in`;
    return (
      words && (
        <p key={name} class="timer">
          {words} <Countdown until={until} />
        </p>
      )
    );
  });
  return <>{timers}</>;
}
