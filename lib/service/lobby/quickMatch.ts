// Quick match.
//
// 1. Read the player's ticket, which names the one game in which this queue may seat them. If they are in it, return
//    it. Every write of a ticket is conditional, so two requests of one player get one seat.
// 2. Claim the ticket, and draw a number from the counter of this queue, table size and band of ratings.
// 3. The number divided by the table size names a game, so only that game's few players race for it.
// 4. Whoever would open that game gives the number back if nobody has drawn since, and first tries the lobby's tables.
//    Open tables always begin with the lobby.
// 5. Point the ticket at the game, and then create it or sit down. If it is full, or holds somebody who is blocked
//    either way, try the next.
// 6. A waiting player who asks again moves to a fuller or older table within reach.
import { advance } from '../../engine/advance.ts';
import { isOpenTable, seatOf } from '../../engine/setup.ts';
import { gameStatus, type Game } from '../../game/game.ts';
import { firstOpenSeat, giveUpSeat, hasBot, hasRoom, withLobby, type GamePlan } from '../../game/lobby.ts';
import { CALL_MS } from '../../store/connection.ts';
import { loadGame, type StoredGame } from '../../store/games.ts';
import { hasHeldSeat } from '../../store/holders.ts';
import { drawNumber, giveBack, replaceTicket, skipTo, type StoredTicket, type Ticket } from '../../store/queue.ts';
import { newRevision } from '../../store/table.ts';
import type { GameAnswer } from '../answers.ts';
import { reclaimSeat } from '../backend/claims.ts';
import type { Context } from '../context.ts';
import { deriveGameId, newSeed } from '../ids.ts';
import {
  answerWith,
  catchUp,
  followUp,
  retryOnConflict,
  saveAndPush,
  unlessGameFails,
  type Change,
} from '../play/change.ts';
import { playerIdsOf } from '../play/people.ts';
import { requireFewLapses } from '../players/absences.ts';
import { hasBlockWith } from '../players/blocks.ts';
import { admitPlayer } from '../players/profiles.ts';
import { hasTooManyEvents, spend, spendNewGame, waiveCharge } from '../players/quotas.ts';
import { NEWCOMER, shownRating } from '../ratings/model.ts';
import { Refusal } from '../refusals.ts';
import { createGame, currentRules } from './newGame.ts';
import {
  findQueue,
  isFreeToMove,
  isWithinReach,
  listTables,
  shouldMove,
  tableSize,
  termsOf,
  type Terms,
  type Wish,
} from './queue.ts';
import { checkedSeatOptions, personOf, seatCaller, type SeatRequest } from './seating.ts';
import { findTicket, isIn, withSeatKept } from './tickets.ts';

/** Ratings this near share a counter. */
const BAND = 100;
/** A draw that is unfinished after this time has failed. */
const DRAW_MS = 2 * CALL_MS;
/** No request lasts this long, so none is still acting on a ticket that is older. */
const TICKET_IN_USE_MS = 30_000;
const MAX_TRIED = 5;

interface QuickMatchRequest extends SeatRequest {
  readonly rules: string;
  readonly queue?: string;
  readonly players?: number;
  readonly waitSeconds: number;
}

/** One request, with what it has learnt so far. */
interface Search {
  readonly context: Context;
  readonly request: QuickMatchRequest;
  readonly terms: Terms;
  wish: Wish;
  /** As this request last read or wrote it. */
  ticket: StoredTicket | null;
  /** The game at which this request has pointed the ticket. */
  pointedAt?: string;
  /** When it first met another request's draw, on the clock of `performance.now()`. */
  waitingSince?: number;
}

/** A table to try. If it has `players` and is not there, the caller opens it with that many seats. */
type Candidate = { readonly id: string; readonly players?: number };

/** `closed`: that table has no seat for the caller. `changed`: another request wrote their ticket, so start again. */
type Finding = Change | 'closed' | 'changed';

export async function quickMatch(context: Context, request: QuickMatchRequest): Promise<GameAnswer> {
  const { caller, queue: name } = request;
  const rules = currentRules(context, request.rules);
  const queue = findQueue(context, rules, name);
  const players = tableSize(rules, queue, request.players);
  // Before a number is drawn, which a caller who is refused would leave unused.
  checkedSeatOptions(request.seatOptionsUnder?.(rules.contract));
  // The caller does not choose the game, so must not be refused for having been sent to the same one often.
  waiveCharge(context, 'join');
  const isAnySize = (request.players ?? queue.players) === undefined;
  const wish = { rules, playerId: caller.id, name, players, isAnySize, since: context.now() };
  const search: Search = { context, request, terms: termsOf(rules, queue), wish, ticket: null };
  const change = await retryOnConflict(context, async () => {
    const found = await findSeat(search);
    return typeof found === 'string' ? null : found;
  });
  return answerWith(context, caller, change);
}

async function findSeat(search: Search): Promise<Finding> {
  const { context, request, terms } = search;
  const { ticket, skill = NEWCOMER } = await findTicket(context, { ...request, playerId: request.caller.id });
  Object.assign(search, { ticket, pointedAt: undefined });
  if (terms.rated) search.wish = { ...search.wish, rating: shownRating(skill) };

  // Step 1: a game that the caller is in, or in which another request of theirs is seating them.
  for (const id of ticket?.games ?? []) {
    const stored = await load(context, id);
    if (!stored || stored === 'failed' || !isIn(stored.game, request.caller.id)) continue;
    return gameStatus(stored.game) === 'waiting' ? waitOrMove(search, stored) : unchanged(stored.game);
  }
  const age = context.now() - (ticket?.writtenAt ?? 0);
  const id = ticket?.games.at(-1);
  const found = id && age < TICKET_IN_USE_MS ? await visit(search, { id, players: ticket?.players }) : 'closed';
  if (found !== 'closed') return found;
  // The request's own wait counts too, since the ticket may have been stamped by a clock that is ahead.
  const waited = (): number => performance.now() - (search.waitingSince ??= performance.now());
  return !id && age < DRAW_MS && waited() < DRAW_MS ? 'changed' : seek(search);
}

/** Steps 2 to 4. The ticket is claimed first, so that two requests of one player draw one number. */
async function seek(search: Search, listed?: Game[]): Promise<Finding> {
  const { context, request } = search;
  await admitPlayer(context, request.caller);
  if (!isOpenTable(search.wish.rules)) {
    if (!listed) await requireFewLapses(context, request.caller);
    await spendNewGame(context, request.caller);
  }
  if (!(await writeTicket(search, { id: newRevision(), games: [] }))) return 'changed';
  for await (const candidate of candidates(search, listed)) {
    const found = await visit(search, candidate);
    if (found !== 'closed') return found;
  }
  return 'closed';
}

/** It has no end, since there is always another number. */
async function* candidates({ context, wish }: Search, listed?: Game[]): AsyncGenerator<Candidate> {
  const { table } = context;
  const { rules, name = '', players, rating = 0 } = wish;
  const counter = [rules.contract.id, name, players, Math.round(rating / BAND)].join('#');
  let lobby = listed ?? (isOpenTable(rules) ? await listTables(context, wish) : undefined);
  for (;;) {
    for (const { id } of lobby?.splice(0).slice(0, MAX_TRIED) ?? []) yield { id };
    const number = await drawNumber(table, counter);
    // In a crowd somebody else has drawn by now, and the whole crowd must not rush at the lobby's few tables.
    if (!lobby && number % players === 0 && (await giveBack(table, counter, number))) {
      lobby = await listTables(context, wish);
      continue;
    }
    const place = Math.floor(number / players);
    yield { id: await deriveGameId(context, 'queue', counter, place), players };
    await skipTo(table, counter, (place + 1) * players);
  }
}

/** Step 5. A race for a seat is run again at the same table, and draws no new number. */
function visit(search: Search, candidate: Candidate): Promise<Finding> {
  const { context, request, wish } = search;
  return retryOnConflict(context, async (): Promise<Finding | null> => {
    const stored = await load(context, candidate.id);
    if (stored === 'failed') return 'closed';
    if (!stored) {
      if (!candidate.players) return 'closed';
      if (!(await pointTicketAt(search, candidate))) return 'changed';
      try {
        const game = await createGame(context, request.caller, planOf(search, candidate.id, candidate.players));
        return game && { game, since: 0 };
      } catch (error) {
        // A refused request may have left its size on the ticket. Go on to the size that is asked for now.
        if (candidate.players !== wish.players && isNotAllowed(error)) return 'closed';
        throw error;
      }
    }
    const { game } = stored;
    if (isIn(game, wish.playerId)) {
      const isOnTicket = search.ticket?.games.includes(game.id) || (await pointTicketAt(search, candidate));
      return isOnTicket ? unchanged(game) : 'changed';
    }
    if (!hasRoom(game) || (await isSpentIn(search, game))) return 'closed';
    if (!(await suits(search, game, candidate))) {
      const isOnTicket = gameStatus(game) === 'waiting' && search.ticket?.games.at(-1) === game.id;
      return isOnTicket ? (await leave(search, stored)) && 'closed' : 'closed';
    }
    if (!(await pointTicketAt(search, candidate))) return 'changed';
    return sit(search, stored).catch((error: unknown) => {
      // `beforeSeat` may refuse one open table of the lobby and allow the next. The queue's own tables are all alike.
      if (!candidate.players && isOpenTable(wish.rules) && isNotAllowed(error)) return 'closed';
      throw error;
    });
  });
}

function isNotAllowed(error: unknown): boolean {
  return error instanceof Refusal && error.code === 'not-allowed';
}

/** Step 6. */
async function waitOrMove(search: Search, stored: StoredGame): Promise<Finding> {
  const { context, request, ticket } = search;
  const { game } = stored;
  const { players, since } = game.lobby.queued ?? search.wish;
  // Each is a write, and a push to the others who wait.
  await spend(context, 'renewals', request.caller.id);
  search.wish = { ...search.wish, players, since: Math.min(since, search.wish.since) };

  const mayMove = ticket?.games.length === 1 && isFreeToMove(game, request.caller.id, context.now());
  const better: Game[] = [];
  for (const other of mayMove ? await listTables(context, search.wish) : []) {
    const isBetter = other.id !== game.id && (hasTooManyEvents(game) || shouldMove(game, other, context.now()));
    if (isBetter && (await suits(search, other, other))) better.push(other);
  }
  if (better.length === 0 && !(mayMove && hasTooManyEvents(game))) return (await sit(search, stored)) ?? 'changed';
  // The seat that they leave was paid for.
  waiveCharge(context, 'game');
  return (await leave(search, stored)) ? seek(search, better) : 'changed';
}

/** With whatever was due stored first. One damaged game must not block the queue for everyone. */
function load(context: Context, id: string): Promise<StoredGame | false | 'failed'> {
  return retryOnConflict(context, async () => {
    const stored = await unlessGameFails(context, loadGame(context, id));
    if (!stored || stored === 'failed') return stored ?? false;
    return unlessGameFails(context, catchUp(context, stored, context.now()));
  });
}

function unchanged(game: Game): Change {
  return { game, since: game.match.position.version };
}

/** Whether the ticket still names a game that the caller has since left. */
async function isSpentIn({ context, ticket, wish, pointedAt }: Search, game: Game): Promise<boolean> {
  if (ticket?.games.at(-1) !== game.id) return false;
  return game.lobby.spentTickets.includes(ticket.id) || (!pointedAt && hasHeldSeat(context.table, game, wish.playerId));
}

async function suits({ context, request, wish }: Search, game: Game, { players }: Candidate): Promise<boolean> {
  const { setup, position } = game.match;
  const { queued, barred } = game.lobby;
  const now = context.now();
  if (seatOf(setup, wish.playerId) !== null || barred.includes(wish.playerId)) return false;
  if (position.holders) {
    // Asked ahead of `beforeSeat`, so that no stake is tied up at a table that is only passed over.
    const occupant = personOf(request.caller, '', request.seatOptionsUnder?.(setup.rules.contract));
    if (!players && !advance(setup, position, { type: 'join', seat: firstOpenSeat(game), at: now, occupant }).ok)
      return false;
  } else if (!queued || !isWithinReach(wish, queued, now) || hasBot(game) || hasTooManyEvents(game)) return false;
  return !(await hasBlockWith(context, wish.playerId, playerIdsOf(game)));
}

/** Takes a seat, or renews one. Null if another write came first. */
async function sit({ context, request }: Search, stored: StoredGame): Promise<Change | null> {
  const now = context.now();
  const seated = await seatCaller(context, stored.game, request, now);
  const kept = withSeatKept(seated, request.caller.id, now + request.waitSeconds * 1000);
  const saved = await saveAndPush(context, stored, followUp(context, kept, now));
  return saved && { ...unchanged(stored.game), game: saved.game };
}

/** Closes a game that still waits to the caller's ticket, so that a slower request of theirs cannot sit down in it. */
async function leave({ context, wish, ticket }: Search, stored: StoredGame): Promise<StoredGame | null> {
  const seat = seatOf(stored.game.match.setup, wish.playerId);
  const game =
    seat === null ? stored.game : giveUpSeat(await reclaimSeat(context, stored, wish.playerId), seat, context.now());
  return saveAndPush(context, stored, withLobby(game, { spentTickets: [...game.lobby.spentTickets, ticket?.id ?? 0] }));
}

/** Before the seat is taken, so that a crash loses nothing. False if another request has written the ticket. */
async function pointTicketAt(search: Search, { id, players }: Candidate): Promise<boolean> {
  if (search.pointedAt === id) return true;
  const { ticket } = search;
  search.pointedAt = id;
  return writeTicket(search, { id: ticket?.games.at(-1) === id ? ticket.id : newRevision(), games: [id], players });
}

async function writeTicket(search: Search, ticket: Ticket): Promise<boolean> {
  const { context, request, wish } = search;
  search.ticket = await replaceTicket(
    context.table,
    { ...request, playerId: wish.playerId },
    search.ticket,
    ticket,
    context.now(),
  );
  return search.ticket !== null;
}

function planOf({ request, terms, wish }: Search, id: string, players: number): GamePlan {
  const { options, rated, ...times } = terms;
  const { rules, name, rating, since } = wish;
  const creator = personOf(request.caller, request.nonce, request.seatOptionsUnder?.(rules.contract));
  const setup = { id, rules, options, seed: newSeed(), seats: [creator, ...Array<null>(players - 1).fill(null)] };
  const settings = { ...times, visibility: 'public', hints: false } as const;
  const waitMs = isOpenTable(rules) ? undefined : request.waitSeconds * 1000;
  return { setup, settings, rated, waitMs, queued: { name, players, rating, since } };
}
