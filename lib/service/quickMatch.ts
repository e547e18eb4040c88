import { defaultOptions } from '../engine/contract.ts';
import { gameStatus } from '../engine/game.ts';
import type { Rules } from '../engine/rules.ts';
import type { GamePlan } from '../engine/seating.ts';
import { seatOf } from '../engine/setup.ts';
import { UnreadableGame } from '../store/errors.ts';
import { loadGame, type StoredGame } from '../store/games.ts';
import { raiseFront, readFront, readTicket } from '../store/queue.ts';
import type { GameAnswer } from './answers.ts';
import { catchUp, commit } from './change.ts';
import type { Context } from './context.ts';
import { createGame, personOf } from './createGame.ts';
import { deriveGameId, newSeed } from './ids.ts';
import { seatCaller, type Arrival } from './joinGame.ts';
import { answerWith, type Change } from './present.ts';
import { spendNewGame } from './quotas.ts';
import { untilNoConflict } from './races.ts';
import { Refusal } from './refusal.ts';
import { currentRules } from './startGame.ts';

const WAIT_MS = 60_000;
const SETTINGS = { visibility: 'public', hints: false, turnSeconds: 60 } as const;

interface Seeker extends Arrival {
  readonly rules: Rules;
  /** Counts a new game against the quota, once however many races the request loses. */
  spendQuota(): Promise<void>;
}

/** A game for the seeker, one that is closed to them, or null for a lost race. */
type Finding = Change | 'closed' | null;

/**
 * The quick matches of a game are numbered, and each number has a fixed id. Everyone walks up from the front of that
 * queue and skips none, so two requests of one player meet in the same game, and two players cannot miss each other.
 */
export async function quickMatch(context: Context, request: Arrival & { rules: string }): Promise<GameAnswer> {
  const rules = currentRules(context, request.rules);
  const { name, players } = rules.contract;
  if (players.min > 2 || players.max < 2) throw new Refusal('not-allowed', `${name} is not a game for two players.`);

  let spent: Promise<void> | undefined;
  const seeker = { ...request, rules, spendQuota: () => (spent ??= spendNewGame(context, request.caller)) };
  return answerWith(context, request.caller, await untilNoConflict(() => walk(context, seeker)));
}

async function walk(context: Context, seeker: Seeker): Promise<Change | null> {
  const { table } = context;
  const { id: rules } = seeker.rules.contract;
  // In this order: a seat in a game behind the front was taken, with its ticket, before the front was read.
  const front = await readFront(table, rules);
  const ticket = await readTicket(table, rules, seeker.caller.id);
  let found = ticket !== null && ticket < front ? await visit(context, seeker, ticket, false) : 'closed';
  for (let place = front; found === 'closed'; place++) {
    if (place > front) await raiseFront(table, rules, place);
    found = await visit(context, seeker, place, true);
  }
  return found;
}

async function visit(context: Context, seeker: Seeker, place: number, mayCreate: boolean): Promise<Finding> {
  const { caller, rules } = seeker;
  const id = await deriveGameId(context, 'quick', rules.contract.id, place);
  const loaded = await loadUnlessDamaged(context, id);
  const now = context.now();
  if (loaded === 'closed' || (!loaded && !mayCreate)) return 'closed';
  if (!loaded) {
    await seeker.spendQuota();
    const game = await createGame(context, caller, planOf(id, place, seeker));
    return game && { game, since: 0 };
  }

  const stored = await catchUp(context, loaded, now);
  if (!stored) return null;
  const { game } = stored;
  const since = game.position.version;
  const isSeated = seatOf(game.setup, caller.id) !== null;
  if (gameStatus(game) !== 'waiting') return isSeated && gameStatus(game) === 'active' ? { game, since } : 'closed';

  const seated = await seatCaller(context, game, seeker, now);
  const saved = await commit(context, stored, { ...seated, waitUntil: now + WAIT_MS });
  return saved && { game: saved.game, since };
}

/** One damaged game must not block the queue for everyone. */
async function loadUnlessDamaged(context: Context, id: string): Promise<StoredGame | null | 'closed'> {
  try {
    return await loadGame(context.table, id);
  } catch (error) {
    if (!(error instanceof UnreadableGame)) throw error;
    context.report(error);
    return 'closed';
  }
}

function planOf(id: string, queuePlace: number, { caller, nonce, rules }: Seeker): GamePlan {
  const seats = [personOf(caller, nonce), null];
  const setup = { id, rules, options: defaultOptions(rules.contract), seed: newSeed(), seats };
  return { setup, settings: SETTINGS, waitMs: WAIT_MS, queuePlace };
}
