// The sandbox shows its games through this too, so it takes nothing from the store.
import { awaitingOf } from '../../engine/decisions.ts';
import { standingsOf } from '../../engine/endings.ts';
import { eventOf, timestamp } from '../../engine/event.ts';
import { legalMovesOf, viewOf } from '../../engine/match.ts';
import { seatHeldBy } from '../../engine/openTable.ts';
import type { Step } from '../../engine/position.ts';
import { fairnessOf, seatHoldersOf } from '../../engine/record.ts';
import type { Seat } from '../../engine/rules.ts';
import { isOpenTable, seatOf, seatOptionsOf, teamsOf } from '../../engine/setup.ts';
import { canUndo } from '../../engine/undo.ts';
import { banksOf, turnClocksOf, type Clock } from '../../game/clock.ts';
import { firstMoveClock, nextChangeAt, timerWaitsOf } from '../../game/due.ts';
import { endedAt, gameStatus, hasStarted, type Game } from '../../game/game.ts';
import { creatorOf, isQuickMatch, isRematch, rematchFor } from '../../game/lobby.ts';
import type { GameAnswer, GameSummary } from '../answers.ts';

/** Everything that leaves the server about a live game is named here or in the game's own `view`. */
export function presentGame(game: Game, playerId: string | undefined, steps: readonly Step[], now: number): GameAnswer {
  const summary = presentSummary(game, playerId, now);
  const legalMoves = legalMovesOf(game.match, unlessLeft(game, summary.you));
  return Object.assign(summary, {
    view: hasStarted(game) ? viewOf(game.match, summary.you, legalMoves) : null,
    legalMoves,
    events: steps.map((step) =>
      eventOf(step, step.position.holders ? seatHeldBy(step.position, playerId) : summary.you),
    ),
    fairness: fairnessOf(game.match, game.settings.reveal),
  });
}

export function presentSummary(game: Game, playerId: string | undefined, now: number): GameSummary {
  const { match, settings, lobby, rating, erasedMessages } = game;
  const { setup, position } = match;
  const { vacated } = lobby;
  const end = position.result ? endedAt(game) : undefined;
  const you = seatOf(setup, playerId);
  const awaiting = awaitingOf(match);
  const turn = awaiting.find((seat) => seat === unlessLeft(game, you)) ?? position.turn;
  const standings = standingsOf(match);
  const teams = teamsOf(setup);
  const dueAt = nextChangeAt(game);
  return {
    id: setup.id,
    rules: setup.rules.contract.id,
    rulesVersion: setup.rules.version,
    options: setup.options,
    visibility: settings.visibility,
    seatOptions: you === null ? null : seatOptionsOf(setup, you),
    openTable: isOpenTable(setup.rules),
    hints: settings.hints,
    reveal: settings.reveal,
    allowBots: settings.allowBots,
    metadata: settings.metadata === undefined ? null : JSON.parse(settings.metadata),
    quickMatch: isQuickMatch(game),
    queue: lobby.queued?.name ?? null,
    rematch: isRematch(lobby),
    rated: rating !== null,
    status: gameStatus(game),
    version: position.version,
    createdAt: timestamp(lobby.createdAt),
    updatedAt: timestamp(position.at),
    endedAt: end === undefined ? null : timestamp(end),
    seats: seatHoldersOf(match),
    ...(vacated.length > 0 && !hasStarted(game) && { vacated: [...vacated] }),
    creator: creatorOf(game),
    scores: hasStarted(game) ? (setup.rules.scores?.(position.state) ?? null) : null,
    ...(teams && { teams }),
    you,
    turn,
    awaiting,
    canUndo: canUndo(match, you),
    turnSeconds: settings.turnSeconds,
    bankSeconds: settings.bankSeconds,
    incrementSeconds: settings.incrementSeconds,
    missesAllowed: settings.missesAllowed,
    botSeconds: settings.botSeconds,
    banks: banksOf(game)?.map((ms) => ms / 1000) ?? null,
    timers: Object.fromEntries(timerWaitsOf(game).map(({ name, deadline }) => [name, timestamp(deadline)])),
    dueAt: dueAt === null ? null : timestamp(dueAt),
    deadline: deadlineOf(turnClocksOf(game).find(({ seat }) => seat === turn)),
    firstMoveBy: deadlineOf(firstMoveClock(game)),
    now: timestamp(now),
    result: position.result,
    winners: standings?.winners ?? null,
    ranks: standings?.ranks ?? null,
    ratingChanges: rating?.changes ? [...rating.changes] : null,
    ...(rating?.after && { ratingsAfter: [...rating.after] }),
    rematchId: rematchFor(game, playerId),
    ...(erasedMessages && { erasedMessages }),
  };
}

/** Rules that throw on showing a game must fail before it is stored, or it could never be shown again. */
export function assertPresentable(game: Game): void {
  const { setup, position } = game.match;
  teamsOf(setup);
  if (!hasStarted(game)) return;
  for (const viewer of [...setup.seats.keys(), null])
    if (viewer === null || setup.seats[viewer]) viewOf(game.match, viewer);
  setup.rules.scores?.(position.state);
  standingsOf(game.match);
}

/** The turns and the moves of a seat that was left are its stand-in's. */
function unlessLeft({ match: { position } }: Game, seat: Seat | null): Seat | null {
  return seat !== null && position.out.includes(seat) ? null : seat;
}

function deadlineOf(clock: Clock | undefined): string | null {
  return clock ? timestamp(clock.deadline) : null;
}
