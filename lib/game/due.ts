// When time alone changes a game. Nothing runs meanwhile: whoever finds one of these times past stores what follows.
import { decisionOf, peopleAwaited } from '../engine/decisions.ts';
import { peopleOf } from '../engine/setup.ts';
import { awaitedBot, hasBotsToAsk } from './bots.ts';
import { clockOf, countdown, IDLE_MS, turnClocksOf, type Clock, type Countdown } from './clock.ts';
import { gameStatus, type Game } from './game.ts';
import { firstLapse, isQuickMatch } from './lobby.ts';
import { hasClock } from './settings.ts';

const FIRST_MOVE_MS = 120_000;
const QUICK_FIRST_MOVE_MS = 15_000;

/** However many events come meanwhile, an awaited bot moves after this many of its pauses. */
const MOST_PAUSES = 3;

export type TimerWait = Countdown & { readonly kind: 'timer'; readonly name: string };

/** Something that a game in play waits for. */
export type Wait = TimerWait | (Clock & { readonly kind: 'clock' }) | (Countdown & { readonly kind: 'bots' | 'idle' });

/** In the order in which they end. Among equals: timers in the contract's order, then clocks by seat, then bots. */
export function waitsOf(game: Game): Wait[] {
  if (gameStatus(game) !== 'active') return [];
  const waits: Wait[] = timerWaitsOf(game);
  const clocks = clocksOf(game).sort((a, b) => a.seat - b.seat);
  for (const clock of clocks) waits.push(Object.assign(clock, { kind: 'clock' as const }));
  const pause = botPauseOf(game);
  if (pause) waits.push(Object.assign(pause, { kind: 'bots' as const }));
  // This wait starts when it ends, so that no outage restarts it.
  const abandonAt = idleSinceOf(game) + IDLE_MS;
  if (clocks.length === 0) waits.push({ kind: 'idle', startedAt: abandonAt, deadline: abandonAt });
  return waits.sort((a, b) => a.deadline - b.deadline);
}

/** Bots pause after every event, so that a person can answer it first. */
function botPauseOf(game: Game): Countdown | undefined {
  const seat = awaitedBot(game);
  if (seat === undefined && !hasBotsToAsk(game)) return undefined;
  const { position } = game.match;
  const pauseMs = Math.round(game.settings.botSeconds * 1000);
  const pause = countdown(game, position.at, pauseMs);
  if (seat === undefined) return pause;
  const lastMovedAt = game.history.steps.findLast(({ entry }) => entry.seat === seat)?.entry.at ?? 0;
  const longest = countdown(game, Math.max(lastMovedAt, decisionOf(position, seat)?.since ?? 0), MOST_PAUSES * pauseMs);
  return longest.deadline < pause.deadline ? longest : pause;
}

function idleSinceOf({ idleSince, match }: Game): number {
  return idleSince ?? match.position.at;
}

export function timerWaitsOf(game: Game): TimerWait[] {
  const { timers = [] } = game.match.position;
  return timers.map(({ name, since, ms }) => ({ kind: 'timer', name, ...countdown(game, since, ms) }));
}

/** A rated game and an open table always have clocks, or a player could avoid a loss by not moving. */
function clocksOf(game: Game): Clock[] {
  if (hasClock(game.settings) || !(game.rating || game.match.position.holders)) return turnClocksOf(game);
  return peopleAwaited(game.match).map(({ seat, since }) =>
    clockOf(game, { seat, since: Math.max(since, idleSinceOf(game)) }, IDLE_MS),
  );
}

/** What players are told as `dueAt`. It leaves out the slow ends of a game that nobody joins or plays. */
export function nextChangeAt(game: Game): number | null {
  const isShown = ({ kind }: Wait): boolean => (kind === 'clock' ? hasClock(game.settings) : kind !== 'idle');
  return waitsOf(game).find(isShown)?.deadline ?? null;
}

/** When the sweep next has work: a seat lapses, a wait ends, or the game expires. */
export function nextWorkAt(game: Game, retentionMs: number): number {
  switch (gameStatus(game)) {
    case 'waiting':
      return firstLapse(game);
    case 'active':
      return (waitsOf(game)[0] as Wait).deadline;
    case 'finished':
      return game.match.position.at + retentionMs;
  }
}

export function hasExpired(game: Game, retentionMs: number, now: number): boolean {
  return gameStatus(game) === 'finished' && now >= nextWorkAt(game, retentionMs);
}

/**
 * The others may leave a player who never makes a first move. This is the earliest such clock. Once the clock has played
 * for them it is too late, or whoever is losing could end the game.
 */
export function firstMoveClock(game: Game): Clock | undefined {
  const { moved, out, holders } = game.match.position;
  const people = peopleOf(game.match.setup).filter((seat) => !out.includes(seat));
  if (people.length < 2 || holders) return undefined;
  // In a slow queue nobody need be there when the game starts.
  const quickMs = Math.max(QUICK_FIRST_MOVE_MS, ((game.settings.turnSeconds ?? 0) * 1000) / 4);
  return peopleAwaited(game.match)
    .filter(({ seat }) => people.includes(seat) && !moved.includes(seat) && !game.misses?.[seat])
    .map((each) => clockOf(game, each, isQuickMatch(game) ? quickMs : FIRST_MOVE_MS))
    .sort((a, b) => a.deadline - b.deadline)[0];
}
