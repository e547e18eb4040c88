import { DAY_MS } from '../../game/clock.ts';
import type { Game } from '../../game/game.ts';
import {
  countAtRate,
  countJoin,
  countRefunds,
  countUse,
  HOUR_MS,
  putRefund,
  resetRate,
  usedUpUntil,
  type Rate,
} from '../../store/quotas.ts';
import { countAsDone, oncePerRequest, type Caller, type Context, type CountedRequest } from '../context.ts';
import { Refusal } from '../refusals.ts';

const LONG_GAME_EVENTS = 2000;
const MAX_JOINS = 10;
/** A player who has lost their stake sits down again. */
const MAX_TABLE_JOINS = 100;
/** A hundredth of the events that a game may have, and several times what a full table's arrivals need. */
const MAX_WAITING_EVENTS = 200;

/** These hold on every stage, with quotas or without, since they guard one player from another. */
const RATES = {
  messages: { limit: 20, windowMs: 60_000, what: 'messages a minute' },
  invitations: { limit: 10, windowMs: DAY_MS, what: 'unanswered invitations a day to one player' },
  reports: { limit: 10, windowMs: DAY_MS, what: 'reports a day' },
  links: { limit: 10, windowMs: 600_000, what: 'link codes in ten minutes' },
  guesses: { limit: 10, windowMs: 600_000, what: 'wrong link codes in ten minutes from one address' },
  watches: { limit: 100, windowMs: 60_000, what: 'watches a minute' },
  listens: { limit: 30, windowMs: 60_000, what: 'requests a minute to watch your own games' },
  blocks: { limit: 120, windowMs: 60_000, what: 'blocks a minute' },
  renewals: { limit: 120, windowMs: 60_000, what: 'requests a minute for a seat that you have' },
  seats: { limit: 30, windowMs: 60_000, what: 'requests a minute to sit down' },
  histories: { limit: 10, windowMs: 60_000, what: 'Records and analyses of long games a minute' },
  hints: { limit: 10, windowMs: 60_000, what: 'hints a minute that you have already been given' },
} satisfies Record<string, Rate & { what: string }>;

type RateName = keyof typeof RATES;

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

/** For a seat in a game that goes on waiting, or at an open table. Each coming and going is an event, and a game has only so many. */
export function spendJoin(context: Context, game: Game, caller: Caller): Promise<void> {
  return oncePerRequest(context, 'join', async () => {
    requireRoomToWait(game);
    const limit = game.match.position.holders ? MAX_TABLE_JOINS : MAX_JOINS;
    if (await countJoin(context.table, game.id, caller.id, limit)) return;
    throw new Refusal('not-allowed', `You have sat down in this game ${limit} times, which is the limit.`);
  });
}

/** The first hint for a move is free: it costs what a bot's reply does, and the next one takes a move. */
export async function spendHint(context: Context, { match: { setup, position } }: Game, caller: Caller): Promise<void> {
  const subject = ['hinted', caller.id, setup.id, position.version].join('#');
  const isRepeat = (await countAtRate(context.table, subject, { limit: 1, windowMs: HOUR_MS }, context.now())) !== null;
  if (isRepeat) await spend(context, 'hints', caller.id);
}

/** For reading all of a game's events, which is cheap unless it is long. */
export async function spendHistory(context: Context, game: Game, { caller, network }: CountedRequest): Promise<void> {
  if (game.match.position.version > LONG_GAME_EVENTS) await spend(context, 'histories', caller?.id ?? network);
}

/** Takes a game off the player's count for this hour. */
export function refundGame({ table, limits, now }: Context, playerId: string, gameId: string): Promise<void> {
  return limits.gamesPerHour === null ? Promise.resolve() : putRefund(table, gamesOf(playerId), gameId, now());
}

/** Whether so many have come and gone that a waiting game takes no more. */
export function hasTooManyEvents({ match }: Game): boolean {
  return !match.position.holders && match.position.version >= MAX_WAITING_EVENTS;
}

/** Lets this request off one of the two charges for a seat. */
export function waiveCharge(context: Context, charge: 'game' | 'join'): void {
  countAsDone(context, charge);
}

export function requireRoomToWait(game: Game): void {
  if (!hasTooManyEvents(game)) return;
  throw new Refusal('not-allowed', 'Too many players have come and gone here. Ask the host for a new game.');
}

/** Counts one use, or refuses it. `who` is a player, a pair of them or an address. */
export function spend(context: Context, kind: RateName, ...who: string[]): Promise<void> {
  const subject = subjectOf(kind, who);
  return oncePerRequest(context, subject, async () => {
    refuseUntil(await countAtRate(context.table, subject, RATES[kind], context.now()), kind, context.now());
  });
}

/** Refuses as `spend` would, and counts nothing. */
export async function requireWithinLimit({ table, now }: Context, kind: RateName, ...who: string[]): Promise<void> {
  refuseUntil(await usedUpUntil(table, subjectOf(kind, who), RATES[kind], now()), kind, now());
}

export function resetLimit({ table, now }: Context, kind: RateName, ...who: string[]): Promise<void> {
  return resetRate(table, subjectOf(kind, who), now());
}

function subjectOf(kind: RateName, who: string[]): string {
  return [kind, ...who].join('#');
}

function refuseUntil(time: number | null, kind: RateName, now: number): void {
  if (time !== null) throw rateLimited(`The limit is ${RATES[kind].limit} ${RATES[kind].what}.`, time - now);
}

function gamesOf(playerId: string): string {
  return `games#${playerId}`;
}

function overQuota(what: string, limit: number, now: number): Refusal {
  return rateLimited(`The limit of ${what} is ${limit} an hour.`, HOUR_MS - (now % HOUR_MS));
}

export function rateLimited(limit: string, waitMs: number): Refusal {
  const retryAfterSeconds = Math.ceil(waitMs / 1000);
  const wait = waitMs > HOUR_MS ? `${Math.ceil(waitMs / HOUR_MS)} h` : `${Math.ceil(retryAfterSeconds / 60)} min`;
  return new Refusal('rate-limited', `${limit} Try again in ${wait}.`, { retryAfterSeconds });
}
