// Delivers the jobs of a game or a mailbox, and only then takes them out. A crash between the two means a second delivery, never none.
import { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { isPerson } from '../../engine/setup.ts';
import { nextWorkAt } from '../../game/due.ts';
import { gameStatus, type Game } from '../../game/game.ts';
import { isDue, isForListener, type Job, type Listener } from '../../game/outbox.ts';
import { loadGame, replaceGame } from '../../store/games.ts';
import { isMailbox } from '../../store/keys.ts';
import type { Letter } from '../../store/mailboxes.ts';
import { deleteActiveGameRows, listAsEnded } from '../../store/listings.ts';
import type { Table } from '../../store/table.ts';
import type { Notice } from '../answers.ts';
import { settleClaims } from '../backend/claims.ts';
import type { Context } from '../context.ts';
import { retryOnConflict } from '../play/change.ts';
import { noteLeaver, noteOpponents } from '../players/opponents.ts';
import { rateGame } from '../ratings/ratings.ts';
import { ListenerPaused, nameOf, NoticeDropped } from './failures.ts';
import { GIVE_UP_MS, nextTry } from './jobs.ts';
import { changeMailbox, isKept, isWanted, postRelease } from './mailboxes.ts';
import { noticeOfJob, noticeOfLetter } from './notices.ts';

export interface CourierContext extends Context {
  /** Rejects unless the listener took the notice within `limitMs`. */
  tell(listener: Listener, notice: Notice, limitMs: number): Promise<unknown>;
}

export interface DeliveryReport {
  /** These three count notices, once for each listener. */
  delivered: number;
  failed: number;
  dropped: number;
  /** The age of the oldest job that could not be delivered. */
  backlogSeconds: number;
}

/** The jobs of a game or a mailbox, as they were read. */
interface Outbox<J extends Job | Letter> {
  readonly jobs: readonly J[];
  /** Gives whether a listener was told. */
  perform(job: J): Promise<boolean>;
  /** It reads the outbox again, since that may have changed while a listener was thinking. */
  update(change: (jobs: readonly J[]) => J[]): Promise<unknown>;
}

const TRY_MS = 15_000;
/** Kept for updating the outbox. */
const RESERVE_MS = 2000;
/** A listener gets a game's notices in order if it answers within this. If not, the next does not wait for it. */
const HEAD_START_MS = 500;
/** Each may hold a connection for a whole try, and Lambda allows a function 1,024. */
const GAMES_AT_ONCE = 100;

/** The jobs that this process is delivering. A local stage runs the courier again while an earlier run still waits. */
const underWay = new WeakMap<Table['connection'], Set<string>>();

/** Starts on each game or mailbox as it comes. Any for which there is no time go to `onSkip`, and wait for the sweep. */
export async function deliverAll(
  context: CourierContext,
  ids: Iterable<string> | AsyncIterable<string>,
  hasTime: () => boolean,
  onSkip?: (id: string) => void,
): Promise<DeliveryReport> {
  const report = { delivered: 0, failed: 0, dropped: 0, backlogSeconds: 0 };
  // One iterator for all the workers, so that each game goes to one of them.
  const waiting: AsyncIterable<string> = Readable.from(ids).iterator();
  async function work(): Promise<void> {
    for await (const id of waiting) {
      const open = isMailbox(id) ? outboxOfMailbox : outboxOfGame;
      if (hasTime()) await deliver<Job | Letter>(context, id, open, report).catch(context.report);
      else onSkip?.(id);
    }
  }
  await Promise.all(Array.from({ length: GAMES_AT_ONCE }, work));
  return report;
}

async function deliver<J extends Job | Letter>(
  context: CourierContext,
  id: string,
  open: (context: CourierContext, id: string) => Promise<Outbox<J> | null>,
  report: DeliveryReport,
): Promise<void> {
  const taken = underWay.get(context.table.connection) ?? new Set();
  underWay.set(context.table.connection, taken);
  // Another run may finish a job while this one loads a copy that still lists it, so note what is in flight now.
  const takenBefore = new Set(taken);
  const outbox = await open(context, id);
  const isFree = (key: string): boolean => !taken.has(key) && !takenBefore.has(key);
  const due = outbox?.jobs.filter((job) => isDue(job, context.now()) && isFree(keyOf(id, job))) ?? [];
  if (!outbox || due.length === 0) return;

  for (const job of due) taken.add(keyOf(id, job));
  try {
    const recipients = [...new Set(due.map(({ to }) => to))];
    const queues = recipients.map((recipient) => due.filter(({ to }) => to === recipient));
    const tryOne = (job: J): Promise<J | null> => tryJob(context, id, outbox, job, report);
    const failed = (await Promise.all(queues.map((queue) => deliverInOrder(queue, tryOne)))).flat() as J[];
    await outbox.update((jobs) =>
      jobs.flatMap((job) => {
        const isSame = (other: J): boolean => keyOf(id, other) === keyOf(id, job);
        return due.some(isSame) ? failed.filter(isSame) : [job];
      }),
    );
  } finally {
    for (const job of due) taken.delete(keyOf(id, job));
  }
}

/** Gives the jobs that are to be tried again. */
async function deliverInOrder<J>(jobs: J[], tryOne: (job: J) => Promise<J | null>): Promise<J[]> {
  const tries: Promise<J | null>[] = [];
  for (const job of jobs) {
    if (tries.length > 0) await Promise.race([tries.at(-1), sleep(HEAD_START_MS, null, { ref: false })]);
    tries.push(tryOne(job));
  }
  return (await Promise.all(tries)).filter((job) => job !== null);
}

/** Gives the job with the time of its next try, or null if it was delivered or dropped. */
async function tryJob<J extends Job | Letter>(
  context: CourierContext,
  id: string,
  outbox: Outbox<J>,
  job: J,
  report: DeliveryReport,
): Promise<J | null> {
  try {
    if (await outbox.perform(job)) report.delivered++;
    return null;
  } catch (cause) {
    const age = context.now() - job.at;
    if (isForListener(job) && age >= GIVE_UP_MS) {
      const fate = isKept(job) ? 'is kept' : 'is dropped';
      context.report(new NoticeDropped(id, job, `${fate}, having failed for three days`, cause));
      if (!isKept(job)) {
        report.dropped++;
        return null;
      }
    }
    context.report(new Error(`${job.type} of ${nameOf(id)} for ${job.to} failed, and will be tried again.`, { cause }));
    if (isForListener(job)) report.failed++;
    report.backlogSeconds = Math.max(report.backlogSeconds, Math.ceil(age / 1000));
    const retryAt = nextTry(job, context.now(), cause instanceof ListenerPaused ? cause.waitMs : 0);
    // If an operator's command queued it, the stage has now shown that it wants it.
    return { ...job, retryAt, isTentative: false };
  }
}

function keyOf(id: string, job: Job | Letter): string {
  const which = 'id' in job ? [job.id] : [job.type, job.seat, job.version, job.release?.seatId];
  return [id, job.to, ...which].join(' ');
}

/**
 * False if nobody wants the notice, as when a command queued it for a listener that the stage lacks. For any other job a
 * missing listener is a failure, since one deploy may have dropped the setting by mistake.
 */
async function send(
  context: CourierContext,
  { to, type, isTentative }: Pick<Letter, 'to' | 'type' | 'isTentative'>,
  write: () => Promise<Notice | null>,
): Promise<boolean> {
  if (!isWanted(context, to, type)) {
    if (isTentative) return false;
    const hasListener = context.audience.listeners.includes(to);
    throw new Error(hasListener ? `PARLOUR_EVENTS does not list ${type}.` : `This stage has no ${to}.`);
  }
  const notice = await write();
  const timeLeft = context.table.giveUpAt - RESERVE_MS - performance.now();
  if (notice) await context.tell(to, notice, Math.max(1, Math.min(TRY_MS, timeLeft)));
  return notice !== null;
}

async function outboxOfMailbox(context: CourierContext, id: string): Promise<Outbox<Letter>> {
  return {
    jobs: (await settleClaims(context, id)).letters,
    perform: (letter) => send(context, letter, () => noticeOfLetter(context, letter)),
    update: (change) => changeMailbox(context, id, ({ claims, letters }) => ({ claims, letters: change(letters) })),
  };
}

async function outboxOfGame(context: CourierContext, id: string): Promise<Outbox<Job> | null> {
  const game = (await loadGame(context, id))?.game;
  if (!game) return null;
  return {
    jobs: game.outbox,
    async perform(job) {
      if (job.to === 'lists') await listAsFinished(context, game, job.at);
      if (job.to === 'opponents') await noteLeaver(context, game, job);
      if (job.to === 'ratings') await rateGame(context, id);
      if (job.release) await postRelease(context, id, job.release, job.at);
      return isForListener(job) && send(context, job, () => noticeOfJob(context, game, job));
    },
    update: (change) => retryOnConflict(context, () => updateOutbox(context, id, change)),
  };
}

async function updateOutbox(context: Context, id: string, change: (jobs: readonly Job[]) => Job[]): Promise<unknown> {
  const stored = await loadGame(context, id);
  if (!stored) return true;
  const outbox = change(stored.game.outbox);
  const tries = outbox.map(({ at, retryAt }) => retryAt ?? at);
  // An unfinished game keeps its time. Putting it off would cost a write to the index now, and one at the next move.
  if (gameStatus(stored.game) !== 'finished') tries.push(stored.nextCheckAt);
  const nextCheckAt = tries.length > 0 ? Math.min(...tries) : nextWorkAt(stored.game, context.limits.retentionMs);
  return replaceGame(context.table, stored, { game: { ...stored.game, outbox }, nextCheckAt });
}

async function listAsFinished(context: Context, game: Game, at: number): Promise<void> {
  const [{ table }, { id, match }] = [context, game];
  await noteOpponents(context, game, at);
  const people = match.setup.seats.filter(isPerson).filter(({ reserved, erased }) => !reserved && !erased);
  await Promise.all([
    deleteActiveGameRows(table, id),
    ...people.map(({ playerId }) => listAsEnded(table, id, playerId, at)),
  ]);
}
