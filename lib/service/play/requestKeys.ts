// A game remembers the Idempotency-Keys of its latest changes, so a request that is sent again finds its own event.
import { createHash } from 'node:crypto';
import type { Entry, LifeEvent } from '../../engine/position.ts';
import type { Game } from '../../game/game.ts';
import { readHistory } from '../../store/games.ts';
import type { Context, GameRequest } from '../context.ts';
import { Refusal } from '../refusals.ts';
import { requireViewer } from './viewers.ts';

/** A key is forgotten when another comes this many events later. More would push a move's write past 1 KB. */
const EVENTS_HELD = 16;

/** The version on which the caller's earlier request with this key acted, if there was one. */
export function keyedVersion(game: Game, request: GameRequest): number | undefined {
  const hash = hashOf(request);
  const known = game.requestKeys.find((key) => key.hash === hash);
  return known && known.version - 1;
}

/** Whether the game knows the request's key. `isOwn` says whether that key's event is one that this request would add. */
export async function isRepeat(
  context: Context,
  game: Game,
  request: GameRequest,
  isOwn: (entry: Entry, game: Game) => boolean,
): Promise<boolean> {
  const keyed = keyedVersion(game, request);
  if (keyed === undefined) return false;
  await requireViewer(context, game, request.caller);
  const [step] = (await readHistory(context.table, game, keyed, 1)).steps;
  if (step && isOwn(step.entry, game)) return true;
  throw keyReused();
}

/** Ties the request's key to the first event that it added to `before`, if it added any. */
export function withKey(before: Game, game: Game, request: GameRequest): Game {
  const [hash, version] = [hashOf(request), before.match.position.version + 1];
  if (hash === undefined || game.match.position.version < version) return game;
  const held = game.requestKeys.filter((key) => key.version > version - EVENTS_HELD);
  return { ...game, requestKeys: [...held, { hash, version }] };
}

export function isEvent(...types: LifeEvent[]): (entry: Entry) => boolean {
  return (entry) => types.some((type) => type === entry.type);
}

export function keyReused(): Refusal {
  return new Refusal('key-reused', 'That Idempotency-Key was used for another request. Send a new key with each.');
}

/** Never zero, which is stored for no key. */
function hashOf({ caller, key }: GameRequest): number | undefined {
  if (key === undefined) return undefined;
  return createHash('sha256').update(`${caller.id} ${key}`).digest().readUInt32BE() || 1;
}
