import { createHash } from 'node:crypto';
import type { GivenSettings } from '../../engine/contract.ts';
import type { CompleteRules } from '../../engine/rules.ts';
import { isPerson, seatOf, type Level, type Person, type Setup } from '../../engine/setup.ts';
import { gameStatus, type Game } from '../../game/game.ts';
import {
  firstOpenSeat,
  openGame,
  replaceOccupant,
  takeSeat,
  withLobby,
  withoutVacated,
  type GamePlan,
} from '../../game/lobby.ts';
import { settingsOf, type Visibility } from '../../game/settings.ts';
import { loadGame } from '../../store/games.ts';
import { listUnderPlayer } from '../../store/listings.ts';
import type { GameAnswer } from '../answers.ts';
import { oncePerRequest, type Caller, type Context } from '../context.ts';
import { deriveGameId, newGameId, newSeed } from '../ids.ts';
import { answerWith, currentGame, followUp, save } from '../play/change.ts';
import { assertPresentable } from '../play/present.ts';
import { keyReused } from '../play/requestKeys.ts';
import { admitPlayer } from '../players/profiles.ts';
import { spend, spendJoin, spendNewGame } from '../players/quotas.ts';
import { conflict, Refusal, requireBots } from '../refusals.ts';
import { acceptInvitation, invitedIds, nameInvited, reservationFor, spendInvitations } from './invitations.ts';

export interface NewGame extends GivenSettings {
  readonly caller: Caller;
  readonly rules: string;
  readonly players: number;
  readonly options: Setup['options'];
  readonly bots: readonly Level[];
  readonly visibility: Visibility;
  readonly nonce?: string;
  readonly hints?: boolean;
  readonly invite?: readonly string[];
  readonly rated?: boolean;
  readonly key?: string;
}

/** With a `key`, asking again gives the same game. */
export async function startGame(context: Context, request: NewGame): Promise<GameAnswer> {
  const { caller, key } = request;
  const id = key === undefined ? newGameId() : await deriveGameId(context, 'start', caller.id, key);
  const plan = planOf(id, caller, currentRules(context, request.rules), request);
  // The game is looked for first, so that a repeat is not counted against the quota.
  const created = (await loadGame(context, id)) ? null : await createGame(context, caller, plan);
  const game = created ?? (await currentGame(context, { id, caller }));
  if (game.lobby.requestHash !== plan.requestHash) throw keyReused();
  return answerWith(context, caller, { game, since: 0 });
}

export function currentRules({ games }: Context, id: string): CompleteRules {
  const rules = games.findRules(id);
  if (rules && !games.isRetired(id)) return rules;
  throw new Refusal('not-allowed', `New games of ${rules?.contract.name ?? id} can no longer be started here.`);
}

function planOf(id: string, caller: Caller, rules: CompleteRules, request: NewGame): GamePlan {
  const { players, options, bots, visibility, nonce = '', turnSeconds = null, rated = false } = request;
  if (bots.length > 0) requireBots(rules);
  if (rated) requireRatable(request);
  const invited = invitedIds(caller, request.invite ?? []);
  const open = players - 1 - invited.length - bots.length;
  if (open < 0) {
    const listing =
      invited.length === 0 ? '"bots" lists' : bots.length === 0 ? '"invite" lists' : '"invite" and "bots" list';
    const cause = `${listing} ${invited.length + bots.length}, but only ${players - 1} can join you when "players" is ${players}.`;
    throw new Refusal('invalid-request', `${cause} Raise "players" or list fewer.`);
  }
  const people = [personOf(caller, nonce), ...invited.map(reservationFor)];
  const seats = [...people, ...Array<null>(open).fill(null), ...bots.map((bot) => ({ bot }))];
  const hints = request.hints ?? bots.length === players - 1;
  const settings = { visibility, hints, ...settingsOf(rules.contract, request) };
  if (request.incrementSeconds && settings.bankSeconds === null) {
    throw new Refusal('invalid-request', '"incrementSeconds" is added to a bank. Give "bankSeconds" too.');
  }
  // The hash is stored, so a field that is added here must leave that of a request without it as it was.
  const { bankSeconds, incrementSeconds, missesAllowed, botSeconds } = request;
  const asked = { visibility, turnSeconds, hints, bankSeconds, incrementSeconds, missesAllowed, botSeconds };
  const laterFields = rated || invited.length > 0 ? [invited, rated] : [];
  const meaning = JSON.stringify([request.rules, players, options, bots, nonce, asked, ...laterFields]);
  const requestHash = createHash('sha256').update(meaning).digest('base64url').slice(0, 11);
  return { setup: { id, rules, options, seed: newSeed(), seats }, settings, requestHash, rated };
}

function requireRatable({ players, bots, hints }: NewGame): void {
  if (bots.length > 0) throw new Refusal('not-allowed', 'A rated game takes no bots. Leave out "bots" or "rated".');
  if (hints) throw new Refusal('not-allowed', 'A rated game has no hints. Leave out "hints" or "rated".');
  if (players < 2) throw new Refusal('not-allowed', 'A rated game needs at least two players.');
}

export function personOf(caller: Caller, nonce = ''): Person {
  return { playerId: caller.id, name: caller.name, nonce };
}

/** What leads from a player to a game. It is written before the seat is taken, so that a crash loses nothing. */
function listUnder(context: Context, { id }: Game, playerId: string): Promise<void> {
  const { table, now } = context;
  return oncePerRequest(context, `list#${id}#${playerId}`, () => listUnderPlayer(table, id, playerId, now()));
}

/** Null if a game with that id is already there, which may be this very request's. */
export async function createGame(context: Context, caller: Caller, plan: GamePlan): Promise<Game | null> {
  const name = await admitPlayer(context, caller);
  const { seats } = await nameInvited(context, plan);
  const named = seats.map((each) => (isPerson(each) && each.playerId === caller.id ? { ...each, name } : each));
  const now = context.now();
  const opened = openGame({ ...plan, setup: { ...plan.setup, seats: named } }, now);
  await spendInvitations(context, caller, opened);
  const game = followUp(context, opened, now);
  // Rules that fail must do so before any row is written.
  assertPresentable(game);
  await Promise.all(game.match.setup.seats.filter(isPerson).map(({ playerId }) => listUnder(context, game, playerId)));
  return (await save(context, null, game)) && game;
}

export interface SeatRequest {
  readonly caller: Caller;
  readonly nonce?: string;
  /** For a seat in a quick match that the queue did not choose. */
  readonly walkIn?: true;
}

/** Gives the caller the seat that is kept for them or else the first open one. Asking again changes only the nonce. */
export async function seatCaller(context: Context, game: Game, request: SeatRequest, now: number): Promise<Game> {
  const { caller, nonce, walkIn } = request;
  const seat = seatOf(game.match.setup, caller.id) ?? firstOpenSeat(game);
  const holder = seat === null ? null : game.match.setup.seats[seat];
  if (seat !== null && isPerson(holder) && !holder.reserved) {
    const changesNonce = gameStatus(game) === 'waiting' && nonce !== undefined && nonce !== holder.nonce;
    if (!changesNonce) return game;
    await spend(context, 'renewals', caller.id);
    return replaceOccupant(game, seat, { ...holder, nonce });
  }
  if (gameStatus(game) === 'finished') throw conflict(game, 'game-not-waiting', 'This game is over.');
  if (seat === null) throw conflict(game, 'game-full', 'Every seat in this game is taken.');
  if (game.lobby.barred.includes(caller.id))
    throw new Refusal('not-allowed', 'The host has removed you from this game.');

  const name = await admitPlayer(context, caller);
  const walkIns = [...game.lobby.walkIns, ...(walkIn ? [seat] : [])];
  const noted = withLobby(withoutVacated(game, caller.id), { walkIns });
  const seated = takeSeat(noted, seat, { ...personOf(caller, nonce), name }, now);
  // The quota first: it begins afresh each hour, and a join that came to nothing would be lost for good.
  await spendNewGame(context, caller);
  if (gameStatus(seated) === 'waiting') await spendJoin(context, game, caller);
  await listUnder(context, game, caller.id);
  if (holder) await acceptInvitation(context, game, caller);
  return seated;
}
