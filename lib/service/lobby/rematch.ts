import * as v from 'valibot';
import { carriedOptions } from '../../engine/contract.ts';
import { isOpenTable, isPerson, type Occupant, type Setup } from '../../engine/setup.ts';
import { gameStatus, hasStarted, wasCalledOff, withEvent, type Game } from '../../game/game.ts';
import { withLobby, type GamePlan } from '../../game/lobby.ts';
import { loadGame } from '../../store/games.ts';
import type { GameAnswer } from '../answers.ts';
import type { Context, GameRequest } from '../context.ts';
import { deriveGameId, newSeed } from '../ids.ts';
import { answerWith, changeGame, currentGame, type Change } from '../play/change.ts';
import { hostOf, isSeated, playerIdsOf } from '../play/people.ts';
import { isEvent, isRepeat, keyedVersion, withKey } from '../play/requestKeys.ts';
import { requireViewer } from '../play/viewers.ts';
import { hasBlocked } from '../players/blocks.ts';
import { Refusal, requireBots, requireFinished, requireSeat } from '../refusals.ts';
import { reservationFor } from './invitations.ts';
import { createGame, currentRules } from './newGame.ts';
import { personOf, seatCaller, type SeatRequest } from './seating.ts';

/** Each offer is an event in the old game and a row in the others' lists. */
const MAX_OFFERS = 10;

/** The old game points to the new one only once that exists, and asking again finishes whatever a crash cut short. */
export async function rematchGame(context: Context, request: GameRequest & SeatRequest): Promise<GameAnswer> {
  const { caller } = request;
  const old = await currentGame(context, request);
  if (old.match.position.holders)
    throw new Refusal('not-allowed', 'An open table has no rematch. Open a new one instead.');
  const seat = requireSeat(old, caller);
  requireFinished(old);
  if (!hasStarted(old)) throw new Refusal('not-allowed', 'This game never started. Start a new one instead.');

  const ids = await offerIds(context, old);
  // Sent again after its offer was declined, the request must neither make another nor accept one.
  if (await isRepeat(context, old, request, isEvent('rematch'))) {
    const keyed = keyedVersion(old, request) as number;
    const earlier = old.history.steps.filter((step) => step.entry.type === 'rematch' && step.position.version <= keyed);
    const game = await currentGame(context, { id: ids[earlier.length] as string, caller });
    await requireViewer(context, game, caller);
    return answerWith(context, caller, { game, since: 0 });
  }

  const placeOf = (id: string | null): number => ids.findIndex((offer) => offer === id);
  for (const rematchId of ids.slice(Math.max(0, placeOf(old.lobby.rematchId)))) {
    const isThere = await loadGame(context, rematchId);
    const created = !isThere && (await createGame(context, caller, planOf(context, rematchId, old, request)));
    const change = created ? { game: created, since: 0 } : await takeReservedSeat(context, rematchId, request);
    if (wasCalledOff(change.game)) continue;

    const unoffered = await whoDoesNotWant(context, old, change.game);
    if (old.lobby.rematchId !== rematchId || old.lobby.unoffered.length > unoffered.length) {
      await changeGame(context, old, (game, now) => {
        if (placeOf(game.lobby.rematchId) > placeOf(rematchId)) return game;
        const pointed = withLobby(game, { rematchId, unoffered });
        // Everyone gets every event, so there is none if somebody must not hear of the offer.
        if (unoffered.length > 0 || game.lobby.rematchId === rematchId) return pointed;
        return withKey(game, withEvent(pointed, 'rematch', seat, now), request);
      });
    }
    return answerWith(context, caller, change);
  }
  throw new Refusal('not-allowed', `A rematch of this game was offered ${MAX_OFFERS} times. Start a new game instead.`);
}

/** They are sought in the old game, since the host can free a seat that was kept for them. */
async function whoDoesNotWant(context: Context, old: Game, rematch: Game): Promise<string[]> {
  const ids = playerIdsOf(old).filter((id) => !isSeated(rematch, id));
  const unwanted = await Promise.all(ids.map((id) => hasBlocked(context, id, hostOf(rematch))));
  return ids.filter((_, index) => unwanted[index]);
}

/** Each offer has a fixed id, so those who ask at once meet in the first that has not been called off. */
async function offerIds(context: Context, { id, lobby }: Game): Promise<string[]> {
  // The time is in it because the id of a deleted game can come round again.
  const parts = ['rematch', id, lobby.createdAt];
  const ids = [await deriveGameId(context, ...parts)];
  while (ids.length < MAX_OFFERS) ids.push(await deriveGameId(context, ...parts, ids.length));
  return ids;
}

function takeReservedSeat(context: Context, id: string, request: SeatRequest): Promise<Change> {
  return changeGame(context, { id, caller: request.caller }, async (game, now) => {
    if (wasCalledOff(game)) return game;
    await requireViewer(context, game, request.caller);
    return gameStatus(game) === 'waiting' ? seatCaller(context, game, request, now) : game;
  });
}

function planOf(context: Context, id: string, { match, settings, rating }: Game, request: SeatRequest): GamePlan {
  const { setup } = match;
  const { caller, nonce } = request;
  const movedRound = [...setup.seats.slice(1), ...setup.seats.slice(0, 1)];
  const creator = movedRound.findIndex((occupant) => isPerson(occupant) && occupant.playerId === caller.id);
  const seats = movedRound.map(reserve).with(creator, personOf(caller, nonce, movedRound[creator]?.seatOptions));
  const rules = currentRules(context, setup.rules.contract.id);
  const options = carriedOptions(rules.contract, setup.options);
  if (rules.version !== setup.rules.version) requireStillOffered({ ...setup, rules, options });
  // What the studio said of one game does not hold for the next.
  const carried = { ...settings, metadata: undefined };
  return { setup: { id, rules, options, seed: newSeed(), seats }, settings: carried, creator, rated: rating !== null };
}

/** A new version of the rules may not take the old game's table. */
function requireStillOffered({ rules, seats, options }: Setup): void {
  const { name, players, options: schemas, seatOptions = {} } = rules.contract;
  const refuse = (what: string): never => {
    throw new Refusal('not-allowed', `${name} is no longer played with ${what}. Start a new game instead.`);
  };
  if (seats.length < players.min || seats.length > players.max) refuse(`${seats.length} players`);
  if (!v.is(v.object(schemas), options) || rules.contract.checkOptions?.(options)) refuse('those options');
  if (!seats.every((each) => v.is(v.strictObject(seatOptions), each?.seatOptions ?? {}))) refuse('those seat options');
  if (isOpenTable(rules)) refuse('fixed seats');
  if (!seats.every(isPerson)) requireBots(rules);
}

function reserve(occupant: Occupant | null): Occupant | null {
  if (!isPerson(occupant)) return occupant;
  return { ...reservationFor(occupant.playerId), name: occupant.name, seatOptions: occupant.seatOptions };
}
