// The server answers with the game as it stands, after every bot's reply. Playback trails behind it, one event at a time.
import type { Game, GameEvent } from 'parlour/client';
import type { Board } from '../boards/board.ts';
import { leaversIn } from './departures.ts';

export interface Playback {
  /** The newest game that the server has sent. */
  readonly latest: Game;
  /** The game on the screen. It has no legal moves until it has caught up. */
  readonly shown: Game;
  /** What led to `shown`. */
  readonly past: readonly GameEvent[];
  readonly ahead: readonly GameEvent[];
  /** Stopped at the last event of `past`, for the board's interlude. */
  readonly paused: boolean;
}

/** A player who comes back to more than this would rather see the game than a replay. */
const MAX_REPLAY_EVENTS = 120;

/** Starts at the present, or at an interlude that the player missed: one after their last move and after `seen`. */
export function startPlayback(latest: Game, board: Board, seen: number): Playback {
  const current = receive(null, latest);
  const { past } = current;
  const { you, status } = latest;
  if (!board.interlude?.recap || you === null || status !== 'active') return current;
  const place = past.findLastIndex((event) => board.interlude?.follows(event));
  const ahead = past.slice(place + 1);
  const missed = past[place];
  if (!missed || missed.version <= seen || latest.seats[you]?.out || ahead.some(({ seat }) => seat === you)) {
    return current;
  }
  const shown = { ...latest, ...turnAt(missed.turn), version: missed.version, legalMoves: [] } as Game;
  return { latest, shown, past: past.slice(0, place + 1), ahead, paused: true };
}

export function receive(before: Playback | null, latest: Game): Playback {
  if (!before) return { latest, shown: latest, past: latest.events, ahead: [], paused: false };
  if (latest.version < before.latest.version) return before;
  const known = (before.ahead.at(-1) ?? before.past.at(-1))?.version ?? 0;
  const newEvents = latest.events.filter(({ version }) => version > known);
  const next = { ...before, latest, ahead: [...before.ahead, ...newEvents] };
  const isOver = newEvents.some((event) => endsPlayFor(latest.you, event));
  if (isOver || !before.shown.view || next.ahead.length > MAX_REPLAY_EVENTS) return skip(next);
  return next.ahead.length || next.paused ? next : skip(next);
}

/** Whoever has just left the game, or ended it, is waiting to see that and not the moves before it. */
function endsPlayFor(you: number | null, event: GameEvent): boolean {
  return you !== null && (leaversIn(event).includes(you) || (event.seat === you && !!event.result));
}

/** A player who could move before others did, and still can, must not be kept waiting by a replay of their moves. */
export function isMidDecision({ latest, shown, ahead }: Playback): boolean {
  return shown.legalMoves.length > 0 && latest.legalMoves.length > 0 && !ahead.some(({ seat }) => seat === latest.you);
}

/** An event names only one of those who are awaited after it. */
function turnAt(turn: number | null): Pick<Game, 'turn' | 'awaiting'> {
  return { turn, awaiting: turn === null ? [] : [turn] };
}

export function skip({ latest, past, ahead }: Playback): Playback {
  return { latest, shown: latest, past: [...past, ...ahead], ahead: [], paused: false };
}

/** Shows one more event. The last one shows the server's own view, which replaces whatever the board had worked out. */
export function step(playback: Playback, board: Board): Playback {
  const { latest, shown, past } = playback;
  const [event, ...ahead] = playback.ahead;
  if (!event || playback.paused) return playback;
  const paused = !event.result && !!board.interlude?.follows(event);
  if (!board.advance || !shown.view || (!ahead.length && !paused)) return skip(playback);

  const view = board.advance(shown.view, event, { you: latest.you, past });
  const seats = shown.seats.map((holder, seat) =>
    leaversIn(event).includes(seat) ? { ...holder, out: true } : holder,
  );
  const next = {
    ...shown,
    version: event.version,
    ...turnAt(event.turn ?? shown.turn),
    seats,
    view,
    legalMoves: [],
  } as Game;
  return skipUnshowable({ latest, shown: next, past: [...past, event], ahead, paused }, board);
}

/** Ends an interlude. */
export function resume(playback: Playback, board: Board): Playback {
  const { latest, shown, ahead } = playback;
  const view = ahead.length > 0 && board.interlude?.viewAfter(latest, ahead);
  if (!view) return skip(playback);
  return skipUnshowable(
    { ...playback, shown: { ...shown, view, scores: latest.scores } as Game, paused: false },
    board,
  );
}

function skipUnshowable(playback: Playback, board: Board): Playback {
  const { view } = playback.shown;
  return view && board.canShow?.(view) === false ? step(playback, board) : playback;
}

/** Every step that is left, as far as the next interlude. */
export function fastForward(playback: Playback, board: Board): Playback {
  let current = playback;
  while (current.ahead.length && !current.paused) current = step(current, board);
  return current;
}
