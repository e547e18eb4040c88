import * as v from 'valibot';
import type { Bots } from '../engine/bots.ts';
import { faultOfRules } from '../engine/checkRules.ts';
import type { Contract, MoveOf, OptionsOf, SeatOptionsOf } from '../engine/contract.ts';
import { guard, guardBots, guardRules } from '../engine/dev/guard.ts';
import { forSeat, move, something, type Expected } from '../engine/dev/returns.ts';
import type { Random } from '../engine/random.ts';
import type { CompleteRules, Rules, Seat } from '../engine/rules.ts';
import { usualSize } from '../engine/setup.ts';

const EXPECTED: Record<string, Expected> = {
  pieces: { gives: 'a list of all the pieces', shape: v.array(v.unknown()) },
  disguise: { gives: 'another state', shape: something, asked: forSeat },
  candidates: { gives: 'a list of moves', shape: v.nullish(v.array(move)) },
  forms: { gives: 'a list of moves', shape: v.array(move), asked: forSeat },
};

export interface Setting<C extends Contract = Contract> {
  readonly players?: number;
  readonly options?: Partial<OptionsOf<C>>;
  /** By seat. At an open table, each newcomer brings any one of them. Without them, every other game makes some up. */
  readonly seatOptions?: readonly Partial<SeatOptionsOf<C>>[];
}

export interface ConformanceOptions<C extends Contract = Contract, State = unknown, Memory = unknown> {
  /**
   * A list of `{ players, options, seatOptions }` to play. By default, the smallest and the largest table.
   *
   * If `admit` refuses the default seat options, give some that it accepts.
   */
  readonly settings?: readonly Setting<C>[];
  /**
   * Games for each setting: 10.
   *
   * Where play can go on without a seat, 50% more have seats leave.
   */
  readonly games?: number;
  /**
   * Positions of each game that get the costly checks: 30.
   *
   * Bots are asked at one in five of them.
   */
  readonly samples?: number;
  /** Any text. Another seed plays other games. */
  readonly seed?: string;
  /** Lets a game end with `move-limit`, if random play cannot finish it. */
  readonly mayReachMoveLimit?: boolean;
  /** The game's bots. */
  readonly bots?: Bots<C, Memory>;
  /**
   * Every card or token, wherever it lies. None may appear or go missing.
   *
   * Their order does not matter. The count stops once `remove` has run. At an open table it holds between comings and
   * goings.
   */
  pieces?(state: State): readonly unknown[];
  /**
   * Another state that this seat, or a spectator (null), could not tell from the given one.
   *
   * The two must give that viewer the same views, events, legal moves, refusals, scores, memory, timers, default moves
   * and awaited seats. A timer may depend on a move's facts, which are taken to be shown on purpose.
   */
  disguise?(state: State, viewer: Seat | null, random: Random): State;
  /** Fields of events that show hidden things on purpose, such as the hands at a showdown. */
  readonly reveals?: readonly string[];
  /**
   * More moves to try, legal or not.
   *
   * Give them where those made from the contract would seldom come close to a legal one.
   */
  candidates?(state: State): readonly MoveOf<C>[];
  /**
   * More forms of that seat's open moves, such as the right answer, which random play would never guess.
   *
   * They may be legal or not. They are tried, and played in the games.
   */
  forms?(state: State, seat: Seat, random: Random): readonly MoveOf<C>[];
  /** Moves that are made in plain sight while others are choosing, or that anyone may make while `turn` is null. */
  readonly publicMoves?: readonly string[];
}

/** The options with their defaults filled in, and every function of the author's guarded. */
export interface Suite extends ConformanceOptions {
  readonly rules: CompleteRules;
  readonly settings: readonly Setting[];
  readonly games: number;
  readonly samples: number;
  readonly seed: string;
}

export function suiteOf(rules: Rules, options: ConformanceOptions): Suite {
  const fault = faultOfRules(rules);
  if (fault) throw new Error(`This game ${fault}.`);
  const { min, max } = rules.contract.players;
  const extremes = [...new Set([min, max])].map((players) => ({ players }));
  const { settings = extremes, games = 10, samples = 30, seed = 'parlour' } = options;
  // A suite that plays nothing would pass anything.
  for (const [name, count] of Object.entries({ settings: settings.length, games, samples })) {
    if (!Number.isInteger(count) || count < 1)
      throw new RangeError(`Conformance needs 1 or more ${name}, not ${count}.`);
  }
  const bots = options.bots && guardBots(options.bots);
  return { ...options, ...guard(options, EXPECTED), rules: guardRules(rules), bots, settings, games, samples, seed };
}

export function playersOf({ rules }: Suite, setting: Setting): number {
  return setting.players ?? usualSize(rules);
}
