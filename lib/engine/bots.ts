import type { Contract, MoveOf, OptionsOf, ViewOf } from './contract.ts';
import { legalMovesOf, viewOf, type Match } from './match.ts';
import { seededRandom, type Random } from './random.ts';
import type { Seat } from './rules.ts';
import type { Level } from './setup.ts';

/** All that a bot is given: what a person in its seat would know. The state and the seed are not in it. */
export interface Sight<C extends Contract = Contract, Memory = unknown> {
  readonly seat: Seat;
  readonly options: OptionsOf<C>;
  readonly out: readonly Seat[];
  readonly view: ViewOf<C>;
  readonly memory: Memory;
  readonly legalMoves: readonly MoveOf<C>[];
}

export interface Odds<C extends Contract = Contract> {
  readonly move: MoveOf<C>;
  /** With perfect play by everyone afterwards. */
  readonly winChance: number;
}

/** A game's opponents. They stand apart from its rules, so that only the functions that play them carry them. */
export interface Bots<C extends Contract = Contract, Memory = unknown> {
  /** The id of the game that they play. */
  readonly rules: C['id'];
  easy(sight: Sight<C, Memory>, random: Random): MoveOf<C>;
  medium(sight: Sight<C, Memory>, random: Random): MoveOf<C>;
  hard(sight: Sight<C, Memory>, random: Random): MoveOf<C>;
  /** For a game that is solved exactly under some settings. */
  readonly solution?: {
    covers(players: number, options: OptionsOf<C>): boolean;
    /** One entry for each legal move. */
    odds(sight: Sight<C, Memory>): Odds<C>[];
  };
}

/** What the seat on turn knows. */
export function sightOf<C extends Contract, State, Memory>(match: Match<C, State, Memory>): Sight<C, Memory> {
  const { setup, position } = match;
  if (position.turn === null) throw new Error('Nobody is on turn.');
  const legalMoves = legalMovesOf(match);
  return {
    seat: position.turn,
    options: setup.options,
    out: position.out,
    view: viewOf(match, position.turn, legalMoves),
    memory: setup.rules.memory?.(position.state as State) as Memory,
    legalMoves,
  };
}

/** A bot's randomness comes from its own view, so it says nothing of the game's stream and one sight gives one move. */
export function chooseMove<C extends Contract, Memory>(
  bots: Bots<C, Memory>,
  level: Level,
  sight: Sight<C, Memory>,
): MoveOf<C> {
  return bots[level](sight, seededRandom(JSON.stringify(sight.view)));
}
