import type { Game } from 'parlour/client';
import { useCallback, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Board } from '../boards/board.ts';
import { boardOf, withBoard } from '../boards/boardOf.tsx';
import { tokenSubject } from '../state/session.ts';
import { readStored, writeStored } from '../state/stored.ts';
import { useMedia } from '../ui/useMedia.ts';
import {
  fastForward,
  isLive,
  isMidDecision,
  receive,
  resume,
  skip,
  startPlayback,
  step,
  type Playback,
} from './playback.ts';
import { runningTimers, secondsUntil } from './time.ts';

const STEP_MS = 850;
const FAST_STEP_MS = 450;
const MANY_EVENTS = 16;

export interface Controls {
  receive(game: Game): void;
  fastForward(): void;
  /** Ends an interlude. In a hurry, it goes straight to the present. */
  resume(hurry?: boolean): void;
}

/** Sets the pace of playback. */
export function usePlayback(): [Playback | null, Controls] {
  const [playback, setPlayback] = useState<Playback | null>(null);
  const reducedMotion = useMedia('(prefers-reduced-motion: reduce)');
  const shownAt = useRef(performance.now());
  const apply = (change: (playback: Playback, board: Board) => Playback): void => {
    shownAt.current = performance.now();
    setPlayback((current) => current && change(current, boardOf(current.latest)));
  };

  useLayoutEffect(() => {
    if (!playback) return;
    const { latest, ahead, paused } = playback;
    if (paused || !ahead[0]) return;
    if (reducedMotion || document.hidden || isLive(playback)) return apply(fastForward);
    if (latest.you !== null && ahead[0].seat === latest.you) return apply(step);
    const timer = setTimeout(() => apply(step), shownAt.current + paceOf(playback) - performance.now());
    return () => clearTimeout(timer);
  }, [playback, reducedMotion]);

  return [
    playback,
    {
      receive: useCallback(
        (game) => withBoard(game, () => setPlayback((current) => (current ? follow(current, game) : open(game)))),
        [],
      ),
      fastForward: () => apply(fastForward),
      resume: (hurry) =>
        apply((current, board) => {
          markSeen(current);
          return hurry ? skip(current) : resume(current, board);
        }),
    },
  ];
}

const leftKey = ({ id }: Game): string => `left.${id}.${tokenSubject()}`;

function open(game: Game): Playback {
  // A `leave` does not say whose it is, and the `join` that would may be too old to have come.
  const left = Number(readStored(leftKey(game), 'sessionStorage'));
  const events = game.events.map((event) => (event.version === left ? { ...event, playerId: tokenSubject() } : event));
  return startPlayback(
    { ...game, events } as Game,
    boardOf(game),
    Number(readStored(`interlude.${game.id}`, 'sessionStorage') ?? 0),
  );
}

function follow(playback: Playback, game: Game): Playback {
  const board = boardOf(game);
  const left =
    game.openTable &&
    game.events.find(
      ({ type, seat, version }) =>
        type === 'leave' && seat === playback.latest.you && version > playback.latest.version,
    );
  if (left) writeStored(leftKey(game), String(left.version), 'sessionStorage');
  const next = receive(playback, game, board);
  return isMidDecision(next) ? fastForward(next, board) : next;
}

/** The tab keeps its place, so that a reload neither skips an interlude nor repeats one. */
function markSeen({ latest, shown }: Playback): void {
  writeStored(`interlude.${latest.id}`, String(shown.version), 'sessionStorage');
}

/** A replay must not use up the player's clock or a timer, which are already running. */
function paceOf({ latest, ahead }: Playback): number {
  const timers = runningTimers(latest).map(([, until]) => secondsUntil(until));
  const seconds = Math.min(latest.turnSeconds ?? latest.banks?.[latest.you ?? -1] ?? Infinity, ...timers);
  const allowance = (seconds * 1000) / 12 / ahead.length;
  return Math.min(ahead.length > MANY_EVENTS ? FAST_STEP_MS : STEP_MS, allowance);
}
