import { awaitingOf } from '../../engine/decisions.ts';
import { gameStatus, hasStarted, type Game } from '../../engine/game.ts';
import { seatsIn } from '../../engine/position.ts';
import { isPerson } from '../../engine/setup.ts';
import { countRefunds, countSitting, countUse, HOUR_MS, putRefund } from '../../store/quotas.ts';
import type { Caller, Context } from '../context.ts';
import { oncePerRequest, skipInRequest } from '../once.ts';
import { Refusal } from '../refusals.ts';

const MAX_SITTINGS = 10;
/** A hundredth of the events that a game may have, and several times what a full table's arrivals need. */
const MAX_WAITING_EVENTS = 200;

export async function spendSignUp(context: Context, network: string): Promise<void> {
  const [limit, now] = [context.limits.signUpsPerHour, context.now()];
  if (limit === null || (await countUse(context.table, `sign-ups#${network}`, limit, now))) return;
  throw overQuota('sign-ups from your address', limit, now);
}

/** For a seat in a game, whether the caller made the game or sat down in it. */
export function spendNewGame(context: Context, caller: Caller): Promise<void> {
  return oncePerRequest(context, 'game', async () => {
    const { table, limits } = context;
    const [subject, limit, now] = [gamesOf(caller.id), limits.gamesPerHour, context.now()];
    if (limit === null || (await countUse(table, subject, limit, now))) return;
    const refunds = await countRefunds(table, subject, now);
    if (refunds > 0 && (await countUse(table, subject, limit + refunds, now))) return;
    throw overQuota('new games for one player', limit, now);
  });
}

/** For a seat in a game that goes on waiting. Each coming and going is an event, and a game has only so many. */
export function spendSitting(context: Context, game: Game, caller: Caller): Promise<void> {
  return oncePerRequest(context, 'sitting', async () => {
    if (isWornOut(game)) {
      throw new Refusal('not-allowed', 'Too many players have come and gone here. Ask the host for a new game.');
    }
    if (await countSitting(context.table, game.setup.id, caller.id, MAX_SITTINGS)) return;
    throw new Refusal('not-allowed', `You have sat down in this game ${MAX_SITTINGS} times, which is the limit.`);
  });
}

/** Whether so many have come and gone that a waiting game takes no more. */
export function isWornOut(game: Game): boolean {
  return game.position.version >= MAX_WAITING_EVENTS;
}

/** Lets this request off one of the two charges for a seat. */
export function waiveCharge(context: Context, charge: 'game' | 'sitting'): void {
  skipInRequest(context, charge);
}

/** Gives the others their game back if it has just ended on someone who never moved. Best effort. */
export async function refundIfNeverPlayed(context: Context, before: Game, game: Game): Promise<void> {
  const justEnded = gameStatus(game) === 'finished' && gameStatus(before) !== 'finished';
  const ending = game.steps.at(-1)?.entry;
  if (context.limits.gamesPerHour === null || !justEnded || !hasStarted(game) || !ending || ending.type === 'move')
    return;
  const { moved, out } = game.position;
  const missed = ending.type === 'abandon' ? awaitingOf(before) : seatsIn(ending);
  const absentees = missed.filter((seat) => !moved.includes(seat));
  if (absentees.length === 0) return;

  const others = game.setup.seats
    .filter((_, seat) => !absentees.includes(seat) && !out.includes(seat))
    .filter(isPerson);
  const refunds = others.map(({ playerId }) =>
    putRefund(context.table, gamesOf(playerId), game.setup.id, context.now()),
  );
  await Promise.all(refunds).catch(context.report);
}

function gamesOf(playerId: string): string {
  return `games#${playerId}`;
}

function overQuota(what: string, limit: number, now: number): Refusal {
  const retryAfterSeconds = Math.ceil((HOUR_MS - (now % HOUR_MS)) / 1000);
  const wait = `${Math.ceil(retryAfterSeconds / 60)} min`;
  return new Refusal('rate-limited', `The limit of ${what} is ${limit} an hour. Try again in ${wait}.`, {
    retryAfterSeconds,
  });
}
