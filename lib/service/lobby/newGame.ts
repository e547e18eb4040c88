// Whoever knows a game's id can join it, so the id is random, or an HMAC where a repeat has to find the same game. The
// players' list rows are written before the game. A crash between the two leaves rows that lists skip and nothing
// deletes.
import { createHash } from 'node:crypto';
import type { GivenSettings } from '../../engine/contract.ts';
import type { CompleteRules, Seat } from '../../engine/rules.ts';
import { isOpenTable, isPerson, type Level, type Occupant, type Person, type Setup } from '../../engine/setup.ts';
import type { Game } from '../../game/game.ts';
import { withHold } from '../../game/holds.ts';
import { isInvited, openGame, type GamePlan } from '../../game/lobby.ts';
import { settingsOf, type Visibility } from '../../game/settings.ts';
import { loadGame } from '../../store/games.ts';
import { listAsUnwanted } from '../../store/listings.ts';
import type { GameAnswer } from '../answers.ts';
import { holdSeat } from '../backend/claims.ts';
import { approvedPlan } from '../backend/plans.ts';
import type { Caller, Context } from '../context.ts';
import { deriveGameId, newGameId, newSeed } from '../ids.ts';
import { attachNewcomers } from '../live/mine.ts';
import { pushToWatchers } from '../live/push.ts';
import { answerWith, currentGame, followUp, save } from '../play/change.ts';
import { playerIdsOf } from '../play/people.ts';
import { assertPresentable } from '../play/present.ts';
import { keyReused } from '../play/requestKeys.ts';
import { isUnwanted } from '../players/blocks.ts';
import { admitPlayer } from '../players/profiles.ts';
import { Refusal, requireBots, requireSeatNumber } from '../refusals.ts';
import { invitedIds, nameInvited, reservationFor, spendInvitations } from './invitations.ts';
import { listUnder, personOf, unlessUnwelcome, type SeatOptions } from './seating.ts';

export interface NewGame extends GivenSettings {
  readonly caller: Caller;
  readonly rules: string;
  readonly players: number;
  readonly options: Setup['options'];
  readonly bots: readonly Level[];
  readonly visibility: Visibility;
  readonly nonce?: string;
  readonly seat?: Seat;
  readonly seatOptions?: SeatOptions;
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
  const invited = invitedIds(caller, request.invite ?? []);
  const open = players - 1 - invited.length - bots.length;
  if (open < 0) {
    const listing =
      invited.length === 0 ? '"bots" lists' : bots.length === 0 ? '"invite" lists' : '"invite" and "bots" list';
    const cause = `${listing} ${invited.length + bots.length}, but only ${players - 1} can join you when "players" is ${players}.`;
    throw new Refusal('invalid-request', `${cause} Raise "players" or list fewer.`);
  }
  const creator = request.seat ?? 0;
  const seats: (Occupant | null)[] = [
    ...invited.map(reservationFor),
    ...Array<null>(open).fill(null),
    ...bots.map((bot) => ({ bot })),
  ];
  seats.splice(creator, 0, personOf(caller, nonce, request.seatOptions));
  requireSeatNumber(seats, creator);
  const hints = request.hints ?? bots.length === players - 1;
  const settings = { visibility, hints, ...settingsOf(rules.contract, request) };
  if (request.incrementSeconds && settings.bankSeconds === null) {
    throw new Refusal('invalid-request', '"incrementSeconds" is added to a bank. Give "bankSeconds" too.');
  }
  // The hash is stored, so a field that is added here must leave that of a request without it as it was.
  const { bankSeconds, incrementSeconds, missesAllowed, botSeconds, reveal, seat, seatOptions } = request;
  const asked = {
    visibility,
    turnSeconds,
    hints,
    bankSeconds,
    incrementSeconds,
    missesAllowed,
    botSeconds,
    reveal,
    seat,
    seatOptions,
  };
  const laterFields = rated || invited.length > 0 ? [invited, rated] : [];
  const meaning = JSON.stringify([request.rules, players, options, bots, nonce, asked, ...laterFields]);
  const requestHash = createHash('sha256').update(meaning).digest('base64url').slice(0, 11);
  return { setup: { id, rules, options, seed: newSeed(), seats }, settings, creator, requestHash, rated };
}

/** Refuses settings that cannot go together. */
export function requireSound({ setup: { rules, options, seats }, settings, rated }: GamePlan): void {
  const { name } = rules.contract;
  const clash = rules.contract.checkOptions?.(options);
  if (clash) throw new Refusal('invalid-request', clash);
  const hasBots = seats.some((each) => each && !isPerson(each));
  if (hasBots) requireBots(rules, settings.allowBots);
  const refuseIf = (isSo: boolean, why: string): void => {
    if (isSo) throw new Refusal('not-allowed', why);
  };
  if (isOpenTable(rules)) {
    refuseIf(rated === true, `${name} is an open table, which has no winner to rate. Leave out "rated".`);
    refuseIf(
      seats.some(isInvited),
      `${name} is an open table, which keeps no seats. Leave out "invite", and send its code.`,
    );
  }
  if (!rated) return;
  refuseIf(hasBots, 'A rated game takes no bots. Leave out "bots" or "rated".');
  refuseIf(settings.hints, 'A rated game has no hints. Leave out "hints" or "rated".');
  refuseIf(seats.length < 2, 'A rated game needs at least two players.');
}

/** Null if a game with that id is already there, which may be this very request's. */
export async function createGame(context: Context, caller: Caller, asked: GamePlan): Promise<Game | null> {
  const name = await admitPlayer(context, caller);
  const plan = await approvedPlan(context, { id: caller.id, name }, asked);
  requireSound(plan);
  const { seats } = await nameInvited(context, plan);
  const { creator = 0 } = plan;
  const person = { ...(seats[creator] as Person), name };
  const openWith = (occupant: Person | null): Game => {
    const setup = { ...plan.setup, seats: seats.with(creator, occupant) };
    return unlessUnwelcome(() => openGame({ ...plan, setup }, context.now()));
  };
  const hold = context.backend?.beforeSeat && (await holdSeat(context, openWith(null), person));
  const opened = withHold(openWith(person), hold);
  await spendInvitations(context, caller, opened);
  return storeNew(context, opened);
}

/** Null if a game with that id is there. */
export async function storeNew(context: Context, opened: Game): Promise<Game | null> {
  const game = followUp(context, opened, opened.lobby.createdAt);
  // Rules that fail must do so before any row is written.
  assertPresentable(game);
  const listing = playerIdsOf(game).map(async (playerId) => {
    if (await isUnwanted(context, game, playerId))
      await listAsUnwanted(context.table, game.id, playerId, context.now());
    else await listUnder(context, game, playerId);
  });
  await Promise.all(listing);
  const saved = await save(context, null, game);
  if (saved) await pushToWatchers(context, await attachNewcomers(context, null, saved), null);
  return saved && game;
}
