// A place in the queue of a quick match lapses unless it is asked for again and again.
import type { Game, RulesId, SeatOptions, Summary } from 'parlour/client';
import { act, cancel } from '../state/actions.ts';
import { isOutage, reasonOf, refusal, reportFailure } from '../state/errors.ts';
import { gameLink, openGame, route } from '../state/route.ts';
import { asPlayer, newNonce, parlour } from '../state/session.ts';
import { leaveIfAllowed } from './seatActions.ts';
import { isPlaying } from './seats.ts';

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
  /** For a seat that has led to a game. */
  stop(): void;
  /** Stops, and gives the seat up. That goes on wherever the player goes, and `onLeft` is for one who stayed. */
  leave(onLeft?: () => void): void;
}

/** Of the action that gives up a seat in that queue. */
export const leavingKey = (rules: string): string => `leave ${rules}`;

/** Holds a seat in the queue for as long as the page is open. */
export function startSearch(
  queue: { rules: RulesId; queue?: string; players?: number; seatOptions?: SeatOptions },
  { onGame, onPause, onRefusal }: Listeners,
): Search {
  const [leaving, page] = [leavingKey(queue.rules), route.get()];
  cancel(leaving);
  const nonce = newNonce();
  let seat: Game | undefined;
  let asking: Promise<void> | undefined;
  /** A request with no answer may have taken another seat. */
  let isUnsure = false;
  let tickedAt = Date.now();
  let isPaused = false;
  let isOver = false;
  const timer = setInterval(tick, ASK_EVERY_MS);

  /** A browser slows a hidden tab's timers. Once they are too slow to keep a seat, each request would open a new one. */
  function tick(): void {
    isPaused = document.hidden && (isPaused || Date.now() - tickedAt > WAIT_SECONDS * 1000);
    tickedAt = Date.now();
    onPause(isPaused);
    if (!isPaused) asking ??= ask();
  }

  async function ask(): Promise<void> {
    try {
      seat =
        (await asPlayer(async () =>
          isOver ? undefined : parlour.quickMatch({ ...queue, nonce, waitSeconds: WAIT_SECONDS }),
        )) ?? seat;
      isUnsure = false;
      if (isOver) return;
      reportFailure(WHAT, undefined);
      if (seat) onGame(seat);
    } catch (error) {
      isUnsure ||= isOutage(error);
      if (isOver) return;
      if (isOutage(error)) return reportFailure(WHAT, reasonOf(error));
      // A page that says there is no match must not go on to find one.
      leave();
      onRefusal(reasonOf(error));
    } finally {
      asking = undefined;
    }
  }

  function stop(): void {
    isOver = true;
    clearInterval(timer);
    reportFailure(WHAT, undefined);
  }

  function leave(onLeft?: () => void): void {
    if (isOver) return;
    stop();
    act(leaving, {
      what: 'word that you have stopped looking',
      send: giveUp,
      done(game) {
        const isHere = route.get() === page;
        if (!game || !isPlaying(game)) return void (isHere && onLeft?.());
        // Staying away would keep the others waiting, and count against the player.
        refusal.set({ text: 'You were paired before you had left the queue.', outlastsPage: true });
        if (isHere) location.replace(gameLink(game.id));
        else openGame(game);
      },
    });
  }

  /** The known seat goes first and at once, since the page may be closing. */
  async function giveUp(signal: AbortSignal): Promise<Game | undefined> {
    const [known, wasAsking] = [seat, asking];
    const left = known && (await leaveIfAllowed(known).send(signal));
    await wasAsking;
    if ((left && isPlaying(left)) || !(wasAsking || isUnsure || seat !== known)) return left;
    const isSeat = ({ quickMatch, rules, status }: Summary): boolean =>
      quickMatch && rules === queue.rules && status !== 'finished';
    const held =
      isUnsure && parlour.token
        ? (await parlour.myGames({ status: ['waiting', 'active'] }, { signal })).games.find(isSeat)
        : seat;
    return held && leaveIfAllowed(held).send(signal);
  }

  asking = ask();
  return { stop, leave };
}
