// The quick matches of a queue have numbered places, and each place has a fixed id. A player's ticket names the one in
// which they may be seated, and moves on only when that is closed to them for good, so they are never put in two.
import type { Contract } from '../../engine/contract.ts';
import type { CompleteRules } from '../../engine/rules.ts';
import { isOpenTable, seatOf } from '../../engine/setup.ts';
import { gameStatus, type Game } from '../../game/game.ts';
import { giveUpSeat, keepSeat, MAX_WAIT_SECONDS, withLobby } from '../../game/lobby.ts';
import { CALL_MS } from '../../store/connection.ts';
import { loadGame, type StoredGame } from '../../store/games.ts';
import {
  PAIR,
  readTicket,
  replaceTicket,
  type Place,
  type QueueState,
  type StoredTicket,
  type Ticket,
} from '../../store/queue.ts';
import { newRevision } from '../../store/table.ts';
import type { GameAnswer } from '../answers.ts';
import type { Caller, Context } from '../context.ts';
import { deriveGameId } from '../ids.ts';
import {
  answerWith,
  catchUp,
  followUp,
  retryOnConflict,
  saveAndPush,
  unlessGameFails,
  type Change,
} from '../play/change.ts';
import { requireFewLapses } from '../players/absences.ts';
import { admitPlayer } from '../players/profiles.ts';
import { hasTooManyEvents, spend, spendNewGame, waiveCharge } from '../players/quotas.ts';
import { Refusal } from '../refusals.ts';
import { createGame, currentRules } from './newGame.ts';
import { draw, hasBot, isInUse, isPassedOver, isPlaying, noteSeat, planAt, queueOf, startOf } from './queue.ts';
import { quickTable } from './quickTable.ts';
import { bringing, seatCaller, type SeatRequest } from './seating.ts';

/** Bounds the reads of a quick match, for a player who keeps joining more of them from the lobby. */
const MAX_EARLIER = 10;
/** How many places a caller walks on from a game that closed without them, before a new number is quicker. */
const MAX_STEPS = 8;
/** A draw takes two calls, so one that is unfinished after this time has failed. */
const DRAW_MS = 2 * CALL_MS;

/** One request, with what it has learnt so far. */
interface Search extends SeatRequest {
  readonly rules: CompleteRules;
  readonly players: number;
  readonly waitMs: number;
  /** Another request's claim to draw, and when this one first saw it, on the clock of `performance.now()`. */
  claim?: { readonly id: number; readonly seenAt: number };
  /** The caller's ticket, as this request last read or wrote it. */
  ticket: StoredTicket | null;
  drawn?: QueueState;
  /** Until it first writes the ticket or loses a race. A seat that it finds after that has only just been taken. */
  isFirstLook: boolean;
}

/**
 * What a place holds for the caller: their game; `closed`, to others only or to all; `spent`, if they had their seat or
 * have given it up; or `changed`, if another request of theirs has written the ticket.
 */
type Finding = Change | 'closed' | 'spent' | 'changed';

export async function quickMatch(
  context: Context,
  asked: SeatRequest & { rules: string; players?: number; waitSeconds: number },
): Promise<GameAnswer> {
  const rules = currentRules(context, asked.rules);
  const players = tableSize(rules.contract, asked.players);
  // Before a number is drawn, which a caller who is refused would leave unused.
  bringing(asked.seatOptionsUnder?.(rules.contract));
  // The caller does not choose the game, so must not be refused for having been sent to the same one often.
  waiveCharge(context, 'join');
  if (isOpenTable(rules)) return answerWith(context, asked.caller, await quickTable(context, rules, asked));
  const waitMs = asked.waitSeconds * 1000;
  const search: Search = { ...asked, rules, players, waitMs, ticket: null, isFirstLook: true };
  const change = await retryOnConflict(context, async () => {
    const found = await findMatch(context, search);
    search.isFirstLook = false;
    return found === 'changed' ? null : found;
  });
  return answerWith(context, asked.caller, change);
}

function tableSize({ name, players: { min, max } }: Contract, asked: number | undefined): number {
  const least = Math.max(min, PAIR);
  if (max < least) throw new Refusal('not-allowed', `${name} is a game for one player, so it has no quick match.`);
  if (asked === undefined || (asked >= least && asked <= max)) return asked ?? least;
  const sizes = least === max ? max : `from ${least} to ${max}`;
  throw new Refusal('invalid-request', `"players" must be ${sizes} for a quick match of ${name}.`);
}

async function findMatch(context: Context, search: Search): Promise<Change | 'changed'> {
  const ticket = (search.ticket = await readTicket(context.table, search.rules.contract.id, search.caller.id));
  for (const place of ticket?.earlier ?? []) {
    const found = await visit(context, search, place, false);
    if (typeof found === 'object') return found;
  }
  if (isDrawUnderWay(context, search)) return 'changed';
  for (;;) {
    const found = await followTicket(context, search);
    if (found !== 'spent') return found;
    if (!(await drawTicket(context, search))) return 'changed';
  }
}

/** The request's own wait counts too, since the ticket may have been stamped by a clock that is ahead. */
function isDrawUnderWay(context: Context, search: Search): boolean {
  const { ticket } = search;
  if (!ticket || ticket.current) return false;
  if (search.claim?.id !== ticket.id) search.claim = { id: ticket.id, seenAt: performance.now() };
  return Math.max(context.now() - ticket.writtenAt, performance.now() - search.claim.seenAt) < DRAW_MS;
}

/** Walking on skips no game, so a caller whose seat went to somebody from the next game takes theirs. */
async function followTicket(context: Context, search: Search): Promise<Exclude<Finding, 'closed'>> {
  if (!search.ticket?.current) return 'spent';
  const { current, limit } = search.ticket;
  const last = current.players === search.players && isInUse(context, search.ticket) ? limit : current.place;
  for (let { place } = current; place <= last; place++) {
    const found = await visit(context, search, { ...current, place }, true);
    if (found !== 'closed') return found;
  }
  return 'spent';
}

/** The ticket is claimed first, so that two requests of one player draw one number. False if the other did that. */
async function drawTicket(context: Context, search: Search): Promise<boolean> {
  const { players } = search;
  const queue = { rules: search.rules.contract.id, players };
  // Before the draw, since a caller who is refused would leave their number unused.
  await admitPlayer(context, search.caller);
  await requireFewLapses(context, search.caller);
  await spendNewGame(context, search.caller);
  const claim = { id: newRevision(), current: null, limit: 0, earlier: [] };
  if (!(await writeTicket(context, search, claim))) return false;
  search.drawn = await draw(context, queue);
  const place = startOf(queue, search.drawn);
  return writeTicket(context, search, { ...claim, current: { players, place }, limit: place + MAX_STEPS });
}

async function writeTicket(context: Context, search: Search, ticket: Ticket): Promise<boolean> {
  const owner = { rules: search.rules.contract.id, playerId: search.caller.id };
  const written = await replaceTicket(context.table, owner, search.ticket, ticket, context.now());
  search.ticket = written ?? search.ticket;
  search.isFirstLook = false;
  return written !== null;
}

/** A race for a seat is run again at the same place, and costs only the game's read and write. */
function visit(context: Context, search: Search, place: Place, maySit: boolean): Promise<Finding> {
  return retryOnConflict(context, async () => {
    const { id, stored: loaded } = await loadPlace(context, search.rules.contract.id, place);
    if (loaded === 'failed') return 'closed';
    if (!loaded) return maySit ? openMatch(context, search, place, id) : 'closed';
    const stored = await unlessGameFails(context, catchUp(context, loaded, context.now()));
    if (stored === 'failed') return 'closed';
    if (!stored) return null;

    const { game } = stored;
    const isSeated = seatOf(game.match.setup, search.caller.id) !== null;
    if (isPlaying(game, search.caller)) return { game, since: game.match.position.version };
    if (gameStatus(game) !== 'waiting') return isSeated && !search.drawn ? 'spent' : 'closed';
    if (isSeated) return keepWaiting(context, search, stored);
    return maySit ? joinMatch(context, search, place, stored) : 'closed';
  });
}

async function openMatch(context: Context, search: Search, place: Place, id: string): Promise<Finding | null> {
  // The game on an old ticket has been deleted.
  if (!search.ticket || !isInUse(context, search.ticket)) return 'spent';
  if (!(await pointTicketAt(context, search, place, search.isFirstLook))) return 'changed';
  const game = await createGame(context, search.caller, {
    ...planAt(id, place, search.rules, search),
    waitMs: search.waitMs,
  });
  if (game) await noteSeat(context, game, search.drawn);
  return game && { game, since: 0 };
}

async function joinMatch(context: Context, search: Search, place: Place, stored: StoredGame): Promise<Finding | null> {
  const { game } = stored;
  if (hasTooManyEvents(game) || hasBot(game)) return 'closed';
  if (search.ticket && game.lobby.spentTickets.includes(search.ticket.id)) return 'spent';
  if (place.players !== search.players) return moveOn(context, search, stored);
  if (!(await pointTicketAt(context, search, place))) return 'changed';
  const change = await sit(context, search, stored);
  if (change) await noteSeat(context, change.game, search.drawn);
  return change;
}

async function keepWaiting(context: Context, search: Search, stored: StoredGame): Promise<Finding | null> {
  // Each is a write, and a push to the others who wait.
  await spend(context, 'renewals', search.caller.id);
  if (!search.isFirstLook || !(await isPassedOver(context, stored.game))) return sit(context, search, stored);
  // The seat that they leave was paid for.
  waiveCharge(context, 'game');
  return moveOn(context, search, stored);
}

async function sit(context: Context, search: Search, stored: StoredGame): Promise<Change | null> {
  const now = context.now();
  const seated = withSeatKept(await seatCaller(context, stored.game, search, now), search.caller, now + search.waitMs);
  const saved = await saveAndPush(context, stored, followUp(context, seated, now));
  return saved && { game: saved.game, since: stored.game.match.position.version };
}

/** Closes a game that still waits to the caller's ticket, so that a slower request of theirs cannot sit down in it. */
async function moveOn(context: Context, { caller, ticket }: Search, stored: StoredGame): Promise<'spent' | null> {
  const seat = seatOf(stored.game.match.setup, caller.id);
  const game = seat === null ? stored.game : giveUpSeat(stored.game, seat, context.now());
  const spentTickets = [...game.lobby.spentTickets, ticket?.id ?? 0];
  return (await saveAndPush(context, stored, withLobby(game, { spentTickets }))) && 'spent';
}

/** Before the seat is taken, so that a crash loses nothing. `renew` keeps a ticket that is right from growing old. */
async function pointTicketAt(context: Context, search: Search, current: Place, renew = false): Promise<boolean> {
  const { ticket } = search;
  if (!ticket) return false;
  return (ticket.current?.place === current.place && !renew) || writeTicket(context, search, { ...ticket, current });
}

function withSeatKept(game: Game, caller: Caller, until: number): Game {
  const seat = seatOf(game.match.setup, caller.id);
  return seat !== null && gameStatus(game) === 'waiting' ? keepSeat(game, seat, until) : game;
}

interface Loaded {
  readonly id: string;
  /** Null if nobody has made the game yet, or it has been deleted. */
  readonly stored: StoredGame | null | 'failed';
}

/** One damaged game must not block the queue for everyone. */
async function loadPlace(context: Context, rules: string, { players, place }: Place): Promise<Loaded> {
  const id = await deriveGameId(context, 'quick', rules, place, ...(players === PAIR ? [] : [players]));
  return { id, stored: await unlessGameFails(context, loadGame(context, id)) };
}

/**
 * For a player who has just taken a seat in a quick match by its id. The match goes on their ticket after those
 * that they are still in, and the seat is kept as if they had asked.
 */
export async function admitById(context: Context, game: Game, caller: Caller, now: number): Promise<Game> {
  const { rules, players } = queueOf(game);
  const current = { players, place: game.lobby.queuePlace as number };
  const isStillIn = async (place: Place): Promise<boolean> => {
    const { id, stored } = await loadPlace(context, rules, place);
    if (!stored || stored === 'failed' || id === game.id) return false;
    const { game: other } = stored;
    return gameStatus(other) === 'waiting' ? seatOf(other.match.setup, caller.id) !== null : isPlaying(other, caller);
  };
  await retryOnConflict(context, async () => {
    const before = await readTicket(context.table, rules, caller.id);
    const places = [...(before?.earlier ?? []), ...(before?.current ? [before.current] : [])];
    const kept = await Promise.all(places.map(isStillIn));
    const earlier = places.filter((_, index) => kept[index]).slice(0, MAX_EARLIER);
    const ticket = { id: newRevision(), current, limit: current.place, earlier };
    return replaceTicket(context.table, { rules, playerId: caller.id }, before, ticket, now);
  });
  return withSeatKept(game, caller, now + MAX_WAIT_SECONDS * 1000);
}
