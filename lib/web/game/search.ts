// A place in the queue of a quick match lapses unless it is asked for again and again.
import type { Game, RulesId } from 'parlour/client';
import { sendUntilAnswered } from '../state/actions.ts';
import { isOutage, reasonOf, reportFailure } from '../state/errors.ts';
import { asPlayer, newNonce, parlour } from '../state/session.ts';

/** How long the server keeps the seat after each request. A page that closes without notice frees it within this time. */
const WAIT_SECONDS = 10;
const ASK_EVERY_MS = 4000;
const WHAT = 'a quick match';

interface Listeners {
  onGame(game: Game): void;
  onPause(isPaused: boolean): void;
  onRefusal(reason: string): void;
}

export interface Search {
  /** Gives the seat up, unless it has led to a game. */
  stop(isMatched?: boolean): void;
}

/** Holds a seat in the queue for as long as the page is open. */
export function startSearch(
  queue: { rules: RulesId; players?: number },
  { onGame, onPause, onRefusal }: Listeners,
): Search {
  const nonce = newNonce();
  let seat: Game | undefined;
  let tickedAt = Date.now();
  let isAsking = false;
  let isPaused = false;
  let isOver = false;
  const timer = setInterval(tick, ASK_EVERY_MS);

  /** A browser slows a hidden tab's timers. Once they are too slow to keep a seat, each request would open a new one. */
  function tick(): void {
    isPaused = document.hidden && (isPaused || Date.now() - tickedAt > WAIT_SECONDS * 1000);
    tickedAt = Date.now();
    onPause(isPaused);
    if (!isPaused && !isAsking) void ask();
  }

  async function ask(): Promise<void> {
    isAsking = true;
    try {
      seat = await asPlayer(async () =>
        isOver ? undefined : parlour.quickMatch({ ...queue, nonce, waitSeconds: WAIT_SECONDS }),
      );
      if (isOver) return leaveQueue(seat);
      reportFailure(WHAT, undefined);
      if (seat) onGame(seat);
    } catch (error) {
      if (isOver) return;
      if (isOutage(error)) return reportFailure(WHAT, reasonOf(error));
      // A page that says there is no match must not go on to find one.
      stop();
      onRefusal(reasonOf(error));
    } finally {
      isAsking = false;
    }
  }

  function stop(isMatched = false): void {
    if (isOver) return;
    isOver = true;
    clearInterval(timer);
    reportFailure(WHAT, undefined);
    if (!isMatched) leaveQueue(seat);
  }

  void ask();
  return { stop };
}

/** If this fails the seat lapses all the same, so there is nothing to tell the player. */
function leaveQueue(seat: Game | undefined): void {
  if (seat?.status !== 'waiting') return;
  const request = sendUntilAnswered(
    (signal) => parlour.leave(seat.id, { signal }),
    AbortSignal.timeout(WAIT_SECONDS * 1000),
  );
  void Promise.allSettled([request]);
}
