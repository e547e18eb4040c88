// What a studio can do to any game, past the hooks, the quotas and the game's visibility.
import { recordOf, type GameRecord } from '../../engine/record.ts';
import type { Occupant, Person } from '../../engine/setup.ts';
import type { Game } from '../../game/game.ts';
import { openGame, STUDIO_HASH } from '../../game/lobby.ts';
import { settingsOf } from '../../game/settings.ts';
import { readMessages } from '../../store/chat.ts';
import { loadGame, readHistory } from '../../store/games.ts';
import { readProfile } from '../../store/players.ts';
import type { ChatMessage, GameAnswer } from '../answers.ts';
import type { Context } from '../context.ts';
import { deriveGameId, newGameId, newSeed, readPlayerId } from '../ids.ts';
import { presentMessage } from '../live/chat.ts';
import { currentRules, requireSound, storeNew, type NewGame } from '../lobby/newGame.ts';
import { checkedSeatOptions, unlessUnwelcome, type SeatOptions } from '../lobby/seating.ts';
import { answerWith, changeGame, currentGame, type Change } from '../play/change.ts';
import { abandonGame, findStored } from '../play/operator.ts';
import { withoutPlayer } from '../players/removal.ts';
import { Refusal, requireFinished } from '../refusals.ts';
import { allowsBots, metadataJson } from './plans.ts';

type Seated = { readonly playerId: string; readonly seatOptions?: SeatOptions };

export interface CheckedGame extends Omit<NewGame, 'caller'> {
  readonly seats: readonly Seated[];
  readonly allowBots?: boolean;
  readonly metadata?: unknown;
}

export async function createStudioGame(context: Context, request: CheckedGame): Promise<GameAnswer> {
  const { key, players, options, bots, visibility, hints = false, rated } = request;
  const id = key === undefined ? newGameId() : await deriveGameId(context, 'studio', key);
  // Looked for first, so that a repeat succeeds even if a player has been banned since.
  if (key !== undefined && (await loadGame(context, id))) return viewGame(context, id);

  const rules = currentRules(context, request.rules);
  const people = await Promise.all(request.seats.map((each, seat) => personIn(context, each, seat)));
  if (new Set(people.map(({ playerId }) => playerId)).size < people.length)
    throw new Refusal('invalid-request', '"seats" lists a player twice.');
  const open = players - people.length - bots.length;
  if (open < 0) throw new Refusal('invalid-request', `"seats" and "bots" list more than the ${players} "players".`);
  const seats: (Occupant | null)[] = [...people, ...Array<null>(open).fill(null), ...bots.map((bot) => ({ bot }))];
  const { allowBots = allowsBots(context, rules) } = request;
  const own = { visibility, hints, allowBots, metadata: metadataJson(request.metadata) };
  const settings = { ...own, ...settingsOf(rules.contract, request) };
  const plan = { setup: { id, rules, options, seed: newSeed(), seats }, settings, requestHash: STUDIO_HASH, rated };
  requireSound(plan);
  const game = await storeNew(
    context,
    unlessUnwelcome(() => openGame(plan, context.now())),
  );
  return game ? asSpectator(context, { game }) : viewGame(context, id);
}

async function personIn({ table }: Context, { playerId: typed, seatOptions }: Seated, seat: number): Promise<Person> {
  const playerId = readPlayerId(typed);
  const profile = playerId ? await readProfile(table, playerId) : null;
  if (!profile?.name) throw new Refusal('not-found', `"seats[${seat}]" is the id of no player.`);
  if (profile.bannedAt !== undefined) throw new Refusal('not-allowed', `The player in "seats[${seat}]" is banned.`);
  return { playerId: profile.id, name: profile.name, nonce: '', ...checkedSeatOptions(seatOptions) };
}

function asSpectator(context: Context, { game }: Pick<Change, 'game'>): Promise<GameAnswer> {
  return answerWith(context, null, { game, since: game.match.position.version });
}

export async function viewGame(context: Context, id: string): Promise<GameAnswer> {
  return asSpectator(context, { game: await currentGame(context, { id }) });
}

export async function endGame(context: Context, id: string): Promise<GameAnswer> {
  return asSpectator(context, { game: await abandonGame(context, id) });
}

/** Changes nothing if the player has no seat. */
export async function removePlayer(context: Context, id: string, playerId: string): Promise<GameAnswer> {
  const remove = (game: Game, now: number): Game => withoutPlayer(game, readPlayerId(playerId) ?? '', now);
  return asSpectator(context, await changeGame(context, { id }, remove));
}

export async function readRecord(context: Context, id: string): Promise<GameRecord> {
  const { game } = await findStored(context, id);
  requireFinished(game);
  return recordOf(game.match, (await readHistory(context.table, game, 0)).steps);
}

export async function readAllChat(context: Context, id: string): Promise<ChatMessage[]> {
  const { game } = await findStored(context, id);
  return (await readMessages(context.table, game.id, 0)).messages.map((message) => presentMessage(game, message));
}
