import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { boardOf } from '../boards/boardOf.tsx';
import { SeatName } from '../boards/Seat.tsx';
import { Button } from '../ui/Button.tsx';
import { classes } from '../ui/classes.ts';
import { useKeptFocus } from '../ui/focus.ts';
import { Icon } from '../ui/Icon.tsx';
import { duration } from '../ui/words.ts';
import type { Playback } from './playback.ts';
import { serverTime } from './useGame.ts';
import { logLineFor, turnOf } from './wording.ts';

interface Props {
  playback: Playback;
  advice: string | undefined;
  onSkip: () => void;
}

const WORTH_SKIPPING = 3;

export function TurnBar({ playback: { shown, latest, past, ahead, paused }, advice, onSkip }: Props): VNode {
  const last = past.at(-1);
  const isOut = shown.you !== null && shown.seats[shown.you]?.out;
  useKeptFocus('.turn-bar', '.whose-turn');
  return (
    <div class="turn-bar">
      <p role="status" tabIndex={-1} class={classes('whose-turn', { mine: shown.turn === shown.you })}>
        {isOut && 'You are out. '}
        {shown.turn === null || shown.turn === shown.you ? (
          turnOf(shown)
        ) : (
          <>
            <SeatName game={shown} seat={shown.turn} />
            ’s turn
          </>
        )}
      </p>
      {!paused && ahead.length >= WORTH_SKIPPING && (
        <Button shortcut="S" onPress={onSkip}>
          Skip
        </Button>
      )}
      {latest.deadline && latest.turn === shown.turn && <Clock deadline={latest.deadline} />}
      <div class="caption">
        <p role="status" class="advice">
          {advice}
        </p>
        {/* The log announces this line already. */}
        {!advice && <p aria-hidden="true">{last && logLineFor(last, shown, boardOf(shown.rules))}</p>}
      </div>
    </div>
  );
}

const URGENT_SECONDS = 10;

function Clock({ deadline }: { deadline: string }): VNode {
  const [, redraw] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => redraw((ticks) => ticks + 1), 250);
    return () => clearInterval(timer);
  }, []);
  const seconds = Math.max(0, Math.ceil((Date.parse(deadline) - serverTime()) / 1000));
  return (
    <span role="timer" aria-label="Time left" class={classes('clock', { urgent: seconds <= URGENT_SECONDS })}>
      <Icon name="clock" />
      {duration(seconds)}
    </span>
  );
}
