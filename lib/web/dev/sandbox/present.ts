import { deadlineOf, firstMoveDueAt } from '../../../engine/clock.ts';
import { eventOf } from '../../../engine/event.ts';
import { gameStatus, hasStarted, type Game } from '../../../engine/game.ts';
import { legalMovesOf, viewOf } from '../../../engine/match.ts';
import type { Step } from '../../../engine/position.ts';
import { fairnessOf, seatHoldersOf } from '../../../engine/record.ts';
import { seatOf } from '../../../engine/setup.ts';
import type { GameAnswer, GameSummary } from '../../../service/answers.ts';

/** Everything that leaves the server about a live game is named here or in the game's own `view`. */
export function presentGame(game: Game, playerId: string | undefined, steps: readonly Step[], now: number): GameAnswer {
  const summary = presentSummary(game, playerId, now);
  const legalMoves = legalMovesOf(game, summary.you);
  return Object.assign(summary, {
    view: hasStarted(game) ? viewOf(game, summary.you, legalMoves) : null,
    legalMoves,
    events: steps.map((step) => eventOf(step, summary.you)),
    fairness: fairnessOf(game),
  });
}

export function presentSummary(game: Game, playerId: string | undefined, now: number): GameSummary {
  const { setup, settings, position } = game;
  const [deadline, firstMoveBy] = [deadlineOf(game), firstMoveDueAt(game)];
  return {
    id: setup.id,
    rules: setup.rules.contract.id,
    options: setup.options,
    visibility: settings.visibility,
    hints: settings.hints,
    quickMatch: game.queuePlace !== null,
    status: gameStatus(game),
    version: position.version,
    createdAt: timestamp(game.createdAt),
    updatedAt: timestamp(position.at),
    seats: seatHoldersOf(game),
    creator: game.creator,
    scores: hasStarted(game) ? (setup.rules.scores?.(position.state) ?? null) : null,
    you: seatOf(setup, playerId),
    turn: position.turn,
    turnSeconds: settings.turnSeconds,
    deadline: deadline === null ? null : timestamp(deadline),
    firstMoveBy: firstMoveBy === null ? null : timestamp(firstMoveBy),
    now: timestamp(now),
    result: position.result,
    rematchId: game.rematchId,
  };
}

function timestamp(time: number): string {
  return new Date(time).toISOString();
}
