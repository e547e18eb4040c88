// The end of a hand or a round, on any board: the one at which playback has stopped, or one that is opened again.
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Board, Started } from '../boards/board.ts';
import { plainInterlude } from '../boards/plain/interlude.tsx';
import { Button } from '../ui/Button.tsx';
import { standingEvents } from './events.ts';
import { seatedAt } from './holders.ts';
import { roundEndsIn, type Playback } from './playback.ts';
import { isPlaying } from './seats.ts';
import { msForScene } from './time.ts';
import type { Controls } from './usePlayback.ts';

/** How long one who only watches is held back once play has gone on. */
const WATCHING_MS = 10_000;

interface Rounds {
  /** How many have ended. */
  count: number;
  /** At an open table, whose first rounds the page may not have, they are counted back from the present. */
  countsBack: boolean;
  reopen: (round: number) => void;
  scene: VNode | undefined;
}

export function useRounds(playback: Playback, controls: Controls, board: Board, viewer: string): Rounds {
  const { latest, shown, past, ahead, paused, jumped } = playback;
  const [reopened, reopen] = useState(0);
  const ends = roundEndsIn(past, latest, board);
  const round = reopened || (paused ? ends.length : 0);
  const end = ends[round - 1];

  // A scene waits for its reader, unless it would cost them a move or keep a spectator from the game.
  const isHeldBack = paused && !reopened && !isPlaying(latest) && ahead.length > 0 && !latest.result;
  const limitMs = end ? msForScene(latest, end.at) : Infinity;
  const isLimited = limitMs < Infinity;
  useEffect(() => {
    if (!isLimited && !isHeldBack) return;
    const close = (): void => {
      reopen(0);
      controls.resume(isLimited);
    };
    const timer = setTimeout(close, isLimited ? limitMs : WATCHING_MS);
    return () => clearTimeout(timer);
  }, [round, isHeldBack, isLimited && JSON.stringify([latest.deadline, latest.timers])]);

  // A Scene without `recap` reads the game as it was then, which may be gone.
  const isGone = reopened || jumped;
  const { Scene } = board.interlude && (board.interlude.recap || !isGone) ? board.interlude : plainInterlude;
  const { seats, you } = end && latest.openTable ? seatedAt(latest, [...past, ...ahead], end, viewer) : shown;
  const scene = end && (
    <Scene
      key={round}
      game={{ ...shown, seats, you } as Started}
      events={standingEvents(past.slice(0, past.indexOf(end) + 1), latest)}
      round={round}
      reopened={reopened > 0}
      onDone={() => (reopened ? reopen(0) : controls.resume())}
    />
  );
  return { count: ends.length, countsBack: latest.openTable, reopen, scene };
}

const MAX_ROUNDS_BACK = 12;

/** A button for each round that has ended, newest first. */
export function LookBack({ count, countsBack, reopen }: Rounds): VNode | null {
  if (count === 0) return null;
  return (
    <section class="panel look-back">
      <h2>Look back</h2>
      <div class="buttons">
        {Array.from({ length: countsBack ? Math.min(count, MAX_ROUNDS_BACK) : count }, (_, back) => (
          <Button key={count - back} onPress={() => reopen(count - back)}>
            {countsBack ? (back ? `${back + 1} ago` : 'Last round') : `Round ${count - back}`}
          </Button>
        ))}
      </div>
    </section>
  );
}
