// Holds one version of the rules, and the bots that serve it, to its games in the lock.
import { isDeepStrictEqual } from 'node:util';
import { botRandomOf, chooseMove, sightOf, type Bots } from '../../engine/bots.ts';
import { decisionOf, moversOf } from '../../engine/decisions.ts';
import { tryMove, type Match } from '../../engine/match.ts';
import { instantEntry } from '../../engine/openTable.ts';
import { unwrap } from '../../engine/outcome.ts';
import type { Random } from '../../engine/random.ts';
import type { CompleteRules, Seat } from '../../engine/rules.ts';
import { LEVELS } from '../../engine/setup.ts';
import type { LockedGame, LockedVersion } from './file.ts';
import { namesIn } from './record.ts';
import { digestOf, replay } from './replay.ts';
import { readSteps } from './steps.ts';

/** About how many positions each level is asked about. */
const BOT_POSITIONS = 40;

/** The first thing that these rules would do otherwise to a stored game. */
export function changeIn(rules: CompleteRules, locked: LockedVersion): string | undefined {
  const { moves, timers, undoable, seatOptions = {}, games } = locked;
  const now = namesIn(rules);
  const startsWith = (list: string[] = [], first: string[]): boolean => first.every((name, at) => list[at] === name);
  const names = Object.keys(moves);
  if (!startsWith(Object.keys(now.moves), names)) return `its moves must begin with ${names.join(', ')}, in that order`;
  for (const [name, takes] of Object.entries(moves)) {
    if (!startsWith(now.moves[name], takes))
      return `the arguments of ${name} must begin with ${takes.join(', ')}, in that order`;
  }
  const lostTimer = timers?.find((name) => !now.timers?.includes(name));
  if (lostTimer) return `it must keep its timer ${lostTimer}`;
  const lostUndo = undoable?.find((name) => !now.undoable?.includes(name));
  if (lostUndo) return `its move ${lostUndo} must stay undoable`;
  for (const [name, usual] of Object.entries(seatOptions)) {
    if (!isDeepStrictEqual(now.seatOptions?.[name], usual))
      return `it must keep its seat option ${name}, with the default ${JSON.stringify(usual)}`;
  }

  for (const game of games) {
    try {
      if (digestOf(replay(rules, game, readSteps(game.steps, moves))) === game.digest) continue;
      return `${nameOf(game)} comes to another state, event or result`;
    } catch (error) {
      return `${nameOf(game)} cannot be replayed (${messageOf(error)})`;
    }
  }
  return undefined;
}

/** The first level that throws, or chooses a move that is refused. */
export function faultOfBots(rules: CompleteRules, bots: Bots, { moves, games }: LockedVersion): string | undefined {
  for (const game of games) {
    const entries = readSteps(game.steps, moves);
    const every = Math.ceil((entries.length * games.length) / BOT_POSITIONS);
    // Each game starts its count elsewhere, or the bots would meet only one phase of a turn.
    let count = game.seed;
    // Chances to move out of turn can be rare, so the first in each game is always tried.
    let hasHadChance = false;
    for (const match of replay(rules, game, entries)) {
      const isAsked = count++ % every === 0 || match.entry.type === 'start';
      const seats: Seat[] = bots.outOfTurn && (isAsked || !hasHadChance) ? outOfTurn(match) : [];
      hasHadChance ||= seats.length > 0;
      const fault = (isAsked && faultInTurn(match, bots)) || faultOutOfTurn(match, bots, seats);
      if (fault) return `in ${nameOf(game)}, ${fault}`;
    }
  }
  return undefined;
}

function faultInTurn(match: Match, bots: Bots): string | undefined {
  const { turn: seat } = match.position;
  if (seat === null || instantEntry(match)) return undefined;
  let part = 'the view';
  try {
    const sight = sightOf(match, seat);
    for (const level of LEVELS) {
      part = `the ${level} bot`;
      unwrap(tryMove(match, seat, chooseMove(bots, level, sight, botRandomOf(match, seat)), 0));
    }
    part = 'the solution';
    if (bots.solution?.covers(match.setup.seats.length, sight.options)) bots.solution.odds(sight);
    return undefined;
  } catch (error) {
    return `${part} fails (${messageOf(error)})`;
  }
}

function outOfTurn(match: Match): Seat[] {
  return moversOf(match).filter((seat) => !decisionOf(match.position, seat));
}

function faultOutOfTurn(match: Match, bots: Bots, seats: readonly Seat[]): string | undefined {
  try {
    for (const seat of seats) {
      for (const level of LEVELS) {
        const move = bots.outOfTurn?.(sightOf(match, seat), botRandomOf(match, seat) as Random, level);
        if (move) unwrap(tryMove(match, seat, move, 0));
      }
    }
    return undefined;
  } catch (error) {
    return `outOfTurn fails (${messageOf(error)})`;
  }
}

function nameOf({ players, options }: LockedGame): string {
  return `a game for ${players}${Object.keys(options).length > 0 ? ` with ${JSON.stringify(options)}` : ''}`;
}

export function messageOf(error: unknown): string {
  return String((error as Partial<Error> | null)?.message ?? error).replace(/\.$/, '');
}
