import { createHash } from 'node:crypto';
import { chooseMove, sightOf, type Bots } from '../../../lib/engine/bots.ts';
import { playMove, startMatch } from '../../../lib/engine/match.ts';
import type { Rules, Seat } from '../../../lib/engine/rules.ts';
import type { Level } from '../../../lib/engine/setup.ts';
import { allBots } from '../../../lib/rules/bots.ts';
import { findRules } from '../../../lib/rules/games.ts';

/** One challenger against a table of another level. */
export interface Bout {
  readonly game: string;
  readonly levels: readonly [challenger: Level, others: Level];
  readonly games: number;
  readonly players?: number;
  readonly options?: Record<string, unknown>;
}

export interface Score {
  readonly name: string;
  readonly players: number;
  wins: number;
  /** Games that nobody won. */
  draws: number;
  /** Milliseconds for each of the challenger's decisions. A move with no alternative is not one. */
  readonly times: number[];
}

export function fight(bout: Bout, seed: string, onGame: (played: number) => void): Score {
  const rules = findRules(bout.game);
  const bots = allBots.find((candidate) => candidate.rules === bout.game);
  if (!rules || !bots) throw new Error(`There are no bots for "${bout.game}".`);
  const { name, players: range } = rules.contract;
  const score: Score = { name, players: bout.players ?? range.min, wins: 0, draws: 0, times: [] };
  for (let game = 0; game < bout.games; game++) {
    const gameSeed = createHash('sha256').update(`${seed}:${game}`).digest('hex');
    playGame(rules, bots, bout, gameSeed, game % score.players, score);
    onGame(game + 1);
  }
  return score;
}

function playGame(rules: Rules, bots: Bots, bout: Bout, seed: string, challenger: Seat, score: Score): void {
  let match = startMatch(rules, { seed, players: score.players, options: bout.options });
  while (!match.position.result) {
    const sight = sightOf(match);
    const level = bout.levels[sight.seat === challenger ? 0 : 1];
    const began = performance.now();
    const move = chooseMove(bots, level, sight);
    if (sight.seat === challenger && sight.legalMoves.length > 1) score.times.push(performance.now() - began);
    const played = playMove(match, move);
    if (!played.ok) throw new Error(`With seed ${seed}, ${level} chose ${JSON.stringify(move)}: ${played.reason}`);
    match = played.value.match;
  }
  const { winner } = match.position.result;
  if (winner === challenger) score.wins++;
  if (winner === null) score.draws++;
}
