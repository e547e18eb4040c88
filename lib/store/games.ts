import { gameStatus, type Game } from '../engine/game.ts';
import { UnreadableGame } from './errors.ts';
import { decodeGame, encodeGame } from './gameCodec.ts';
import { gameIdOf, keys, lists, rankOf, shardOf } from './keys.ts';
import { shedPages } from './pages.ts';
import { getItem, IF_ABSENT, ifRevision, putItem, type Condition, type Item, type Table } from './table.ts';

export interface StoredGame {
  readonly game: Game;
  /** Rises with every write, even one that adds no event. */
  readonly revision: number;
  /** When the sweep next looks at the game. */
  readonly lookAt: number;
  /** Until then somebody may be watching, and a change is worth a query for who. */
  readonly watchedUntil?: number;
}

export async function loadGame(table: Table, id: string): Promise<StoredGame | null> {
  const item = await getItem(table, keys.game(id));
  return item ? storedGameOf(table, item) : null;
}

export function storedGameOf(table: Table, item: Item): StoredGame {
  const id = gameIdOf(item);
  const game = decodeGame(id, item, table.findRules);
  const { revision, lookAt, watchedUntil } = item;
  if (typeof revision !== 'number' || typeof lookAt !== 'number') throw new UnreadableGame(id, 'a field is missing');
  return { game, revision, lookAt, watchedUntil: typeof watchedUntil === 'number' ? watchedUntil : undefined };
}

/** Null if a game with that id is there. */
export function insertGame(table: Table, game: Game, lookAt: number): Promise<StoredGame | null> {
  return write(table, { game, lookAt, revision: 1 }, IF_ABSENT);
}

/** Null if the item has changed since `before` was read. */
export async function replaceGame(
  table: Table,
  before: StoredGame,
  changes: Partial<Omit<StoredGame, 'revision'>>,
): Promise<StoredGame | null> {
  const game = await shedPages(table, changes.game ?? before.game, before.game.position.version);
  return write(table, { ...before, ...changes, game, revision: before.revision + 1 }, ifRevision(before.revision));
}

async function write(table: Table, stored: StoredGame, condition: Condition): Promise<StoredGame | null> {
  const { game, revision, lookAt, watchedUntil } = stored;
  const { id } = game.setup;
  const item = { ...keys.game(id), revision, shard: shardOf(id), lookAt, watchedUntil, data: encodeGame(game) };
  return (await putItem(table, { ...item, ...lobbyEntry(game) }, condition)) ? stored : null;
}

function lobbyEntry(game: Game): Item {
  const status = gameStatus(game);
  if (game.settings.visibility !== 'public' || status === 'finished') return {};
  return { list: lists.lobby(game.setup.rules.contract.id, status), rank: rankOf(game.createdAt, game.setup.id) };
}
