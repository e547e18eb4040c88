import { readActiveListings } from '../../store/listings.ts';
import { deleteListener, deleteSocketOwner, putListener, readListeners, type Listener } from '../../store/listeners.ts';
import type { Socket } from '../../store/watchers.ts';
import type { Caller, Context } from '../context.ts';
import { hasAccount } from '../players/profiles.ts';
import { spend } from '../players/quotas.ts';
import { Refusal } from '../refusals.ts';
import { attach } from './mine.ts';
import { stopWatching } from './watch.ts';

const MAX_LISTENERS = 10;
/** Of a player's unfinished games, the newest. Each costs a few writes when a socket begins to listen, and when it ends. */
const MAX_GAMES = 100;

interface WatchMeRequest {
  readonly caller: Caller;
  readonly socket: Socket;
  readonly arrival: number;
  readonly list?: boolean;
}

export async function watchMe(context: Context, { caller, socket, arrival, list }: WatchMeRequest): Promise<void> {
  const { id: playerId, tokenExpiresAt } = caller;
  const { socketId } = socket;
  await hasAccount(context, caller);
  await spend(context, 'listens', playerId);
  const mine = list ? 'list' : 'news';
  const listener: Listener = { ...socket, playerId, tokenExpiresAt, arrival, since: context.now(), mine };
  const linked = await putListener(context.table, listener);
  if (!linked) return;
  if (linked.before && linked.before !== playerId) await stopListening(context, linked.before, socketId);

  const others = (await readListeners(context.table, playerId, context.now())).filter(
    (each) => each.socketId !== socketId,
  );
  // The oldest make room, since a socket can go with no word from the gateway.
  for (const oldest of others.slice(0, 1 - MAX_LISTENERS)) {
    await stopListening(context, playerId, oldest.socketId);
    const refusal = new Refusal('too-many-watchers', `You listen on ${MAX_LISTENERS} newer sockets. Poll instead.`);
    await context.push(oldest, { gameId: null, refusal }).catch(context.report);
  }
  await Promise.all((await gamesOf(context, playerId)).map((gameId) => attach(context, gameId, [listener])));
  if (list) await context.push(socket, { listening: true }).catch(context.report);
}

export async function forgetListener(context: Context, socketId: string): Promise<void> {
  const playerId = await deleteSocketOwner(context.table, socketId);
  if (playerId) await stopListening(context, playerId, socketId);
}

/** A row that this misses goes with its game's end, its socket or its time to live. */
async function stopListening(context: Context, playerId: string, socketId: string): Promise<void> {
  await deleteListener(context.table, playerId, socketId);
  const games = await gamesOf(context, playerId);
  const stopping = games.map((gameId) => stopWatching(context, { gameId, socketId, playerId, mine: 'news' }));
  await Promise.all(stopping.map((each) => each.catch(context.report)));
}

async function gamesOf({ table }: Context, playerId: string): Promise<string[]> {
  return (await readActiveListings(table, playerId, MAX_GAMES)).map(({ gameId }) => gameId);
}
