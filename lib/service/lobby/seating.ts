// A person sits down, in a game that waits or at an open table.
import type { Contract, SeatOptionsOf } from '../../engine/contract.ts';
import type { Seat } from '../../engine/rules.ts';
import { findPerson, seatOf, seatOptionsOf, type Person } from '../../engine/setup.ts';
import { gameStatus, type Game } from '../../game/game.ts';
import { withHold } from '../../game/holds.ts';
import {
  firstOpenSeat,
  freeSeat,
  isQuickMatch,
  replaceOccupant,
  takeSeat,
  Unwelcome,
  withLobby,
  withoutVacated,
} from '../../game/lobby.ts';
import { listUnderPlayer } from '../../store/listings.ts';
import { MAX_ARGUMENT_BYTES } from '../../store/storable.ts';
import { encodeValue, isSameValue } from '../../store/values.ts';
import { holdSeat } from '../backend/claims.ts';
import { oncePerRequest, type Caller, type Context } from '../context.ts';
import { hostOf, playerIdsOf } from '../play/people.ts';
import { hasBlocked } from '../players/blocks.ts';
import { admitPlayer } from '../players/profiles.ts';
import { spend, spendJoin, spendNewGame } from '../players/quotas.ts';
import { conflict, gameFull, Refusal, requireSeatNumber } from '../refusals.ts';
import { acceptInvitation } from './invitations.ts';

export type SeatOptions = SeatOptionsOf<Contract>;

export interface PostedSeatOptions {
  /** Undefined if none were sent. They have a meaning only under the contract of the game that is loaded. */
  seatOptionsUnder?(contract: Contract): SeatOptions | undefined;
}

export interface SeatRequest extends PostedSeatOptions {
  readonly caller: Caller;
  readonly nonce?: string;
  readonly seat?: Seat;
  /** For a seat in a quick match that the queue did not choose. */
  readonly walkIn?: true;
}

export function personOf(caller: Caller, nonce = '', seatOptions?: SeatOptions): Person {
  return { playerId: caller.id, name: caller.name, nonce, ...checkedSeatOptions(seatOptions) };
}

/** Their size is limited, since they are stored with the game and every move pays for them. */
export function checkedSeatOptions(seatOptions: SeatOptions | undefined): Pick<Person, 'seatOptions'> {
  if (!seatOptions) return {};
  const bytes = encodeValue(seatOptions).length;
  if (bytes <= MAX_ARGUMENT_BYTES) return { seatOptions };
  throw new Refusal('too-large', `"seatOptions" take ${bytes} bytes, and the limit is ${MAX_ARGUMENT_BYTES}.`);
}

/** If the rules do not admit somebody, that is refused as an illegal move is. */
export function unlessUnwelcome(seat: () => Game): Game {
  try {
    return seat();
  } catch (error) {
    throw error instanceof Unwelcome ? new Refusal('illegal-move', error.message) : error;
  }
}

/** Puts the game on the player's lists. That comes before the seat is taken, so that a crash loses nothing. */
export function listUnder(context: Context, { id }: Game, playerId: string): Promise<void> {
  const { table, now } = context;
  return oncePerRequest(context, `list#${id}#${playerId}`, () => listUnderPlayer(table, id, playerId, now()));
}

/** Gives the caller the seat that they name, or that is kept for them, or else the first open one. */
export async function seatCaller(context: Context, game: Game, request: SeatRequest, now: number): Promise<Game> {
  const { caller, nonce, walkIn } = request;
  const { setup, position } = game.match;
  const seatOptions = request.seatOptionsUnder?.(setup.rules.contract);
  const own = findPerson(setup, caller.id);
  if (own && !own.reserved) {
    const wanted = { ...own, nonce: nonce ?? own.nonce, ...checkedSeatOptions(seatOptions) };
    return position.holders ? stayAtTable(game, wanted, request) : changeSeat(context, game, wanted, request, now);
  }
  if (gameStatus(game) === 'finished') throw conflict(game, 'game-not-waiting', 'This game is over.');
  const seat = chooseSeat(game, request);
  if (await isKeptOut(context, game, request)) throw gameFull(game);
  if (game.lobby.barred.includes(caller.id))
    throw new Refusal('not-allowed', 'The host has removed you from this game.');

  const name = await admitPlayer(context, caller);
  const walkIns = [...game.lobby.walkIns, ...(walkIn ? [seat] : [])];
  const noted = withLobby(withoutVacated(game, caller.id), { walkIns });
  const person = { ...personOf(caller, nonce, seatOptions ?? own?.seatOptions), name };
  const seated = moveTo(withHold(noted, await holdSeat(context, game, person)), seat, person, now);
  // The quota first: it begins afresh each hour, and a join that came to nothing would be lost for good.
  await spendNewGame(context, caller);
  if (gameStatus(seated) === 'waiting' || position.holders) await spendJoin(context, game, caller);
  await listUnder(context, game, caller.id);
  if (own) await acceptInvitation(context, game, caller);
  return seated;
}

function chooseSeat(game: Game, { caller, seat: asked }: SeatRequest): Seat {
  const { setup, position } = game.match;
  const own = seatOf(setup, caller.id);
  if (asked !== undefined && asked !== own && (gameStatus(game) === 'waiting' || position.holders)) {
    requireSeatNumber(setup.seats, asked);
    if (setup.seats[asked]) throw conflict(game, 'seat-taken', 'That seat is taken. Choose an empty one.');
    return asked;
  }
  const seat = own ?? firstOpenSeat(game);
  if (seat === null) throw gameFull(game);
  return seat;
}

/** Nobody made a quick match, so anyone who sits in it keeps out whom they have blocked. */
async function isKeptOut(context: Context, game: Game, { caller }: SeatRequest): Promise<boolean> {
  const hosts = isQuickMatch(game) ? playerIdsOf(game) : [hostOf(game)];
  return (await Promise.all(hosts.map((host) => hasBlocked(context, host, caller.id)))).includes(true);
}

/** Frees any other seat that the person has. */
function moveTo(game: Game, seat: Seat, person: Person, now: number): Game {
  const from = seatOf(game.match.setup, person.playerId) ?? seat;
  const creator = from === game.lobby.creator ? seat : game.lobby.creator;
  const freed = from === seat ? game : withLobby(freeSeat(game, from, now), { creator });
  return unlessUnwelcome(() => takeSeat(freed, seat, person, now));
}

/** Until play starts, asking again changes a person's seat, nonce or options. Only a change of seat adds events. */
async function changeSeat(
  context: Context,
  game: Game,
  wanted: Person,
  request: SeatRequest,
  now: number,
): Promise<Game> {
  if (gameStatus(game) !== 'waiting') return game;
  const seat = chooseSeat(game, request);
  const holder = game.match.setup.seats[seat];
  if (holder) {
    if (isSameValue(holder, wanted)) return game;
    await spend(context, 'renewals', wanted.playerId);
    return replaceOccupant(await withNewStake(context, game, wanted), seat, wanted);
  }
  if (isQuickMatch(game)) throw new Refusal('not-allowed', 'Nobody can change seats in a quick match.');
  await spendJoin(context, game, request.caller);
  return moveTo(await withNewStake(context, game, wanted), seat, wanted, now);
}

/** A person keeps their hold until they change what they bring. */
async function withNewStake(context: Context, game: Game, wanted: Person): Promise<Game> {
  return hasSameSeatOptions(game, wanted) ? game : withHold(game, await holdSeat(context, game, wanted));
}

/** Only a repeat passes, so that nobody takes a stake or a seat for changed when it is not. */
function stayAtTable(game: Game, wanted: Person, request: SeatRequest): Game {
  const { setup, position } = game.match;
  const seat = seatOf(setup, wanted.playerId) as Seat;
  if (position.out.includes(seat))
    throw new Refusal('not-allowed', 'You are still leaving. Sit down again once your seat is free.');
  if ((request.seat ?? seat) === seat && hasSameSeatOptions(game, wanted)) return game;
  throw new Refusal(
    'not-allowed',
    'You have a seat here already. Leave it first, to take another or change what you bring.',
  );
}

function hasSameSeatOptions({ match: { setup } }: Game, wanted: Person): boolean {
  const held = seatOptionsOf(setup, seatOf(setup, wanted.playerId) as Seat);
  return isSameValue(held, { ...held, ...wanted.seatOptions });
}
