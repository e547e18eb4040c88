import type { Contract, MoveOf, OptionsOf, ViewOf } from './contract.ts';
import { hasStandIn, legalMovesOf, outOf } from './decisions.ts';
import { viewOf, type Match } from './match.ts';
import { pick, seededRandom, type Random } from './random.ts';
import type { Rules, Seat } from './rules.ts';
import { teamsOf, type Level } from './setup.ts';
import { openStream, readStream } from './stream.ts';

/** All that a bot is given: what a person in its seat would know. The state and the seed are not in it. */
export interface Sight<C extends Contract = Contract, Memory = unknown> {
  readonly seat: Seat;
  readonly options: OptionsOf<C>;
  /** The number of seats. The engine always gives it. */
  readonly players?: number;
  /** A team number for each seat, in a game that has teams. */
  readonly teams?: readonly number[];
  /** Those who left, and then those whom the rules knocked out. */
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

/** A game's opponents. They stand apart from its rules, so that they are loaded only when one has to play. */
export interface Bots<C extends Contract = Contract, Memory = unknown> {
  /** The id of the game that they play. */
  readonly rules: C['id'];
  easy(sight: Sight<C, Memory>, random: Random): MoveOf<C>;
  medium(sight: Sight<C, Memory>, random: Random): MoveOf<C>;
  hard(sight: Sight<C, Memory>, random: Random): MoveOf<C>;
  /**
   * Asked once after each event, of each bot that is not awaited and has a legal move. Null lets the chance go.
   *
   * They are asked `botSeconds` after the event, the lowest seat first.
   */
  outOfTurn?(sight: Sight<C, Memory>, random: Random, level: Level): MoveOf<C> | null;
  /** What `searchBots` was given, for the conformance suite to check. */
  imagine?(sight: Sight<C, Memory>, random: Random): unknown;
  /**
   * For a game that is solved exactly under some settings. Hints then have a `winChance`, and finished games an
   * analysis.
   *
   * An analysis leaves out the unlisted forms of an open move.
   */
  readonly solution?: {
    covers(players: number, options: OptionsOf<C>): boolean;
    /** One entry for each legal move. */
    odds(sight: Sight<C, Memory>): Odds<C>[];
  };
}

/** Gives the bots of a game's current rules, or of the version that is asked for. */
export type FindBots = (id: string, version?: number) => Bots | undefined;

/** What a seat knows. Without one, the seat that has been awaited the longest. */
export function sightOf<C extends Contract, State, Memory>(
  match: Match<C, State, Memory>,
  seat: Seat | null = match.position.turn,
): Sight<C, Memory> {
  const { setup, position } = match;
  if (seat === null) throw new Error('Nobody is on turn.');
  const legalMoves = legalMovesOf(match, seat);
  return {
    seat,
    options: setup.options,
    players: setup.seats.length,
    teams: teamsOf(setup),
    out: outOf(match),
    view: viewOf(match, seat, legalMoves),
    memory: setup.rules.memory?.(position.state, seat) as Memory,
    legalMoves,
  };
}

/** Unless it is given some, a bot's randomness comes from its own view, so that one sight gives one move. */
export function chooseMove<C extends Contract, Memory>(
  bots: Bots<C, Memory>,
  level: Level,
  sight: Sight<C, Memory>,
  random: Random = seededRandom(JSON.stringify(sight.view)),
): MoveOf<C> {
  return bots[level](sight, random);
}

/**
 * The randomness that the server gives `chooseMove`, if any. Where seats choose at once, a player could work out a
 * bot's choice from its view. Where bots play on with no person, a view that comes round again would repeat for ever.
 */
export function botRandomOf(match: Match, seat: Seat): Random | undefined {
  const { setup, position } = match;
  const { awaiting, eliminated, timers, admit } = setup.rules;
  if (!awaiting && !eliminated && !timers && !admit && !hasStandIn(match, seat)) return undefined;
  return readStream(openStream(setup.seed, 'bot', [String(seat), String(position.version)]));
}

/** Bots for any game, which play a legal move at random on every level. With `outOfTurn`, they may do so out of turn. */
export function randomBots<C extends Contract, State, Memory>(
  rules: Rules<C, State, Memory>,
  { outOfTurn }: { readonly outOfTurn?: boolean } = {},
): Bots<C, Memory> {
  const anyMove = ({ legalMoves }: Sight<C, Memory>, random: Random): MoveOf<C> => pick(legalMoves, random);
  const bots = { rules: rules.contract.id, easy: anyMove, medium: anyMove, hard: anyMove };
  return outOfTurn ? { ...bots, outOfTurn: ({ legalMoves }, random) => pick([...legalMoves, null], random) } : bots;
}
