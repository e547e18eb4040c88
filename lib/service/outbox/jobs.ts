// Which jobs a change puts in a game's outbox, and when one that failed is tried again.
import { randomInt } from 'node:crypto';
import { decisionOf, peopleAwaited } from '../../engine/decisions.ts';
import type { Position } from '../../engine/position.ts';
import type { Seat } from '../../engine/rules.ts';
import { DAY_MS } from '../../game/clock.ts';
import { hasExpired } from '../../game/due.ts';
import { hasJustEnded, hasStarted, stepsAfter, type Game } from '../../game/game.ts';
import { isInvited } from '../../game/lobby.ts';
import { isDue, type Job } from '../../game/outbox.ts';
import { mayCount } from '../../game/rating.ts';
import type { Context } from '../context.ts';

/** Until a job is this old, the next sweep tries it again. */
const EAGER_MS = 60_000;
/** Longer than the sweep's minute, or the retries would all land in the same sweep. */
const JITTER_MS = 120_000;
export const LONGEST_WAIT_MS = 3_600_000;
export const GIVE_UP_MS = 3 * DAY_MS;

type Trigger = Pick<Job, 'type' | 'seat' | 'version' | 'at' | 'playerId'>;

/** The jobs that follow from storing `game` in place of `before`, which is null for a new game. */
export function newJobs({ audience }: Context, before: Game | null, game: Game): Job[] {
  const { listeners, types, isTentative } = audience;
  const wanted = listeners.length > 0 ? triggersOf(before, game).filter(({ type }) => types.includes(type)) : [];
  const jobs = wanted.flatMap((each) => listeners.map((to): Job => ({ ...each, to, retryAt: null, isTentative })));
  if (before && hasJustEnded(before, game)) {
    const ending = { ...triggerAt('game.finished', game.match.position), retryAt: null };
    jobs.push({ ...ending, to: 'lists' });
    if (game.rating && mayCount(game.match)) jobs.push({ ...ending, to: 'ratings' });
  }
  return before?.match.position.holders ? [...jobs, ...partings(before, game)] : jobs;
}

/** One for each person who has left others behind at an open table. */
function partings(before: Game, game: Game): Job[] {
  const steps = stepsAfter(game, before.match.position.version);
  return steps.flatMap(({ entry: { type, seat }, position }, index) => {
    const { holders } = steps[index - 1]?.position ?? before.match.position;
    const parts =
      type === 'leave' && holders?.[seat as Seat]?.playerId && position.holders?.some((each) => each?.playerId);
    return parts ? { ...triggerAt('seat.released', position, seat), to: 'opponents', retryAt: null } : [];
  });
}

/** A notice of a turn that is over by now is dropped, which keeps the outbox small while a listener is down. */
export function withJobs(game: Game, added: readonly Job[]): Game {
  if (game.outbox.length + added.length === 0) return game;
  const isAwaited = (seat: Seat | null): boolean => peopleAwaited(game.match).some((each) => each.seat === seat);
  const isOutdated = ({ type, seat }: Job): boolean =>
    type === 'game.turn' && (!isAwaited(seat) || added.some((job) => job.type === type && job.seat === seat));
  return { ...game, outbox: [...game.outbox.filter((job) => !isOutdated(job)), ...added] };
}

/**
 * When to try a job again, taking it that any try which is due now fails. The wait is random, and grows with the
 * job's age. `pauseMs` is how long the listener asked to be left alone.
 */
export function nextTry(job: Pick<Job, 'at' | 'retryAt'>, now: number, pauseMs = 0): number {
  if (!isDue(job, now)) return job.retryAt as number;
  const age = now - job.at;
  const longest = Math.min(Math.max(Math.round(age / 2), JITTER_MS), LONGEST_WAIT_MS);
  const backoff = age < EAGER_MS ? 0 : randomInt(Math.round(longest / 4), longest);
  const pause = pauseMs > 0 ? Math.min(pauseMs, LONGEST_WAIT_MS) + randomInt(JITTER_MS) : 0;
  return now + Math.max(backoff, pause);
}

/** Past its retention, and with nothing left to tell or to count. Its lists go with it. */
export function isGone({ limits, now }: Context, game: Game): boolean {
  return (
    hasExpired(game, limits.retentionMs, now()) && game.outbox.every(({ to }) => to === 'lists' || to === 'opponents')
  );
}

function triggersOf(before: Game | null, game: Game): Trigger[] {
  const from = before?.match.position ?? game.history.from;
  const steps = stepsAfter(game, from.version);
  const start = steps.find(({ entry }) => entry.type === 'start');
  const endsNow = hasStarted(game) && !from.result && game.match.position.result;
  return [
    ...(before ? refusedInvitations(before, game) : invitations(game)),
    ...(start ? [triggerAt('game.started', start.position)] : []),
    ...newlyAwaited(before, game).map(({ seat, opening }) => triggerAt('game.turn', opening, seat)),
    ...(endsNow ? [triggerAt('game.finished', game.match.position)] : []),
  ];
}

/** The people for whom the change has begun a turn that is still theirs, each with the position in which it began. */
export function newlyAwaited(before: Game | null, game: Game): { seat: Seat; opening: Position }[] {
  const from = before?.match.position ?? game.history.from;
  const positions = [from, ...stepsAfter(game, from.version).map(({ position }) => position)];
  return peopleAwaited(game.match).flatMap(({ seat }) => {
    const opening = turnOpening(positions, seat);
    return opening ? { seat, opening } : [];
  });
}

/** The last of these positions in which the seat's turn began. A further move within one turn begins none. */
function turnOpening(positions: readonly Position[], seat: Seat): Position | undefined {
  const clockStarts = positions.map((position) => decisionOf(position, seat)?.since);
  return positions.findLast((_, index) => index > 0 && clockStarts[index] !== clockStarts[index - 1]);
}

function invitations({ match: { setup, position } }: Game): Trigger[] {
  return setup.seats.flatMap((occupant, seat) =>
    isInvited(occupant) ? { ...triggerAt('game.invited', position, seat), playerId: occupant.playerId } : [],
  );
}

/** The event of declining names the seat, and the note that it leaves tells it from being unseated. */
function refusedInvitations({ match: { setup, position } }: Game, game: Game): Trigger[] {
  const [next] = position.state === null ? stepsAfter(game, position.version) : [];
  const [occupant, note] = [setup.seats[next?.entry.seat ?? -1], game.lobby.vacated.at(-1)];
  if (!next || next.entry.type === 'join' || !isInvited(occupant)) return [];
  if (note?.how !== 'declined' || note.playerId !== occupant.playerId) return [];
  return [{ ...triggerAt('game.declined', next.position, next.entry.seat), playerId: occupant.playerId }];
}

function triggerAt(type: Job['type'], { version, at }: Position, seat: Seat | null = null): Trigger {
  return { type, seat, version, at };
}
