// Quick match at an open table: the fullest public one that will have the caller, or else a new one. The lobby's index
// lags, so new tables have numbered places, where those who ask at the same moment meet.
import { advance } from '../../engine/advance.ts';
import { defaultOptions } from '../../engine/contract.ts';
import type { CompleteRules } from '../../engine/rules.ts';
import { seatOf, usualSize } from '../../engine/setup.ts';
import type { Game } from '../../game/game.ts';
import { firstOpenSeat, hasRoom, isQuickMatch, STUDIO_HASH } from '../../game/lobby.ts';
import { hasClock, settingsOf } from '../../game/settings.ts';
import { loadGame } from '../../store/games.ts';
import { hasHeldSeat } from '../../store/holders.ts';
import { lists } from '../../store/keys.ts';
import { loadListed, readListings } from '../../store/listings.ts';
import { drawNumber, raiseNext, readTicket, replaceTicket, type Place, type StoredTicket } from '../../store/queue.ts';
import { isSameValue } from '../../store/values.ts';
import type { Context } from '../context.ts';
import { deriveGameId } from '../ids.ts';
import { catchUp, followUp, retryOnConflict, saveAndPush, unlessGameFails, type Change } from '../play/change.ts';
import { Refusal } from '../refusals.ts';
import { createGame } from './newGame.ts';
import { isInUse, isPlaying, planAt } from './queue.ts';
import { personOf, seatCaller, type SeatRequest } from './seating.ts';

/** These bound a request's reads: of the newest tables that have room, it tries the fullest few. */
const MAX_COMPARED = 50;
const MAX_TRIED = 5;

interface Search extends SeatRequest {
  readonly rules: CompleteRules;
  readonly players?: number;
  /** The caller's ticket, as this request last read or wrote it. */
  ticket: StoredTicket | null;
}

/** A table to try. If it has a place and is not there, the caller opens it. */
interface Candidate {
  readonly id: string;
  readonly place: Place | null;
}

export function quickTable(
  context: Context,
  rules: CompleteRules,
  asked: SeatRequest & { players?: number },
): Promise<Change> {
  return retryOnConflict(context, async () => {
    const search = { ...asked, rules, ticket: await readTicket(context.table, rules.contract.id, asked.caller.id) };
    for await (const candidate of candidates(context, search)) {
      const found = await retryOnConflict(context, () => visit(context, search, candidate));
      if (found === 'changed') break;
      if (found !== 'closed') return found;
    }
    return null;
  });
}

/** It has no end, since there is always another place. */
async function* candidates(context: Context, search: Search): AsyncGenerator<Candidate> {
  const { table } = context;
  const { rules, ticket } = search;
  if (ticket?.tableId && (await isStillMeant(context, search, ticket, ticket.tableId)))
    yield { id: ticket.tableId, place: ticket.current };
  for (const { id } of await fullestTables(context, search)) yield { id, place: null };

  const queue = { rules: rules.contract.id, players: search.players ?? usualSize(rules) };
  const { players } = queue;
  for (let place = Math.floor((await drawNumber(table, queue)).next / players); ; place++) {
    yield { id: await deriveGameId(context, 'table', queue.rules, place, players), place: { players, place } };
    await raiseNext(table, queue, (place + 1) * players);
  }
}

/** The caller sits there, or another request of theirs may be about to seat them there. */
async function isStillMeant(context: Context, { caller }: Search, ticket: StoredTicket, id: string): Promise<boolean> {
  const stored = await unlessGameFails(context, loadGame(context, id));
  if (stored === 'failed') return false;
  if (stored && isPlaying(stored.game, caller)) return true;
  return isInUse(context, ticket) && !(stored && (await hasHeldSeat(context.table, stored.game, caller.id)));
}

/** One at which the caller sits already comes first, and the older of two that are as full. */
async function fullestTables(context: Context, { rules, players, caller }: Search): Promise<Game[]> {
  const listings = await readListings(context.table, [lists.lobby(rules.contract.id, 'waiting')], MAX_COMPARED);
  const fullness = (game: Game): number =>
    isPlaying(game, caller) ? 1000 : game.match.setup.seats.filter(Boolean).length;
  return [...(await loadListed(context, listings)).values()]
    .map(({ game }) => game)
    .filter(
      (game) => game.match.position.holders?.length === (players ?? game.match.setup.seats.length) && hasRoom(game),
    )
    .filter((game) => !context.backend?.beforeSeat || isPlaying(game, caller) || hasUsualTerms(game))
    .sort((a, b) => fullness(b) - fullness(a) || a.lobby.createdAt - b.lobby.createdAt)
    .slice(0, MAX_TRIED);
}

/** A stake must not be sent unseen to a table whose blinds or clock some player has chosen. */
function hasUsualTerms(game: Game): boolean {
  if (isQuickMatch(game) || game.lobby.requestHash === STUDIO_HASH) return true;
  const { rules, options } = game.match.setup;
  const isUsual = isSameValue(options, defaultOptions(rules.contract));
  return (
    isUsual &&
    hasClock(game.settings) &&
    isSameValue(game.settings, { ...game.settings, ...settingsOf(rules.contract) })
  );
}

/** `changed` if another request of the caller's has written their ticket, and null if it lost a race for the game. */
async function visit(
  context: Context,
  search: Search,
  candidate: Candidate,
): Promise<Change | 'closed' | 'changed' | null> {
  const { id, place } = candidate;
  const { caller } = search;
  const loaded = await unlessGameFails(context, loadGame(context, id));
  if (loaded === null && place) {
    if (!(await pointTicketAt(context, search, candidate))) return 'changed';
    const game = await createGame(context, caller, planAt(id, place, search.rules, search));
    return game && { game, since: 0 };
  }
  if (!loaded || loaded === 'failed') return 'closed';
  const now = context.now();
  const stored = await unlessGameFails(context, catchUp(context, loaded, now));
  if (!stored || stored === 'failed') return stored && 'closed';

  const { game } = stored;
  const since = game.match.position.version;
  if (isPlaying(game, caller)) return { game, since };
  if (!hasRoom(game) || seatOf(game.match.setup, caller.id) !== null || game.lobby.barred.includes(caller.id))
    return 'closed';
  // Somebody's own table may have other stakes, or a door that the studio keeps. A refusal at one of the queue's would be
  // the same at the next.
  if (!place && !admits(game, search, now)) return 'closed';
  const seated = await seatCaller(context, game, search, now).catch((error: unknown) => {
    if (place || !(error instanceof Refusal && error.code === 'not-allowed')) throw error;
  });
  if (!seated) return 'closed';
  if (!(await pointTicketAt(context, search, candidate))) return 'changed';
  const saved = await saveAndPush(context, stored, followUp(context, seated, now));
  return saved && { game: saved.game, since };
}

/** Asked ahead of `beforeSeat`, so that no stake is tied up at a table that is only passed over. */
function admits(game: Game, { caller, seatOptionsUnder }: Search, now: number): boolean {
  const { setup, position } = game.match;
  const occupant = personOf(caller, '', seatOptionsUnder?.(setup.rules.contract));
  return advance(setup, position, { type: 'join', seat: firstOpenSeat(game), at: now, occupant }).ok;
}

/** Before the seat is taken, so that asking again finds it. False if another request has written the ticket. */
async function pointTicketAt(context: Context, search: Search, { id, place }: Candidate): Promise<boolean> {
  const owner = { rules: search.rules.contract.id, playerId: search.caller.id };
  const ticket = { id: 0, current: place, limit: 0, earlier: [], tableId: id };
  search.ticket = await replaceTicket(context.table, owner, search.ticket, ticket, context.now());
  return search.ticket !== null;
}
