// The steps of any change to a stored game. `makeMove` takes them in order, and `changeGame` does so for the rest.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Entry } from '../../engine/position.ts';
import { findPerson } from '../../engine/setup.ts';
import { nextWorkAt, waitsOf } from '../../game/due.ts';
import { hasJustEnded, type Game } from '../../game/game.ts';
import { endHolds } from '../../game/holds.ts';
import { playOn } from '../../game/playOn.ts';
import { insertGame, loadGame, readHistory, replaceGame, type StoredGame } from '../../store/games.ts';
import { wasErasedByName } from '../../store/legacy.ts';
import { isTableFailure } from '../../store/table.ts';
import type { GameAnswer } from '../answers.ts';
import type { Caller, Context, GameRequest } from '../context.ts';
import { readGameId } from '../ids.ts';
import { attachNewcomers } from '../live/mine.ts';
import { pushToWatchers } from '../live/push.ts';
import { closeInvitations } from '../lobby/invitations.ts';
import { isGone, newJobs, withJobs } from '../outbox/jobs.ts';
import { noteAbsences } from '../players/absences.ts';
import { erased, Refusal } from '../refusals.ts';
import { outageAt, refundOutages } from './outages.ts';
import { assertPresentable, presentGame } from './present.ts';
import { isRepeat, keyedVersion, withKey } from './requestKeys.ts';

const MAX_PAUSE_MS = 3000;
export const MAX_EVENTS_SHOWN = 500;

const THINKING_MS = 2000;
/** Kept for storing the game and telling its watchers. */
const RESERVE_MS = 4000;

/** A game, and the version after which its events are news to the caller. */
export interface Change {
  readonly game: Game;
  readonly since: number;
}

/**
 * To change nothing, it returns the game that it was given. It may meet its own earlier attempt, if that write's answer
 * was lost and another write followed.
 */
type Changer = (game: Game, now: number) => Game | Promise<Game>;

/** A game's id as it was typed, and the player who asks for it, if any does. */
type Access = { readonly id: string; readonly caller?: Caller | null };

/** Refuses a game that is missing or has expired, and a caller who has been erased. */
export async function findGame(context: Context, { id: typedId, caller }: Access): Promise<StoredGame> {
  const id = readGameId(typedId);
  const stored = id && (await loadGame(context, id));
  // An expired game may have lost some of its pages to the sweep already.
  if (!stored || isGone(context, stored.game)) {
    throw new Refusal('not-found', 'There is no such game. Check its code for a slip; old games are also deleted.');
  }
  const person = findPerson(stored.game.match.setup, caller?.id);
  if (person && (person.erased || (await wasErasedByName(context.table, person)))) throw erased();
  return stored;
}

/** Stores what time has done to a game, if anything. Null if another write came first. */
export async function catchUp(context: Context, stored: StoredGame, now: number): Promise<StoredGame | null> {
  const game = await passTime(context, stored.game, now);
  return game === stored.game ? stored : saveAndPush(context, stored, game);
}

/** Does all that has fallen due. If any of it fell due in an outage, the clocks and timers start again instead. */
export async function passTime(context: Context, game: Game, now: number): Promise<Game> {
  if (await outageAt(context, waitsOf(game), now)) return { ...game, clockRestartedAt: now };
  return followUp(context, game, now);
}

/** What follows a change in the same write. Bots that run out of time to think stay due, for the next request. */
export function followUp({ games, table }: Context, game: Game, now: number): Game {
  const stopAt = Math.min(performance.now() + THINKING_MS, table.giveUpAt - RESERVE_MS);
  return playOn(game, games.findBots, now, () => performance.now() < stopAt);
}

/** One write, of the game and its new outbox jobs. `before` is null for a new game. Null if another write came first. */
export async function save(
  context: Context,
  before: StoredGame | null,
  changed: Game,
  checkAt = nextCheck(context, before, changed),
): Promise<StoredGame | null> {
  if (changed.match.position.state !== before?.game.match.position.state) assertPresentable(changed);
  const [held, releases] = endHolds(changed, before?.game.match.position.version ?? 0);
  const jobs = releases.concat(newJobs(context, before?.game ?? null, held));
  const game = withJobs(before && held.banks ? await refundOutages(context, before.game, held) : held, jobs);
  // A new job is due at once, so that the sweep delivers it if the courier never hears of it.
  const nextCheckAt = Math.min(checkAt, ...jobs.map(({ at }) => at));
  const { table } = context;
  const saved = await (before
    ? replaceGame(table, before, { game, nextCheckAt })
    : insertGame(table, game, nextCheckAt, context.limits.sweepShards));
  if (saved && jobs.length > 0) context.wakeCourier(game.id);
  return saved;
}

/** Until the game ends, its check only moves earlier. Putting it off would cost a write to the index on every move. */
function nextCheck({ limits }: Context, before: StoredGame | null, game: Game): number {
  const due = nextWorkAt(game, limits.retentionMs);
  return !before || hasJustEnded(before.game, game) ? due : Math.min(before.nextCheckAt, due);
}

/** Saves, records absences, closes invitations and pushes. A player's move needs only the first and the last. */
export async function saveAndPush(
  context: Context,
  before: StoredGame,
  game: Game,
  checkAt?: number,
): Promise<StoredGame | null> {
  const saved = await save(context, before, game, checkAt);
  if (!saved || game === before.game) return saved;
  await Promise.all([
    noteAbsences(context, before.game, game).catch(context.report),
    closeInvitations(context, before.game, game).catch(context.report),
  ]);
  await pushToWatchers(context, await attachNewcomers(context, before.game, saved), before.game);
  return saved;
}

export async function answerWith(context: Context, caller: Caller | null, change: Change): Promise<GameAnswer> {
  const { steps } = await readHistory(context.table, change.game, change.since, MAX_EVENTS_SHOWN);
  return presentGame(change.game, caller?.id, steps, context.now());
}

/** Loads, applies `change`, and stores the game if nothing else did meanwhile. Otherwise it starts again. */
export function changeGame(context: Context, access: Access, change: Changer): Promise<StoredGame & Change> {
  let since: number | undefined;
  return retryOnConflict(context, async () => {
    const loaded = await findGame(context, access);
    since ??= loaded.game.match.position.version;
    const now = context.now();
    const stored = await catchUp(context, loaded, now);
    if (!stored) return null;

    const changed = await change(stored.game, now);
    const saved =
      changed === stored.game ? stored : await saveAndPush(context, stored, followUp(context, changed, now));
    return saved && { since, ...saved };
  });
}

/**
 * A whole use case: the change, and then the game as the caller may see it, with the events since it was first read.
 * A request whose key the game knows changes nothing. `isOwn` is as for `isRepeat`.
 */
export async function changeAndAnswer(
  context: Context,
  request: GameRequest,
  isOwn: (entry: Entry, game: Game) => boolean,
  change: Changer,
): Promise<GameAnswer> {
  const { game, since } = await changeGame(context, request, async (stored, now) => {
    if (await isRepeat(context, stored, request, isOwn)) return stored;
    return withKey(stored, await change(stored, now), request);
  });
  return answerWith(context, request.caller, { game, since: Math.min(since, keyedVersion(game, request) ?? since) });
}

/** The game as it is now, with whatever was due stored first. */
export async function currentGame(context: Context, access: Access): Promise<Game> {
  return (await changeGame(context, access, (game) => game)).game;
}

/** For a request that passes many games: one that does not load, or whose rules throw, must not fail it. */
export async function unlessGameFails<T>(context: Context, work: Promise<T>): Promise<T | 'failed'> {
  try {
    return await work;
  } catch (error) {
    if (isTableFailure(error)) throw error;
    context.report(error);
    return 'failed';
  }
}

/** Runs `attempt` until it gives a value or the request's time is up. Null from it means that it lost a race. */
export async function retryOnConflict<T>({ table }: Context, attempt: () => Promise<T | null>): Promise<T> {
  for (let spread = 4; ; spread *= 2) {
    const startedAt = performance.now();
    const outcome = await attempt();
    if (outcome !== null) return outcome;
    const took = performance.now() - startedAt;
    const spare = table.giveUpAt - performance.now() - took;
    if (spare <= 0) break;
    // Measured in attempts, so that a crowd spreads out as far as it has to on a quick table and on a slow one.
    await sleep(Math.random() * Math.min(MAX_PAUSE_MS, took * spread, spare));
  }
  throw new Refusal('unavailable', 'Too many requests want this game at once. Try again.', { retryAfterSeconds: 1 });
}
