// A hold is a seat that a studio's `beforeSeat` has agreed to. The write that frees the seat also queues its release.
import { standingsOf } from '../engine/endings.ts';
import { seatHeldBy } from '../engine/openTable.ts';
import { seatOf } from '../engine/setup.ts';
import { hasStarted, type Game } from './game.ts';
import { isPresent } from './lobby.ts';
import type { Job, Release } from './outbox.ts';

export type Hold = Pick<Release, 'seatId' | 'playerId'>;

export const UNPLAYED = { played: false, score: null, rank: null } as const;

/** If the player has a hold already, `endHolds` releases that one. */
export function withHold(game: Game, hold: Hold | undefined): Game {
  return hold ? { ...game, holds: [...(game.holds ?? []), hold] } : game;
}

/** The game without the holds that have ended since version `since`, and a job to release each. */
export function endHolds(game: Game, since: number): [Game, Job[]] {
  const { holds = [], match } = game;
  const { version, at, result } = match.position;
  const jobs = holds.flatMap((hold): Job[] => {
    const isReplaced = holds.findLast(({ playerId }) => playerId === hold.playerId) !== hold;
    if (!isReplaced && !result && isSeated(game, hold)) return [];
    const release = isReplaced ? { ...hold, ...UNPLAYED } : (onLeaving(game, hold, since) ?? releaseNow(game, hold));
    return [{ to: 'mailbox', type: 'seat.released', seat: null, version, at, retryAt: null, release }];
  });
  if (jobs.length === 0) return [game, jobs];
  return [{ ...game, holds: holds.filter(({ seatId }) => jobs.every((job) => job.release?.seatId !== seatId)) }, jobs];
}

/** What the seat would be released with, if the game went no further. */
export function releaseNow(game: Game, hold: Hold): Release {
  const { setup, position } = game.match;
  const seat = seatOf(setup, hold.playerId);
  if (seat === null || !hasStarted(game)) return { ...hold, ...UNPLAYED };
  const score = setup.rules.scores?.(position.state)[seat] ?? null;
  return { ...hold, played: true, score, rank: standingsOf(game.match)?.ranks?.[seat] ?? null };
}

function isSeated({ match: { setup } }: Game, { playerId }: Hold): boolean {
  return isPresent(setup.seats[seatOf(setup, playerId) ?? -1]);
}

/** Only at an open table does a player leave with a score. */
function onLeaving({ history: { from, steps } }: Game, hold: Hold, since: number): Release | undefined {
  const leaving = steps.find(
    ({ entry, position }, index) =>
      position.version > since &&
      entry.type === 'leave' &&
      entry.seat === seatHeldBy(steps[index - 1]?.position ?? from, hold.playerId),
  );
  return leaving && { ...hold, played: true, score: (leaving.facts as Pick<Release, 'score'>).score, rank: null };
}
