import { createHash, randomUUID } from 'node:crypto';
import { timestamp } from '../../engine/event.ts';
import type { Seat } from '../../engine/rules.ts';
import { seatOf } from '../../engine/setup.ts';
import type { Game } from '../../game/game.ts';
import { readBlocked } from '../../store/blocks.ts';
import * as store from '../../store/chat.ts';
import { readWatchers } from '../../store/watchers.ts';
import type { ChatMessage } from '../answers.ts';
import { oncePerRequest, type Caller, type Context, type GameRequest } from '../context.ts';
import { currentGame, retryOnConflict } from '../play/change.ts';
import { isSeated } from '../play/people.ts';
import { presentSummary } from '../play/present.ts';
import { keyReused } from '../play/requestKeys.ts';
import { hasBlocked } from '../players/blocks.ts';
import { hasAccount, requireGoodStanding } from '../players/profiles.ts';
import { spend } from '../players/quotas.ts';
import { Refusal } from '../refusals.ts';
import { seatedWatchers } from './presence.ts';

const MAX_MESSAGES = 1000;

export async function readChat(
  context: Context,
  request: GameRequest & { after?: number },
): Promise<{ messages: ChatMessage[] }> {
  const [game] = await Promise.all([openChat(context, request), hasAccount(context, request.caller)]);
  const { messages } = await store.readMessages(context.table, game.id, Math.min(request.after ?? 0, MAX_MESSAGES));
  const { setup, position } = game.match;
  const since = position.holders?.[seatOf(setup, request.caller.id) as Seat]?.since ?? 0;
  const blocked = messages.length > 0 ? await readBlocked(context.table, request.caller.id) : [];
  const heard = messages.filter(({ version = since, playerId }) => version >= since && !blocked.includes(playerId));
  return { messages: heard.map((message) => presentMessage(game, message)) };
}

/** With a `key`, sending it again gives the same message, and is not counted. */
export async function sendChat(
  context: Context,
  asked: GameRequest & { text: string },
): Promise<{ message: ChatMessage }> {
  const { table } = context;
  const { caller, text, key = randomUUID() } = asked;
  const game = await openChat(context, asked);
  const name = await requireGoodStanding(context, caller, 'speak');
  const gameId = game.id;
  const { holders, version } = game.match.position;
  const request = hashOf(`${caller.id} ${key}`);
  const filter = (): Promise<string> =>
    oncePerRequest(context, 'beforeChat', async () => {
      const input = { player: { id: caller.id, name }, game: presentSummary(game, undefined, context.now()), text };
      return context.backend?.beforeChat?.(input) ?? text;
    });

  let triedToWrite = false;
  // Whoever takes the next number has seen every message since the request began, so it cannot miss a repeat.
  const sent = await retryOnConflict(context, async () => {
    const after =
      (await store.readSending(table, gameId, request)) ?? (await beginSending(context, caller, gameId, request));
    if (after === null) return null;
    const { messages, lastId } = await store.readMessages(table, gameId, after);
    const own = messages.find((message) => message.request === request);
    if (own) return own;
    requireRoom(lastId);
    const shown = await filter();
    const message = {
      id: lastId + 1,
      at: context.now(),
      playerId: caller.id,
      name,
      text: shown,
      ...(shown !== text && { typed: hashOf(text) }),
      request,
      ...(holders && { version }),
    };
    triedToWrite = true;
    return (await store.insertMessage(table, gameId, message)) ? message : null;
  });
  if ((sent.typed ?? hashOf(sent.text)) !== hashOf(text)) throw keyReused();
  const message = presentMessage(game, sent);
  // A repeat is not counted, so pushing it would let one player fill the others' sockets without limit.
  if (triedToWrite) await pushMessage(context, game, message).catch(context.report);
  return { message };
}

function hashOf(text: string): string {
  return createHash('sha256').update(text).digest('base64url').slice(0, 22);
}

/** Gives the number of the last message, or null if another copy of the request began first. */
async function beginSending(context: Context, caller: Caller, gameId: string, request: string): Promise<number | null> {
  const after = await store.readLastMessageId(context.table, gameId);
  requireRoom(after);
  await spend(context, 'messages', caller.id);
  return (await store.insertSending(context.table, gameId, request, after)) ? after : null;
}

async function openChat(context: Context, { id, caller }: GameRequest): Promise<Game> {
  if (!context.limits.chat) throw new Refusal('not-allowed', 'Chat is off on this server.');
  const game = await currentGame(context, { id, caller });
  if (isSeated(game, caller.id)) return game;
  throw new Refusal('not-a-player', 'Chat is among the players. Take a seat in this game first.');
}

/** Best effort, like any push. It ignores `watchedUntil`, since a first watcher may have come after the game was read. */
async function pushMessage(context: Context, game: Game, message: ChatMessage): Promise<void> {
  const [gameId, now] = [game.id, context.now()];
  const watchers = await readWatchers(context.table, gameId, now);
  const hearing = seatedWatchers(game, watchers, now).filter(({ chat }) => chat);
  const pushing = hearing.map(async (watcher) => {
    if (!(await hasBlocked(context, watcher.playerId, message.playerId)))
      await context.push(watcher, { gameId, message });
  });
  await Promise.all(pushing.map((each) => each.catch(context.report)));
}

function requireRoom(lastId: number): void {
  if (lastId < MAX_MESSAGES) return;
  throw new Refusal('not-allowed', `This game's chat is full: it holds ${MAX_MESSAGES} messages.`);
}

/** The seat is looked up now, because seats change hands and numbers. */
export function presentMessage({ match }: Game, { id, at, playerId, name, text }: store.StoredMessage): ChatMessage {
  return { id, at: timestamp(at), seat: seatOf(match.setup, playerId), playerId, name, text };
}

/** Open pages read the chat again when this count rises. A slower erasure must not lower it. */
export function withErasedMessages(game: Game, erasedMessages: number): Game {
  return erasedMessages > (game.erasedMessages ?? 0) ? { ...game, erasedMessages } : game;
}
