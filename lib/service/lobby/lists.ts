import { peopleAwaited } from '../../engine/decisions.ts';
import { STATUSES, type Status } from '../../engine/position.ts';
import type { Rules } from '../../engine/rules.ts';
import { isOpenTable, seatOf } from '../../engine/setup.ts';
import { turnClocksOf } from '../../game/clock.ts';
import { gameStatus, type Game } from '../../game/game.ts';
import { hasRoom } from '../../game/lobby.ts';
import type { StoredGame } from '../../store/games.ts';
import { hasHeldSeat } from '../../store/holders.ts';
import { lists } from '../../store/keys.ts';
import { loadListed, readActiveListings, readListings } from '../../store/listings.ts';
import { activeGamesList } from '../../store/migration.ts';
import { MAX_BATCH_GET } from '../../store/table.ts';
import { PAGE_SIZE, type GameList } from '../answers.ts';
import type { Caller, Context } from '../context.ts';
import { pageOf, readCursor, writeCursor } from '../cursors.ts';
import { isGone } from '../outbox/jobs.ts';
import { catchUp, currentGame, unlessGameFails } from '../play/change.ts';
import { presentSummary } from '../play/present.ts';
import { hasAccount } from '../players/profiles.ts';

/** Bounds the reads of one page. A page that runs out of rounds is short, or even empty, and has a cursor. */
const ROUNDS = 4;
/** Only a page that these leave short reads more than it could show. */
const SMALL_ROUNDS = 2;
/** Bounds its writes, for when the sweep is behind and many of the games that it meets are overdue. */
const MAX_TIMEOUTS = 20;
/** Bounds the reads of `listMyTurns`. Beyond it, a player's oldest unfinished games are not looked at. */
const MAX_UNFINISHED = 2000;

interface PageRequest {
  readonly caller: Caller | null;
  readonly status?: readonly Status[];
  readonly limit?: number;
  readonly cursor?: string;
}

interface Source {
  readonly owner: string;
  readonly lists: string[];
  shows(game: Game): boolean | Promise<boolean>;
}

export async function listMyGames(context: Context, request: PageRequest & { caller: Caller }): Promise<GameList> {
  const { caller, status = STATUSES } = request;
  if (!(await hasAccount(context, caller))) return { games: [], cursor: null };
  return readPage(context, request, {
    owner: caller.id,
    lists: [status.includes('finished') ? lists.player(caller.id) : await activeGamesList(context.table, caller.id)],
    // A closed open table has nobody in its seats, so it is listed for all who ever sat there.
    shows: async (game) =>
      status.includes(gameStatus(game)) &&
      (seatOf(game.match.setup, caller.id) !== null ||
        (gameStatus(game) === 'finished' && (await hasHeldSeat(context.table, game, caller.id)))),
  });
}

export function listPublicGames(
  context: Context,
  request: PageRequest & { rules?: string; open?: boolean },
): Promise<GameList> {
  const { status = ['waiting', 'active'], open } = request;
  const rules = request.rules ? [request.rules] : context.games.ids;
  const listsOf = (id: string): string[] => {
    // An open table that has room is active, and listed with the games that wait.
    const waiting = status.includes('waiting') || isOpenTable(context.games.findRules(id) as Rules);
    const active = status.includes('active') && !open;
    return [...(waiting ? [lists.lobby(id, 'waiting')] : []), ...(active ? [lists.lobby(id, 'active')] : [])];
  };
  return readPage(context, request, {
    owner: 'lobby',
    lists: rules.flatMap(listsOf),
    // The index lags behind the games, so each game has the last word.
    shows: (game) =>
      game.settings.visibility === 'public' &&
      status.includes(gameStatus(game)) &&
      (open === undefined || open === hasRoom(game)),
  });
}

async function readPage(context: Context, request: PageRequest, source: Source): Promise<GameList> {
  const { caller, limit = PAGE_SIZE, cursor } = request;
  const found: Game[] = [];
  let below = await readCursor(context, source.owner, cursor);
  const page = async (next?: string): Promise<GameList> => ({
    games: found.map((game) => presentSummary(game, caller?.id, context.now())),
    cursor: await writeCursor(context, source.owner, next),
  });

  let timeouts = 0;
  for (let round = 0; round < ROUNDS; round++) {
    // One more than the page holds shows whether this is the last page.
    const count = round < SMALL_ROUNDS ? Math.min(limit + 1, MAX_BATCH_GET) : MAX_BATCH_GET;
    const listings = await readListings(context.table, source.lists, count, below);
    const games = await loadListed(context, listings);
    for (const { gameId, rank } of listings) {
      if (timeouts === MAX_TIMEOUTS) return page(below);
      const stored = games.get(gameId);
      const game = await upToDate(context, stored);
      if (game && game !== stored?.game) timeouts++;
      if (game && (await source.shows(game))) {
        if (found.length === limit) return page(below);
        found.push(game);
      }
      below = rank;
    }
    if (listings.length < count) return page();
  }
  return page(below);
}

/** All that await the caller, unless `limit` is given. They are found among active games, so a move writes no list. */
export async function listMyTurns(context: Context, request: PageRequest & { caller: Caller }): Promise<GameList> {
  const { caller, limit = Infinity, cursor, status = ['active'] } = request;
  const page = await pageOf(context, `${caller.id} turn`, { limit, cursor }, async (_, after = '') => {
    const mayHaveAny = (await hasAccount(context, caller)) && status.includes('active');
    const games = mayHaveAny ? await unfinishedGames(context, caller.id) : [];
    const awaiting = games.flatMap((game) => {
      const rank = urgencyOf(game, caller.id);
      return rank !== null && rank > after ? { game, rank } : [];
    });
    return awaiting.sort((a, b) => (a.rank < b.rank ? -1 : 1));
  });
  return { games: page.rows.map(({ game }) => presentSummary(game, caller.id, context.now())), cursor: page.cursor };
}

/** Text that sorts by deadline, and games with no clock after those, by how long they have waited. Null if not awaited. */
function urgencyOf(game: Game, playerId: string): string | null {
  const seat = seatOf(game.match.setup, playerId);
  const decision = peopleAwaited(game.match).find((each) => each.seat === seat);
  if (!decision) return null;
  const clock = turnClocksOf(game).find((each) => each.seat === seat);
  return `${clock ? 0 : 1} ${String(clock?.deadline ?? decision.since).padStart(15, '0')} ${game.id}`;
}

async function unfinishedGames(context: Context, playerId: string): Promise<Game[]> {
  const listings = await readActiveListings(context.table, playerId, MAX_UNFINISHED);
  const games: Game[] = [];
  let timeouts = 0;
  for (const stored of (await loadListed(context, listings)).values()) {
    // Past the limit a game is shown as it is stored, and its timeout is left to the sweep.
    const game = timeouts < MAX_TIMEOUTS ? await upToDate(context, stored) : stored.game;
    if (game && game !== stored.game) timeouts++;
    if (game) games.push(game);
  }
  return games;
}

/** With whatever was due stored first. Null for a game that is missing, has expired or fails. */
async function upToDate(context: Context, stored: StoredGame | undefined): Promise<Game | null> {
  const now = context.now();
  if (!stored || isGone(context, stored.game)) return null;
  const caughtUp = await unlessGameFails(context, catchUp(context, stored, now));
  if (caughtUp === 'failed') return null;
  return caughtUp?.game ?? currentGame(context, stored.game);
}
