import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { countdownStore } from '../../../client/stores/countdown.ts';
import { serverTime } from '../../game/time.ts';
import { useSnapshot } from '../../state/store.ts';
import { duration } from '../../ui/words.ts';

const TICK_MS = 200;

/** Draws the component again often enough to count seconds, while `isRunning`. */
export function useTicks(isRunning = true): void {
  const [, redraw] = useState(0);
  useEffect(() => {
    if (!isRunning) return;
    const timer = setInterval(() => redraw((ticks) => ticks + 1), TICK_MS);
    return () => clearInterval(timer);
  }, [isRunning]);
}

/**
 * The time until one of `game.timers`, or nothing while it is not running.
 *
 * It goes by the server's clock. A screen reader does not announce its seconds, even inside a `Prompt`.
 *
 * @example
 * <Button onPress={pounce}>Catch <Countdown until={game.timers.closeWindow} /></Button>
 */
export function Countdown({ until }: { until: string | undefined }): VNode {
  // Made afresh for each drawing, since the sandbox sets its clock back and forth.
  const seconds = useSnapshot(countdownStore(serverTime, until));
  return (
    <span role="timer" aria-live="off" class="countdown" hidden={!until}>
      {seconds !== null && duration(seconds)}
    </span>
  );
}
