import { createHash } from 'node:crypto';
import { dueAt } from '../../engine/clock.ts';
import { gameStatus, type Game, type Visibility } from '../../engine/game.ts';
import type { WideRules } from '../../engine/rules.ts';
import { firstOpenSeat, openGame, replaceOccupant, takeSeat, type GamePlan } from '../../engine/seating.ts';
import { isPerson, seatOf, type Level, type Person, type Setup } from '../../engine/setup.ts';
import { insertGame, loadGame } from '../../store/games.ts';
import { listUnderPlayer } from '../../store/listings.ts';
import type { GameAnswer } from '../answers.ts';
import type { Caller, Context } from '../context.ts';
import { deriveGameId, newGameId, newSeed } from '../ids.ts';
import { oncePerRequest } from '../once.ts';
import { playBots } from '../play/bots.ts';
import { answerWith, currentGame } from '../play/change.ts';
import { assertPresentable } from '../play/present.ts';
import { spendNewGame, spendSitting } from '../players/quotas.ts';
import { conflict, Refusal, requireBots } from '../refusals.ts';

export interface NewGame {
  readonly caller: Caller;
  readonly rules: string;
  readonly players: number;
  readonly options: Setup['options'];
  readonly bots: readonly Level[];
  readonly visibility: Visibility;
  readonly nonce?: string;
  readonly turnSeconds?: number;
  readonly hints?: boolean;
}

/** With a `key`, asking again gives the same game. */
export async function startGame(context: Context, request: NewGame, key?: string): Promise<GameAnswer> {
  const { caller } = request;
  const id = key === undefined ? newGameId() : await deriveGameId(context, 'start', caller.id, key);
  const plan = planOf(id, caller, currentRules(context, request.rules), request);
  const game = (await createOnce(context, caller, plan)) ?? (await currentGame(context, id));
  if (game.requestHash !== plan.requestHash) {
    throw new Refusal('key-reused', 'That Idempotency-Key was used with another body. Send a new key for a new game.');
  }
  return answerWith(context, caller, { game, since: 0 });
}

export function currentRules({ games }: Context, id: string): WideRules {
  const rules = games.isRetired(id) ? undefined : games.findRules(id);
  if (!rules) throw new Refusal('not-allowed', `New games of ${id} can no longer be started here.`);
  return rules;
}

function planOf(id: string, caller: Caller, rules: WideRules, request: NewGame): GamePlan {
  const { players, options, bots, visibility, nonce = '', turnSeconds = null } = request;
  if (bots.length > 0) requireBots(rules);
  const open = players - 1 - bots.length;
  if (open < 0) {
    const cause = `"bots" lists ${bots.length}, but only ${players - 1} can join you when "players" is ${players}.`;
    throw new Refusal('invalid-request', `${cause} Raise "players" or list fewer.`);
  }
  const seats = [personOf(caller, nonce), ...Array<null>(open).fill(null), ...bots.map((bot) => ({ bot }))];
  const settings = { visibility, turnSeconds, hints: request.hints ?? open === 0 };
  const meaning = JSON.stringify([request.rules, players, options, bots, nonce, settings]);
  const requestHash = createHash('sha256').update(meaning).digest('base64url').slice(0, 11);
  return { setup: { id, rules, options, seed: newSeed(), seats }, settings, requestHash };
}

export function personOf(caller: Caller, nonce = ''): Person {
  return { playerId: caller.id, name: caller.name, nonce };
}

/** What leads from a player to a game. It is written before the seat is taken, so that a crash loses nothing. */
function writeSideRows(context: Context, { setup }: Game, playerId: string): Promise<void> {
  return oncePerRequest(context, `list#${setup.id}#${playerId}`, () =>
    listUnderPlayer(context.table, setup.id, playerId, context.now()),
  );
}

/** Null if the game is already there. That is looked for first, so that a repeat is not counted against the quota. */
export async function createOnce(context: Context, caller: Caller, plan: GamePlan): Promise<Game | null> {
  if (await loadGame(context.table, plan.setup.id, context.games.findRules)) return null;
  return createGame(context, caller, plan);
}

/** Null if a game with that id is already there, which may be this very request's. */
export async function createGame(context: Context, caller: Caller, plan: GamePlan): Promise<Game | null> {
  const { table, limits } = context;
  await spendNewGame(context, caller);
  const now = context.now();
  const game = playBots(context, openGame(plan, now), now);
  assertPresentable(game, 0);
  await Promise.all(game.setup.seats.filter(isPerson).map(({ playerId }) => writeSideRows(context, game, playerId)));
  return (await insertGame(table, game, dueAt(game, limits.retentionMs))) && game;
}

export interface SeatRequest {
  readonly caller: Caller;
  readonly nonce?: string;
}

/** Gives the caller the seat that is kept for them or else the first open one. Asking again changes only the nonce. */
export async function seatCaller(context: Context, game: Game, request: SeatRequest, now: number): Promise<Game> {
  const { caller, nonce } = request;
  const seat = seatOf(game.setup, caller.id) ?? firstOpenSeat(game);
  const holder = seat === null ? null : game.setup.seats[seat];
  if (seat !== null && isPerson(holder) && !holder.reserved) {
    const changesNonce = gameStatus(game) === 'waiting' && nonce !== undefined && nonce !== holder.nonce;
    return changesNonce ? replaceOccupant(game, seat, { ...holder, nonce }) : game;
  }
  if (gameStatus(game) === 'finished') throw conflict(game, 'game-not-waiting', 'This game is over.');
  if (seat === null) throw conflict(game, 'game-full', 'Every seat in this game is taken.');

  const seated = takeSeat(game, seat, personOf(caller, nonce), now);
  // The quota first: it begins afresh each hour, and a sitting that came to nothing would be lost for good.
  await spendNewGame(context, caller);
  if (gameStatus(seated) === 'waiting') await spendSitting(context, game, caller);
  await writeSideRows(context, game, caller.id);
  return seated;
}
