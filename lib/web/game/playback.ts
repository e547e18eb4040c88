// The server answers with the game as it stands, after every bot's reply. Playback trails behind it, one event at a time.
import type { Game, GameEvent } from 'parlour/client';
import type { Board } from '../boards/board.ts';
import { leaversIn } from './departures.ts';
import { isUndo, showsPresence, standingEvents } from './events.ts';
import { changesSeats, namingLeavers } from './holders.ts';
import { isPlaying } from './seats.ts';
import { isTimerUrgent } from './time.ts';

export interface Playback {
  /** The newest game that the server has sent. */
  readonly latest: Game;
  /** The game on the screen. It has no legal moves until it has caught up. */
  readonly shown: Game;
  /** What led to `shown`. */
  readonly past: readonly GameEvent[];
  readonly ahead: readonly GameEvent[];
  /** Stopped at the last end of a round in `past`, for the board's interlude. */
  readonly paused: boolean;
  /** Stopped without playing up to that end, so the view in `shown` is from another time. */
  readonly jumped?: boolean;
}

/** A player who comes back to more than this would rather see the game than a replay. */
const MAX_REPLAY_EVENTS = 120;

/** The events that ended a round. */
export function roundEndsIn(events: readonly GameEvent[], game: Game, board: Board): GameEvent[] {
  return standingEvents(events, game).filter((event) => board.interlude?.follows?.(event, game));
}

/** Starts at the present, or at an interlude that the player missed: one after their last move and after `seen`. */
export function startPlayback(latest: Game, board: Board, seen: number): Playback {
  const current = receive(null, latest, board);
  const missed = roundEndsIn(latest.events, latest, board).at(-1);
  if (!board.interlude?.recap || !isPlaying(latest) || !missed || missed.version <= seen) return current;
  const hasMoved = latest.events.some((event) => event.version > missed.version && showsPresence(event, latest));
  return hasMoved ? current : pauseAt(current, missed);
}

export function receive(before: Playback | null, latest: Game, board: Board): Playback {
  const named = (events: GameEvent[]): GameEvent[] =>
    latest.openTable ? namingLeavers(events, before?.latest.seats) : events;
  if (!before) return { latest, shown: latest, past: named(latest.events), ahead: [], paused: false };
  if (latest.version < before.latest.version) return before;
  const known = (before.ahead.at(-1) ?? before.past.at(-1))?.version ?? 0;
  const newEvents = named(latest.events.filter(({ version }) => version > known));
  // A player may be deleted while an earlier position is on the screen.
  const seats = before.shown.seats.map((holder, seat) => {
    const now = latest.seats[seat];
    return holder && !holder.bot && now && holder.playerId === now.playerId ? { ...holder, name: now.name } : holder;
  });
  const next = { ...before, latest, shown: { ...before.shown, seats }, ahead: [...before.ahead, ...newEvents] };
  const hasComeOrGone = latest.openTable && latest.you !== before.latest.you;
  if (hasComeOrGone || newEvents.some((event) => endsPlayFor(latest.you, event))) return skip(next);
  if (next.paused) return next;
  return !before.shown.view || !next.ahead.length || next.ahead.length > MAX_REPLAY_EVENTS ? jump(next, board) : next;
}

/** Whoever has just left the game, or called it off, is waiting to see that and not the moves before it. */
function endsPlayFor(you: number | null, event: GameEvent): boolean {
  return you !== null && (leaversIn(event).includes(you) || (event.seat === you && event.type === 'abandon'));
}

/** A player who could move before others did, and still can, must not be kept waiting by a replay of their moves. */
export function isMidDecision({ latest, shown, ahead }: Playback): boolean {
  return shown.legalMoves.length > 0 && latest.legalMoves.length > 0 && !ahead.some(({ seat }) => seat === latest.you);
}

/** With `botSeconds` the server sets the pace. And a replay must not use up a short timer, which is already running. */
export function isLive({ latest }: Playback): boolean {
  return latest.botSeconds > 0 || isTimerUrgent(latest);
}

/** An event names only one of those who are awaited after it. */
function turnAt(turn: number | null): Pick<Game, 'turn' | 'awaiting'> {
  return { turn, awaiting: turn === null ? [] : [turn] };
}

export function skip({ latest, past, ahead }: Playback): Playback {
  return { latest, shown: latest, past: [...past, ...ahead], ahead: [], paused: false };
}

/** Goes straight to the next end of a round, or else to the present. */
function jump(playback: Playback, board: Board): Playback {
  const [end] = roundEndsIn(playback.ahead, playback.latest, board);
  return end ? pauseAt(playback, end) : skip(playback);
}

/** Stops at `end` over the present view. A game that has since finished is not shown so until its own last round. */
function pauseAt(playback: Playback, end: GameEvent): Playback {
  const { latest, shown } = playback;
  const { past: events } = skip(playback);
  const { version, turn } = end;
  const jumped = !end.result && version < latest.version;
  if (end.result || (latest.result && !shown.view)) return { ...skip(playback), paused: true, jumped };
  return {
    latest,
    shown: { ...(latest.result ? shown : latest), ...turnAt(turn), version, legalMoves: [] } as Game,
    past: events.filter((event) => event.version <= version),
    ahead: events.filter((event) => event.version > version),
    paused: true,
    jumped,
  };
}

/** Shows one more event. The last one shows the server's own view, which replaces whatever the board had worked out. */
export function step(playback: Playback, board: Board): Playback {
  const { latest, shown, past } = playback;
  const [event, ...ahead] = playback.ahead;
  if (!event || playback.paused) return playback;
  // A board cannot work a view out backwards, nor tell what a newcomer brought.
  if (isUndo(event, latest) || changesSeats(event)) return jump(playback, board);
  const paused = !!board.interlude?.follows?.(event, latest);
  if (!board.advance || !shown.view || event.result || (!ahead.length && !paused)) return jump(playback, board);

  const view = board.advance(shown.view, event, { you: latest.you, past: standingEvents(past, latest) });
  const seats = shown.seats.map((holder, seat) =>
    leaversIn(event).includes(seat) ? { ...holder, out: true } : holder,
  );
  const next = {
    ...shown,
    version: event.version,
    ...turnAt(event.turn),
    seats,
    view,
    legalMoves: [],
  } as Game;
  return skipUnshowable({ latest, shown: next, past: [...past, event], ahead, paused }, board);
}

/** Ends an interlude. */
export function resume(playback: Playback, board: Board): Playback {
  const { latest, shown, ahead } = playback;
  const canReplay = ahead.length > 0 && ahead.length <= MAX_REPLAY_EVENTS && !shown.result;
  const view = canReplay && board.interlude?.viewAfter?.(latest, standingEvents(ahead, latest));
  if (view) {
    const begun = { ...shown, view, scores: latest.scores } as Game;
    return skipUnshowable({ ...playback, shown: begun, paused: false }, board);
  }
  // Bots may play many rounds at once when the viewer has no part in them. Only the last is shown unasked.
  const next = roundEndsIn(ahead, latest, board).at(isPlaying(latest) ? 0 : -1);
  return next ? pauseAt(playback, next) : skip(playback);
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
