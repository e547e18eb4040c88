import { replay } from '../engine/advance.ts';
import { gameStatus, type Game } from '../engine/game.ts';
import { isWide } from '../engine/match.ts';
import type { Position, Step } from '../engine/position.ts';
import type { FindRules } from '../engine/rules.ts';
import { decodeGame, encodeGame, packLog, unpackLog, type PackedLog } from './codec.ts';
import { replaying, makeEnvelope, UnreadableGame, openEnvelope } from './envelope.ts';
import { gameIdOf, keys, lists, rankOf, shardOf } from './keys.ts';
import { waitingFieldsOf, withWaitingFields } from './queue.ts';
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
  /** When the sweep next looks at the game. */
  readonly lookAt: number;
  /** Until then somebody may be watching, and a change is worth a query for who. */
  readonly watchedUntil?: number;
}

/** A stored game is replayed as it is read, under the rules that it names. */
export async function loadGame(table: Table, id: string, findRules: FindRules): Promise<StoredGame | null> {
  const item = await getItem(table, keys.game(id));
  return item ? storedGameOf(item, findRules) : null;
}

export function storedGameOf(item: Item, findRules: FindRules): StoredGame {
  const id = gameIdOf(item);
  const decoded = withWaitingFields(decodeGame(id, item, findRules), item);
  const { revision, lookAt, watchedUntil, clockRestartedAt } = item;
  const game = typeof clockRestartedAt === 'number' ? { ...decoded, clockRestartedAt } : decoded;
  if (typeof revision !== 'number' || typeof lookAt !== 'number') throw new UnreadableGame(id, 'a field is missing');
  return { game, revision, lookAt, watchedUntil: typeof watchedUntil === 'number' ? watchedUntil : undefined };
}

/** Null if a game with that id is there. */
export function insertGame(table: Table, game: Game, lookAt: number): Promise<StoredGame | null> {
  assertStorable(game, 0);
  const revision = newRevision();
  return write(table, { game, lookAt, revision }, ifRevision(null, revision));
}

/** Null if the item has changed since `before` was read. */
export async function replaceGame(
  table: Table,
  before: StoredGame,
  { game: changed, lookAt = before.lookAt }: { game: Game; lookAt?: number },
): Promise<StoredGame | null> {
  const committed = before.game.position.version;
  assertStorable(changed, committed);
  const game = await writePages(table, changed, committed);
  const revision = newRevision();
  return write(table, { ...before, game, lookAt, revision }, ifRevision(before.revision, revision));
}

/** Call it having found no watcher since `stored` was read. One who came later moved the mark, and so it stays. */
export async function markUnwatched(table: Table, { game, lookAt, revision, watchedUntil }: StoredGame): Promise<void> {
  const unchanged = {
    ConditionExpression: 'revision = :revision AND watchedUntil = :until',
    ExpressionAttributeValues: { ':revision': revision, ':until': watchedUntil },
  };
  await write(table, { game, lookAt, revision: newRevision() }, unchanged);
}

async function write(table: Table, stored: StoredGame, condition: Condition): Promise<StoredGame | null> {
  const { game, revision, lookAt, watchedUntil } = stored;
  const { id } = game.setup;
  const item = { ...keys.game(id), revision, shard: shardOf(id), lookAt, watchedUntil, ...encodeGame(game) };
  const beside = { ...restartOf(game), ...waitingFieldsOf(game), ...lobbyEntry(game) };
  return (await putItem(table, { ...item, ...beside }, condition)) ? stored : null;
}

/** Beside the data, which an earlier release could not otherwise read, and only for the turn that it belongs to. */
function restartOf({ clockRestartedAt = 0, position }: Game): Item {
  return clockRestartedAt > position.turnSince ? { clockRestartedAt } : {};
}

function lobbyEntry(game: Game): Item {
  const status = gameStatus(game);
  // A rematch whose seats are all reserved has nothing to join and nothing yet to watch.
  const isWorthAVisit = status === 'active' || (status === 'waiting' && game.setup.seats.includes(null));
  if (game.settings.visibility !== 'public' || !isWorthAVisit) return {};
  return { list: lists.lobby(game.setup.rules.contract.id, status), rank: rankOf(game.createdAt, game.setup.id) };
}

export interface History {
  /** The position before the first step. */
  readonly from: Position;
  readonly steps: readonly Step[];
}

/**
 * Moves the oldest entries of a game to pages, keeping a page's worth in the game. Only entries up to `committed` go,
 * so a page is right whether or not the write that follows succeeds, and writing it twice is harmless.
 */
async function writePages(table: Table, game: Game, committed: number): Promise<Game> {
  const { setup, checkpoint, steps } = game;
  const last = steps[PAGE - 1]?.position;
  if (!last || steps.length < 2 * PAGE || last.version > committed) return game;
  const envelope = makeEnvelope(
    packLog(setup.rules, checkpoint, steps.slice(0, PAGE)),
    isWide({ setup, position: last }),
  );
  await putItem(table, { ...keys.page(setup.id, checkpoint.version / PAGE), ...envelope });
  return writePages(table, { ...game, checkpoint: last, steps: steps.slice(PAGE) }, committed);
}

/** At most `count` steps after version `since`. Recent ones cost no read. */
export async function readHistory(table: Table, game: Game, since: number, count = Infinity): Promise<History> {
  const paged = since < game.checkpoint.version ? await readPages(table, game, since, count) : null;
  const start = paged?.from ?? game.checkpoint;
  const steps = paged ? [...paged.steps, ...game.steps] : game.steps;
  const skipped = since - start.version;
  return { from: steps[skipped - 1]?.position ?? start, steps: steps.slice(skipped, skipped + count) };
}

async function readPages(table: Table, { setup, checkpoint }: Game, since: number, count: number): Promise<History> {
  const first = Math.floor(since / PAGE);
  const last = Math.ceil(Math.min(since + count, checkpoint.version) / PAGE) - 1;
  const items = await queryRange(table, keys.page(setup.id, first), keys.page(setup.id, last));
  const pages = items.map((item) => openEnvelope(setup.id, item, (log: PackedLog) => unpackLog(setup.rules, log)));
  const from = pages[0]?.from;
  if (!from || pages.length !== last - first + 1) throw new UnreadableGame(setup.id, 'one of its pages is missing');
  const entries = pages.flatMap((page) => page.entries);
  return { from, steps: replaying(setup.id, () => replay(setup, from, entries)) };
}
