import { chooseMove, sightOf, type Bots } from './bots.ts';
import { withStep, type Game } from './game.ts';
import { tryMove } from './match.ts';
import { botAt, type Level } from './setup.ts';

export function botOnTurn({ setup, position }: Game): Level | null {
  return position.turn === null ? null : botAt(setup, position.turn);
}

export function botsOf(game: Game, known: readonly Bots[]): Bots | undefined {
  return known.find((bots) => bots.rules === game.setup.rules.contract.id);
}

/** Plays until a person is on turn or the game is over. Without this game's bots it changes nothing. */
export function playBotTurns(from: Game, known: readonly Bots[], now: number): Game {
  const bots = botsOf(from, known);
  let game = from;
  for (let level = botOnTurn(game); bots && level; level = botOnTurn(game)) {
    const sight = sightOf(game);
    const step = tryMove(game, sight.seat, chooseMove(bots, level, sight), now);
    // The refusal is left out, since it may name a hidden card and this error is logged.
    if (!step.ok) throw new Error(`The ${level} bot of ${bots.rules} chose an illegal move.`);
    game = withStep(game, step.value);
  }
  return game;
}
