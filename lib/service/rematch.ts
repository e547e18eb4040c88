import { defaultOptions } from '../engine/contract.ts';
import { gameStatus, hasStarted, withEvent, type Game } from '../engine/game.ts';
import type { GamePlan } from '../engine/seating.ts';
import { isPerson, type Occupant } from '../engine/setup.ts';
import { requireFinished, requireSeat, requireViewer } from './access.ts';
import type { GameAnswer } from './answers.ts';
import { changeGame, currentGame } from './change.ts';
import type { Context, GameRequest } from './context.ts';
import { createOnce, personOf } from './createGame.ts';
import { deriveGameId, newSeed } from './ids.ts';
import { seatCaller, type Arrival } from './joinGame.ts';
import { answerWith, type Change } from './present.ts';
import { Refusal } from './refusal.ts';
import { currentRules } from './startGame.ts';

/** The old game points to the new one only once that exists, and asking again finishes whatever a crash cut short. */
export async function rematchGame(context: Context, request: GameRequest & Arrival): Promise<GameAnswer> {
  const old = await currentGame(context, request.id);
  const seat = requireSeat(old, request.caller);
  requireFinished(old);
  if (!hasStarted(old)) throw new Refusal('not-allowed', 'This game never started. Start a new one instead.');

  // The time is in it because the id of a deleted game can come round again.
  const rematchId = await deriveGameId(context, 'rematch', old.setup.id, old.createdAt);
  const created = await createOnce(context, request.caller, planOf(context, rematchId, old, request));
  const change = created ? { game: created, since: 0 } : await takeReservedSeat(context, rematchId, request);

  if (old.rematchId === null) {
    await changeGame(context, old.setup.id, (game, now) =>
      game.rematchId === null ? { ...withEvent(game, 'rematch', seat, now), rematchId } : game,
    );
  }
  return answerWith(context, request.caller, change);
}

function takeReservedSeat(context: Context, id: string, arrival: Arrival): Promise<Change> {
  return changeGame(context, id, (game, now) => {
    requireViewer(game, arrival.caller);
    return gameStatus(game) === 'waiting' ? seatCaller(context, game, arrival, now) : game;
  });
}

function planOf(context: Context, id: string, { setup, settings }: Game, { caller, nonce }: Arrival): GamePlan {
  const movedRound = [...setup.seats.slice(1), ...setup.seats.slice(0, 1)];
  const creator = movedRound.findIndex((occupant) => isPerson(occupant) && occupant.playerId === caller.id);
  const seats = movedRound.map(reserve).with(creator, personOf(caller, nonce));
  const rules = currentRules(context, setup.rules.contract.id);
  const options = { ...defaultOptions(rules.contract), ...setup.options };
  return { setup: { id, rules, options, seed: newSeed(), seats }, settings, creator };
}

function reserve(occupant: Occupant | null): Occupant | null {
  return isPerson(occupant) ? { ...occupant, nonce: '', reserved: true } : occupant;
}
