import type { Catalogue } from '../engine/catalogue.ts';
import type { CompleteRules, FindRules } from '../engine/rules.ts';
import { gameStatus, type Game, type History } from '../game/game.ts';
import { hasBot, hasRoom } from '../game/lobby.ts';
import { decodeGame, encodeGame } from './codec.ts';
import { makeEnvelope, openEnvelope, UnreadableGame } from './envelope.ts';
import { noteHolders } from './holders.ts';
import { gameIdOf, keys, lists, lobbyRankOf } from './keys.ts';
import { replayLog, sealLog, type PackedLog } from './log.ts';
import { chooseShard, DEFAULT_SHARDS, shardFor } from './shards.ts';
import { assertStorable } from './storable.ts';
import {
  getItem,
  ifRevision,
  newRevision,
  putItem,
  queryRange,
  type Condition,
  type Item,
  type Table,
} from './table.ts';

/** Entries on a page. It is part of the stored format. */
const PAGE = 16;

export interface StoredGame {
  readonly game: Game;
  /** Changes with every write, even one that adds no event. */
  readonly revision: number;
  /** When the sweep next checks the game. */
  readonly nextCheckAt: number;
  /** Chosen when the game is made. A write changes only which kind of work it is for. */
  readonly shard: number;
  /** Until then somebody may be watching, and a change is worth a query for who. */
  readonly watchedUntil?: number;
}

/** The table that holds games, and the rules that they are replayed under. A request's context is one. */
export type GameSource = { readonly table: Table; readonly games: Pick<Catalogue, 'findRules'> };

export async function loadGame({ table, games }: GameSource, id: string): Promise<StoredGame | null> {
  const item = await getItem(table, keys.game(id));
  return item ? storedGameOf(item, games.findRules) : null;
}

export function storedGameOf(item: Item, findRules: FindRules<CompleteRules>): StoredGame {
  const id = gameIdOf(item);
  const game = decodeGame(id, item, findRules);
  const { revision, lookAt: nextCheckAt, shard } = item;
  if (typeof revision !== 'number' || typeof nextCheckAt !== 'number' || typeof shard !== 'number') {
    throw new UnreadableGame(id, 'a field is missing');
  }
  const watchedUntil = typeof item.watchedUntil === 'number' ? item.watchedUntil : undefined;
  return { game, revision, nextCheckAt, shard, watchedUntil };
}

/** Null if a game with that id is there. */
export async function insertGame(
  table: Table,
  game: Game,
  nextCheckAt: number,
  shardCount = DEFAULT_SHARDS,
): Promise<StoredGame | null> {
  assertStorable(game, 0);
  const revision = newRevision();
  const shard = await chooseShard(table, shardCount);
  return write(table, { game, nextCheckAt, shard, revision }, ifRevision(null, revision));
}

/** Null if the item has changed since `before` was read. */
export async function replaceGame(
  table: Table,
  before: StoredGame,
  { game: changed, nextCheckAt = before.nextCheckAt }: { game: Game; nextCheckAt?: number },
): Promise<StoredGame | null> {
  const committed = before.game.match.position.version;
  assertStorable(changed, committed);
  const game = await writePages(table, changed, committed);
  const revision = newRevision();
  const { shard, watchedUntil } = before;
  return write(table, { game, revision, nextCheckAt, shard, watchedUntil }, ifRevision(before.revision, revision));
}

/** For a game that has no watcher left. It does nothing if a new watcher has come since `stored` was read. */
export async function clearWatchedUntil(table: Table, { watchedUntil, ...stored }: StoredGame): Promise<void> {
  const unchanged = {
    ConditionExpression: 'revision = :revision AND watchedUntil = :until',
    ExpressionAttributeValues: { ':revision': stored.revision, ':until': watchedUntil },
  };
  await write(table, { ...stored, revision: newRevision() }, unchanged);
}

async function write(table: Table, stored: StoredGame, condition: Condition): Promise<StoredGame | null> {
  const { game, revision, nextCheckAt, watchedUntil } = stored;
  const { id, outbox } = game;
  const kind = gameStatus(game) !== 'finished' ? 'clock' : outbox.length > 0 ? 'outbox' : 'deletion';
  const own = { revision, shard: shardFor(kind, stored.shard), lookAt: nextCheckAt, watchedUntil };
  const item = Object.assign(own, keys.game(id), encodeGame(game), lobbyEntry(game));
  return (await putItem(table, item, condition)) ? stored : null;
}

function lobbyEntry(game: Game): Item {
  // A queue finds its tables here, even those that `beforeCreate` has made private.
  const queued = gameStatus(game) === 'waiting' && !hasBot(game) ? game.lobby.queued : null;
  if (game.settings.visibility !== 'public' && !queued) return {};
  // A rematch whose seats are all reserved has nothing to join and nothing yet to watch.
  if (!hasRoom(game) && gameStatus(game) !== 'active') return {};
  const status = hasRoom(game) ? 'waiting' : 'active';
  const rank = lobbyRankOf(game.lobby.createdAt, game.id, queued);
  return { list: lists.lobby(game.match.setup.rules.contract.id, status), rank };
}

/**
 * Moves the oldest entries of a game to pages, keeping a page's worth in the game. Only entries up to `committed` go,
 * so a page is right whether or not the write that follows succeeds, and writing it twice is harmless.
 */
async function writePages(table: Table, game: Game, committed: number): Promise<Game> {
  const { from, steps } = game.history;
  const last = steps[PAGE - 1]?.position;
  if (!last || steps.length < 2 * PAGE || last.version > committed) return game;
  const envelope = makeEnvelope(sealLog(game.match.setup, { from, steps: steps.slice(0, PAGE) }));
  await putItem(table, { ...keys.page(game.id, from.version / PAGE), ...envelope });
  await noteHolders(table, game.id, steps.slice(0, PAGE));
  return writePages(table, { ...game, history: { from: last, steps: steps.slice(PAGE) } }, committed);
}

/** At most `count` steps after version `since`. Recent ones cost no read. */
export async function readHistory(table: Table, game: Game, since: number, count = Infinity): Promise<History> {
  const paged = since < game.history.from.version ? await readPages(table, game, since, count) : null;
  const start = paged?.from ?? game.history.from;
  const steps = paged ? [...paged.steps, ...game.history.steps] : game.history.steps;
  const skipped = since - start.version;
  return { from: steps[skipped - 1]?.position ?? start, steps: steps.slice(skipped, skipped + count) };
}

async function readPages(table: Table, game: Game, since: number, count: number): Promise<History> {
  const { setup } = game.match;
  const first = Math.floor(since / PAGE);
  const last = Math.ceil(Math.min(since + count, game.history.from.version) / PAGE) - 1;
  const items = await queryRange(table, keys.page(setup.id, first), keys.page(setup.id, last));
  const pages = items.map((item) => openEnvelope(setup.id, item, (log: PackedLog) => replayLog(setup, log)));
  const from = pages[0]?.from;
  if (!from || pages.length !== last - first + 1) throw new UnreadableGame(setup.id, 'one of its pages is missing');
  return { from, steps: pages.flatMap((page) => page.steps) };
}
