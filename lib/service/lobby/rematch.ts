import { carriedOptions } from '../../engine/contract.ts';
import { gameStatus, hasStarted, wasCalledOff, withEvent, type Game } from '../../engine/game.ts';
import type { GamePlan } from '../../engine/seating.ts';
import { isPerson, type Occupant } from '../../engine/setup.ts';
import type { GameAnswer } from '../answers.ts';
import type { Context, GameRequest } from '../context.ts';
import { deriveGameId, newSeed } from '../ids.ts';
import { answerWith, changeGame, currentGame, type Change } from '../play/change.ts';
import { Refusal, requireFinished, requireSeat, requireViewer } from '../refusals.ts';
import { createOnce, currentRules, personOf, seatCaller, type SeatRequest } from './newGame.ts';

/** Each offer is an event in the old game and a row in the others' lists. */
const MAX_OFFERS = 10;

/** The old game points to the new one only once that exists, and asking again finishes whatever a crash cut short. */
export async function rematchGame(context: Context, request: GameRequest & SeatRequest): Promise<GameAnswer> {
  const old = await currentGame(context, request.id);
  const seat = requireSeat(old, request.caller);
  requireFinished(old);
  if (!hasStarted(old)) throw new Refusal('not-allowed', 'This game never started. Start a new one instead.');

  const ids = await offerIds(context, old);
  const placeOf = (id: string | null): number => ids.findIndex((offer) => offer === id);
  for (const rematchId of ids.slice(Math.max(0, placeOf(old.rematchId)))) {
    const created = await createOnce(context, request.caller, planOf(context, rematchId, old, request));
    const change = created ? { game: created, since: 0 } : await takeReservedSeat(context, rematchId, request);
    if (wasCalledOff(change.game)) continue;

    if (old.rematchId !== rematchId) {
      await changeGame(context, old.setup.id, (game, now) =>
        placeOf(game.rematchId) < placeOf(rematchId) ? { ...withEvent(game, 'rematch', seat, now), rematchId } : game,
      );
    }
    return answerWith(context, request.caller, change);
  }
  throw new Refusal('not-allowed', `A rematch of this game was offered ${MAX_OFFERS} times. Start a new game instead.`);
}

/** Each offer has a fixed id, so those who ask at once meet in the first that has not been called off. */
async function offerIds(context: Context, { setup, createdAt }: Game): Promise<string[]> {
  // The time is in it because the id of a deleted game can come round again.
  const parts = ['rematch', setup.id, createdAt];
  const ids = [await deriveGameId(context, ...parts)];
  while (ids.length < MAX_OFFERS) ids.push(await deriveGameId(context, ...parts, ids.length));
  return ids;
}

function takeReservedSeat(context: Context, id: string, request: SeatRequest): Promise<Change> {
  return changeGame(context, id, (game, now) => {
    if (wasCalledOff(game)) return game;
    requireViewer(game, request.caller);
    return gameStatus(game) === 'waiting' ? seatCaller(context, game, request, now) : game;
  });
}

function planOf(
  context: Context,
  id: string,
  { setup, settings, rated }: Game,
  { caller, nonce }: SeatRequest,
): GamePlan {
  const movedRound = [...setup.seats.slice(1), ...setup.seats.slice(0, 1)];
  const creator = movedRound.findIndex((occupant) => isPerson(occupant) && occupant.playerId === caller.id);
  const seats = movedRound.map(reserve).with(creator, personOf(caller, nonce));
  const rules = currentRules(context, setup.rules.contract.id);
  const options = carriedOptions(rules.contract, setup.options);
  return { setup: { id, rules, options, seed: newSeed(), seats }, settings, creator, rated };
}

function reserve(occupant: Occupant | null): Occupant | null {
  return isPerson(occupant) ? { ...occupant, nonce: '', reserved: true } : occupant;
}
