import { createHash } from 'node:crypto';
import { botRandomOf, chooseMove, sightOf, type Bots } from '../../../lib/engine/bots.ts';
import type { Catalogue } from '../../../lib/engine/catalogue.ts';
import { awaitingOf, legalMovesOf } from '../../../lib/engine/decisions.ts';
import { standingsOf } from '../../../lib/engine/endings.ts';
import { fireTimer, playMoveAs, startMatch, type Match } from '../../../lib/engine/match.ts';
import { unwrap } from '../../../lib/engine/outcome.ts';
import type { Seat } from '../../../lib/engine/rules.ts';
import { isOpenTable, teamsOf, type Level } from '../../../lib/engine/setup.ts';
import { instantTimer } from '../../../lib/engine/timers.ts';

/** One challenger, with any partners that it has, against a table of another level. */
export interface Bout {
  readonly game: string;
  /** At a table of Hold'em, these may also name its fixed players. */
  readonly levels: readonly [challenger: string, others: string];
  readonly games: number;
  readonly players?: number;
  readonly options?: Record<string, unknown>;
}

/** What all the bouts of a run share. */
export interface Arena {
  readonly catalogue: Catalogue;
  readonly seed: string;
  /** In milliseconds. */
  readonly clock: () => number;
}

export interface Score {
  readonly name: string;
  readonly players: number;
  /** How many teams there are, or seats if there are none. */
  sides: number;
  wins: number;
  /** Games that nobody won. */
  draws: number;
  /** Milliseconds for each of the challenger's decisions. A move with no alternative is not one. */
  readonly times: number[];
}

export const seedOf = (seed: string, game: number) => createHash('sha256').update(`${seed}:${game}`).digest('hex');

export function fight(bout: Bout, { catalogue, seed, clock }: Arena, onGame: (played: number) => void): Score {
  const rules = catalogue.findRules(bout.game);
  const bots = catalogue.findBots(bout.game);
  if (!rules || !bots) throw new Error(`There are no bots for "${bout.game}".`);
  if (isOpenTable(rules)) throw new Error(`"${bout.game}" is an open table, which has no winner to count.`);
  const { players = rules.contract.players.min, options } = bout;
  const score: Score = { name: rules.contract.name, players, sides: players, wins: 0, draws: 0, times: [] };
  for (let game = 0; game < bout.games; game++) {
    playGame(startMatch(rules, { seed: seedOf(seed, game), players, options }), bots, game % players);
    onGame(game + 1);
  }
  return score;

  function playGame(match: Match, bots: Bots, challenger: Seat): void {
    const sides = teamsOf(match.setup) ?? [...match.setup.seats.keys()];
    const levels = sides.map((side) => bout.levels[side === sides[challenger] ? 0 : 1] as Level);
    while (!match.position.result) {
      const unawaited = stepUnawaited(match, bots, levels);
      if (unawaited) {
        match = unawaited;
        continue;
      }
      const seat = awaitingOf(match)[0]!;
      const level = levels[seat]!;
      const sight = sightOf(match, seat);
      const began = clock();
      const move = chooseMove(bots, level, sight, botRandomOf(match, seat));
      if (seat === challenger && sight.legalMoves.length > 1) score.times.push(clock() - began);
      const played = playMoveAs(match, seat, move);
      if (!played.ok) {
        throw new Error(`With seed ${match.setup.seed}, ${level} chose ${JSON.stringify(move)}: ${played.reason}`);
      }
      match = played.value.match;
    }
    const { winners } = standingsOf(match)!;
    score.sides = new Set(sides).size;
    if (winners.includes(challenger)) score.wins++;
    if (winners.length === 0) score.draws++;
  }
}

/** A move out of turn, or else a timer that holds play up. The bots take no time, so no other timer fires. */
function stepUnawaited(match: Match, bots: Bots, levels: Level[]): Match | undefined {
  const awaited = awaitingOf(match);
  for (const [seat, level] of levels.entries()) {
    if (!bots.outOfTurn || awaited.includes(seat) || legalMovesOf(match, seat).length === 0) continue;
    const move = bots.outOfTurn(sightOf(match, seat), botRandomOf(match, seat)!, level);
    if (move) return unwrap(playMoveAs(match, seat, move)).match;
  }
  return awaited.length === 0 || instantTimer(match.position) ? unwrap(fireTimer(match)).match : undefined;
}
