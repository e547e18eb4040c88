import type { Game, RulesId } from 'parlour/client';
import type { VNode } from 'preact';
import { useCallback, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { boardOf } from '../boards/boardOf.tsx';
import { ErrorPage, PageTitle } from '../shell/page.tsx';
import { sendUntilAnswered } from '../state/actions.ts';
import type { RulesEntry } from '../state/catalogue.ts';
import { isOutage, reasonOf, reportFailure } from '../state/errors.ts';
import { gameLink, HOME } from '../state/route.ts';
import { asPlayer, newNonce, parlour } from '../state/session.ts';
import { Button } from '../ui/Button.tsx';
import { FIRST_MOVE_SECONDS } from './FirstMove.tsx';
import { seatedCount } from './seating.ts';
import { useGame } from './useGame.ts';

/** Marks an entry in the history as one that has queued, so that Back and Forward do not queue again. */
const HAS_QUEUED = 'queued';

interface Props {
  rules: RulesEntry;
  /** The game's smallest table unless given. */
  players?: number;
}

export function QuickMatch({ rules, players }: Props): VNode {
  const [isLooking, setLooking] = useState(history.state !== HAS_QUEUED);
  useLayoutEffect(() => history.replaceState(HAS_QUEUED, ''), []);
  if (isLooking) return <Looking rules={rules} players={players} onStop={() => setLooking(false)} />;
  return (
    <section class="felt seeking">
      <PageTitle>No longer looking</PageTitle>
      <p>Your place in the queue for {rules.name} went when this page was left or reloaded.</p>
      <div class="buttons">
        <Button primary icon="bolt" onPress={() => setLooking(true)}>
          Look again
        </Button>
        <a class="button" href={HOME}>
          Back to the parlour
        </a>
      </div>
    </section>
  );
}

function Looking({ rules, players, onStop }: Props & { onStop: () => void }): VNode {
  const search = useRef<Search>(null);
  const [table, setTable] = useState<Game>();
  const [isPaused, onPause] = useState(false);
  const [refusal, onRefusal] = useState<string>();
  const onGame = useCallback((game: Game) => {
    const { id, status, version, you } = game;
    // A table goes on without a player whose seat has lapsed, or who was moved to another.
    if (you === null) return;
    if (status === 'waiting') setTable((shown) => (shown?.id === id && shown.version > version ? shown : game));
    if (status !== 'active') return;
    search.current?.stop(true);
    location.replace(gameLink(id));
  }, []);
  useGame(refusal ? undefined : table?.id, onGame);

  useLayoutEffect(() => {
    const current = (search.current = startSearch({ rules: rules.id, players }, { onGame, onPause, onRefusal }));
    // The browser may keep the page and bring it back, which is when `onStop` shows.
    const onHide = (): void => {
      current.stop();
      onStop();
    };
    addEventListener('pagehide', onHide);
    return () => {
      removeEventListener('pagehide', onHide);
      current.stop();
    };
  }, [rules.id, players]);

  if (refusal) return <ErrorPage title="No quick match">{refusal}</ErrorPage>;
  const { Emblem } = boardOf(rules.id);
  const size = table?.seats.length ?? players ?? Math.max(rules.players.min, 2);
  const title = size > 2 ? 'Looking for players' : 'Looking for an opponent';
  return (
    <section class="felt seeking">
      <span class="emblem" aria-hidden="true">
        <Emblem />
      </span>
      <PageTitle>{isPaused ? 'Paused until you are back' : title}</PageTitle>
      <p role="status">
        <strong>
          {table ? seatedCount(table) : 1} of {size} seats taken
        </strong>
      </p>
      <p>
        {rules.name} with the standard settings and a minute for each turn. It starts as soon as every seat is taken,
        and you then have {FIRST_MOVE_SECONDS} seconds for your first move.
      </p>
      <Button onPress={() => location.replace(HOME)}>Stop looking</Button>
    </section>
  );
}

/** How long the server keeps the seat after each request. A page that closes without notice frees it within this time. */
const WAIT_SECONDS = 10;
const ASK_EVERY_MS = 4000;
const WHAT = 'a quick match';

interface Listeners {
  onGame(game: Game): void;
  onPause(isPaused: boolean): void;
  onRefusal(reason: string): void;
}

interface Search {
  /** Gives the seat up, unless it has led to a game. */
  stop(isMatched?: boolean): void;
}

/** Holds a seat in the queue for as long as the page is open. */
function startSearch(queue: { rules: RulesId; players?: number }, { onGame, onPause, onRefusal }: Listeners): Search {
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
