// The moves of bots and stand-ins. A game among people never asks for its bots, so it does not load them.
import { botRandomOf, chooseMove, randomBots, sightOf, type Bots, type FindBots } from '../engine/bots.ts';
import type { Move } from '../engine/contract.ts';
import {
  botPlaying,
  decisionOf,
  decisionsOf,
  hasStandIn,
  legalMovesOf,
  mayMoveOutOfTurn,
} from '../engine/decisions.ts';
import { tryMove } from '../engine/match.ts';
import type { Random } from '../engine/random.ts';
import type { Seat } from '../engine/rules.ts';
import { botAt, type Level } from '../engine/setup.ts';
import { gameStatus, withStep, type Game } from './game.ts';

/** The first seat whose bot or stand-in has to move. */
export function awaitedBot(game: Game): Seat | undefined {
  return decisionsOf(game.match.position).find(({ seat }) => botPlaying(game.match, seat))?.seat;
}

/** Everyone can tell when the bots are asked, so this must not depend on their legal moves. */
export function hasBotsToAsk(game: Game): boolean {
  const { botsAsked = Infinity } = game;
  return botsAsked < game.match.position.version && botsOutOfTurn(game).length > 0;
}

/** Notes that the game's bots may move out of turn, so that its times can be told without loading them. */
export function withBotsToAsk(game: Game, findBots: FindBots): Game {
  const isNew = game.botsAsked === undefined && gameStatus(game) === 'active' && botsOutOfTurn(game).length > 0;
  return isNew && botsOf(game, findBots)?.outOfTurn ? { ...game, botsAsked: 0 } : game;
}

/** The game after one bot's move, if any makes one. Those that are not awaited are asked first. */
export function playBotMove(game: Game, findBots: FindBots, now: number): Game {
  if (hasBotsToAsk(game)) return askOutOfTurn(game, botsOf(game, findBots), now);
  const seat = awaitedBot(game);
  if (seat === undefined) return game;
  const { rules } = game.match.setup;
  const bots = botsOf(game, findBots) ?? (hasStandIn(game.match, seat) ? randomBots(rules) : undefined);
  if (!bots) throw new Error(`A bot is on turn, and the config no longer gives ${rules.contract.id} any.`);
  const level = botPlaying(game.match, seat) as Level;
  return withBotMove(
    game,
    seat,
    chooseMove(bots, level, sightOf(game.match, seat), botRandomOf(game.match, seat)),
    now,
  );
}

function askOutOfTurn(game: Game, bots: Bots | undefined, now: number): Game {
  const { match } = game;
  for (const seat of botsOutOfTurn(game).filter((each) => legalMovesOf(match, each).length > 0)) {
    const move = bots?.outOfTurn?.(
      sightOf(match, seat),
      botRandomOf(match, seat) as Random,
      botAt(match.setup, seat) as Level,
    );
    if (move) return withBotMove(game, seat, move, now);
  }
  return { ...game, botsAsked: match.position.version };
}

function botsOutOfTurn({ match }: Game): Seat[] {
  const { setup, position } = match;
  return [...setup.seats.keys()].filter(
    (seat) => botAt(setup, seat) && !decisionOf(position, seat) && mayMoveOutOfTurn(match, seat),
  );
}

function withBotMove(game: Game, seat: Seat, move: Move, now: number): Game {
  const step = tryMove(game.match, seat, move, now);
  if (step.ok) return withStep(game, step.value);
  // The refusal is left out, since it may name a hidden card and this error is logged.
  const which = decisionOf(game.match.position, seat) ? botPlaying(game.match, seat) : 'outOfTurn';
  throw new Error(`The ${which} bot of ${game.match.setup.rules.contract.id} chose an illegal move.`);
}

function botsOf({ match: { setup } }: Game, findBots: FindBots): Bots | undefined {
  return findBots(setup.rules.contract.id, setup.rules.version);
}
