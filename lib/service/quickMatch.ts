import { defaultOptions } from '../engine/contract.ts';
import { gameStatus } from '../engine/game.ts';
import type { Rules } from '../engine/rules.ts';
import { firstOpenSeat, type GamePlan } from '../engine/seating.ts';
import { seatOf } from '../engine/setup.ts';
import { UnreadableGame } from '../store/errors.ts';
import { loadGame, type StoredGame } from '../store/games.ts';
import { raiseFront, raiseTicket, readFront, readTicket } from '../store/queue.ts';
import type { GameAnswer } from './answers.ts';
import { catchUp, commit, untilNoConflict } from './change.ts';
import type { Context } from './context.ts';
import { createGame, personOf } from './createGame.ts';
import { deriveGameId, newSeed } from './ids.ts';
import { seatCaller, type Arrival } from './joinGame.ts';
import { answerWith, type Change } from './present.ts';
import { Refusal } from './refusal.ts';
import { currentRules } from './startGame.ts';

const WAIT_MS = 60_000;
const SETTINGS = { visibility: 'public', hints: false, turnSeconds: 60 } as const;

type Seeker = Arrival & { readonly rules: Rules };

/**
 * The quick matches of a game are numbered, and each number has a fixed id. Everyone walks up from the front of that
 * queue and skips none, so two requests of one player meet in the same game, and two players cannot miss each other.
 */
export async function quickMatch(context: Context, request: Arrival & { rules: string }): Promise<GameAnswer> {
  const { table } = context;
  const seeker = { ...request, rules: currentRules(context, request.rules) };
  const { name, players } = seeker.rules.contract;
  if (players.min > 2 || players.max < 2) throw new Refusal('not-allowed', `${name} is not a game for two players.`);

  // In this order: a seat in a game behind the front was taken, with its ticket, before the front was read.
  const front = await readFront(table, request.rules);
  const ticket = await readTicket(table, request.rules, request.caller.id);
  let found = ticket !== null && ticket < front ? await visit(context, seeker, ticket, false) : 'closed';
  for (let place = front; found === 'closed'; place++) {
    if (place > front) await raiseFront(table, request.rules, place);
    found = await visit(context, seeker, place, true);
  }
  return answerWith(context, request.caller, found);
}

/** Gives the game at that place if the seeker is in it, or can be. */
function visit(context: Context, seeker: Seeker, place: number, mayEnter: boolean): Promise<Change | 'closed'> {
  const { caller, rules } = seeker;
  const takeTicket = (): Promise<void> =>
    raiseTicket(context.table, rules.contract.id, caller.id, place, context.now());

  return untilNoConflict(async () => {
    const id = await deriveGameId(context, 'quick', rules.contract.id, place);
    const loaded = await loadUnlessDamaged(context, id);
    if (loaded === 'closed' || (!loaded && !mayEnter)) return 'closed';
    if (!loaded) {
      await takeTicket();
      const game = await createGame(context, caller, planOf(id, seeker));
      return game && { game, since: 0 };
    }

    const now = context.now();
    const stored = await catchUp(context, loaded, now);
    if (!stored) return null;
    const { game } = stored;
    const since = game.position.version;
    const isSeated = seatOf(game.setup, caller.id) !== null;
    if (gameStatus(game) === 'finished' || (!isSeated && firstOpenSeat(game) === null)) return 'closed';
    if (gameStatus(game) === 'active') return { game, since };

    await takeTicket();
    const seated = await seatCaller(context, game, seeker, now);
    const saved = await commit(context, stored, { ...seated, waitUntil: now + WAIT_MS });
    return saved && { game: saved.game, since };
  });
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

function planOf(id: string, { caller, nonce, rules }: Seeker): GamePlan {
  const seats = [personOf(caller, nonce), null];
  const setup = { id, rules, options: defaultOptions(rules.contract), seed: newSeed(), seats };
  return { setup, settings: SETTINGS, waitMs: WAIT_MS };
}
