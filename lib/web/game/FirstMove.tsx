// Lets a player leave without a loss when another takes a seat and never makes a first move.
import type { Game, GameEvent } from 'parlour/client';
import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { useAction } from '../state/actions.ts';
import { matchLink } from '../state/route.ts';
import { Button } from '../ui/Button.tsx';
import { spelledOut } from '../ui/words.ts';
import { neverMoved } from './events.ts';
import { leaveIfAllowed } from './seatActions.ts';
import { isPlaying } from './seats.ts';
import { serverTime } from './time.ts';
import { namesAt } from './wording.ts';

/** So that the request does not reach the server a moment before its time. */
const SLACK_MS = 300;
const ASK_AGAIN_MS = 5000;

/** What the server allows in a quick match: a quarter of a turn, and at least 15 seconds. */
export function firstMoveTime({ turnSeconds }: Pick<Game, 'turnSeconds'>): string {
  return spelledOut(Math.max(15, Math.floor((turnSeconds ?? 0) / 4)));
}

/** Tells the players of a quick match how long a first move may take. */
export function firstMoveAdvice(game: Game): string | undefined {
  if (!game.quickMatch || !game.firstMoveBy || game.you === null) return undefined;
  return game.turn === game.you
    ? `Make your first move within ${firstMoveTime(game)}, or the game is called off.`
    : `If they make no move in ${firstMoveTime(game)}, we look for somebody else.`;
}

interface Props {
  game: Game;
  events: readonly GameEvent[];
}

/** Offers to leave once somebody's first move is overdue. In a quick match it leaves, and looks again. */
export function FirstMove({ game, events }: Props): VNode | null {
  const { id, firstMoveBy, quickMatch, turn, you } = game;
  const isOverdue = useHasPassed(turn === you ? null : firstMoveBy);
  const [run, busy] = useAction(`leave ${id}`);
  // After an outage the server gives the absent player more time than `firstMoveBy` says, and refuses until then.
  const [refusedFor, setRefusedFor] = useState<string | null>(null);
  const isExtended = isOverdue && refusedFor === firstMoveBy;

  const lookAgain = (): void => location.replace(matchLink(game.rules, game.seats.length, game.queue));
  // At a larger table, another player's page may be the first to call the game off.
  const wasKeptWaiting = useRef(false);
  useEffect(() => {
    if (wasKeptWaiting.current && events.at(-1)?.type === 'abandon') lookAgain();
    wasKeptWaiting.current = quickMatch && !!firstMoveBy && isPlaying(game) && turn !== you;
  }, [game]);

  const leave = (): void =>
    run({
      ...leaveIfAllowed(game),
      isSettledBy: (now) => now.status === 'active' && now.firstMoveBy !== firstMoveBy,
      done(now) {
        if (now.firstMoveBy === firstMoveBy) setRefusedFor(firstMoveBy);
        else if (quickMatch && now.result?.reason === 'abandoned') lookAgain();
      },
    });
  useEffect(() => void (isOverdue && quickMatch && leave()), [isOverdue]);
  useEffect(() => {
    if (!isExtended) return;
    const timer = setInterval(leave, ASK_AGAIN_MS);
    return () => clearInterval(timer);
  }, [isExtended]);

  if (!isOverdue) return null;
  const absent = neverMoved(game, events).filter((seat) => game.awaiting.includes(seat));
  return (
    <section class="panel">
      <p role="alert">
        {namesAt(game, absent)} {absent.length > 1 ? 'have' : 'has'}{' '}
        {isExtended
          ? 'been given more time for a first move. If none comes, this page calls the game off.'
          : 'not made a first move. If you leave now, nobody wins or loses.'}
      </p>
      <Button primary onPress={!busy && !isExtended && leave}>
        Leave the game
      </Button>
    </section>
  );
}

function useHasPassed(time: string | null): boolean {
  const [passed, setPassed] = useState<string>();
  useEffect(() => {
    if (!time) return;
    const timer = setTimeout(() => setPassed(time), Date.parse(time) + SLACK_MS - serverTime());
    return () => clearTimeout(timer);
  }, [time]);
  return passed === time;
}
