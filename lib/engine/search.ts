// Bots for any game. Each move is tried in the same imagined states, and the worse half is dropped until one is left.
import { randomBots, type Bots, type Sight } from './bots.ts';
import type { Contract, MoveOf } from './contract.ts';
import { seededRandom, shuffle, type Random } from './random.ts';
import type { Rules, Seat } from './rules.ts';
import { playOut } from './searchPlayout.ts';

const DEFAULT_STEPS = 3000;
const MEDIUM_SHARE = 1 / 15;
const DEPTH = { toTheEnd: 200, toEvaluate: 20 };
/** What a call of `imagine` is counted as. It often deals a whole deck. */
const STEPS_TO_IMAGINE = 10;
/** The most that `evaluate` adds to an outcome. Any win stays above any unfinished game, and that above any loss. */
const EVALUATION_WEIGHT = 0.2;

export interface Search<C extends Contract, State, Memory> {
  /** A whole state that fits what the seat has seen, with all that is hidden made up. */
  imagine(sight: Sight<C, Memory>, random: Random): State;
  /**
   * How good a playout's last state is, on any scale. A win always counts for more.
   *
   * Higher is better. At an open table it is the seat's score unless given.
   */
  evaluate?(state: State, seat: Seat): number;
  /** A value whose change ends a playout, such as the number of the deal. */
  roundOf?(state: State): number | string;
  /** The most moves in one playout: 200, or 20 with `evaluate` and no `roundOf`. */
  readonly depth?: number;
  /**
   * The most moves that `hard` plays out for a decision: 3,000. Lower it if your `play` is slow.
   *
   * `medium` gets a fifteenth. The budget is not in time, so that a choice is the same on any machine.
   */
  readonly steps?: number;
  /** The bots also move out of turn. */
  readonly outOfTurn?: boolean;
}

/** A legal move, with its sums over all the playouts so far. */
interface Candidate<Choice> {
  readonly move: Choice;
  outcomes: number;
  evaluations: number;
}

/**
 * `easy` plays at random. `medium` and `hard` play each legal move out in states that `imagine` makes from the
 * bot's sight, so they cannot cheat. Of an open move they try only the forms that `legalMoves` lists.
 *
 * @example
 * export const duelBots = searchBots(duel, {
 *   imagine: ({ view, seat }, random) => ({ ...view, hands: dealTheRest(view.hand, seat, random) }),
 * });
 */
export function searchBots<C extends Contract, State, Memory>(
  rules: Rules<C, State, Memory>,
  search: Search<C, NoInfer<State>, NoInfer<Memory>>,
): Bots<C, Memory> {
  const { imagine, evaluate = scoreAtOpenTable(rules), roundOf, outOfTurn, steps = DEFAULT_STEPS } = search;
  const { depth = evaluate && !roundOf ? DEPTH.toEvaluate : DEPTH.toTheEnd } = search;
  if (typeof imagine !== 'function') throw new TypeError('searchBots needs an `imagine` function.');
  for (const [name, count] of Object.entries({ steps, depth })) {
    if (!Number.isInteger(count) || count < 1)
      throw new RangeError(`searchBots takes \`${name}\` from 1 up, not ${count}.`);
  }
  const easy = randomBots(rules, { outOfTurn });
  const searches = {
    medium: { ...search, evaluate, depth, steps: Math.ceil(steps * MEDIUM_SHARE) },
    hard: { ...search, evaluate, depth, steps },
  };
  const bots: Bots<C, Memory> = {
    ...easy,
    medium: (sight, random) => bestMove(rules, searches.medium, sight, sight.legalMoves, random),
    hard: (sight, random) => bestMove(rules, searches.hard, sight, sight.legalMoves, random),
    imagine,
  };
  if (outOfTurn) {
    bots.outOfTurn = (sight, random, level) =>
      level === 'easy'
        ? (easy.outOfTurn?.(sight, random, level) ?? null)
        : bestMove(rules, searches[level], sight, [...sight.legalMoves, null], random);
  }
  return bots;
}

/** Nobody wins at an open table, so a search has only the scores to go by. */
function scoreAtOpenTable<C extends Contract, State>(rules: Rules<C, State>): Search<C, State, unknown>['evaluate'] {
  if (!rules.admit) return undefined;
  if (rules.scores) return (state, seat) => rules.scores?.(state)[seat] as number;
  throw new TypeError('Nobody wins at an open table, so searchBots needs `evaluate`, or rules that have `scores`.');
}

/** A choice of null makes no move. */
function bestMove<C extends Contract, State, Memory, Choice extends MoveOf<C> | null>(
  rules: Rules<C, State, Memory>,
  search: Search<C, State, Memory> & { depth: number; steps: number },
  sight: Sight<C, Memory>,
  choices: readonly Choice[],
  given: Random,
): Choice {
  const random = seededRandom(String(given.below(2 ** 32)));
  // Shuffled, so that moves which come out equal are chosen among at random.
  let candidates = shuffle(choices, random).map((move) => ({ move, outcomes: 0, evaluations: 0 }));
  let [lowest, highest] = [Infinity, -Infinity];
  let stepsLeft = search.steps;

  /** Plays every candidate out from one state and with the same luck, so that they differ by little but the move. */
  function compare(depth: number): void {
    const imagined = search.imagine(sight, random);
    const luck = String(random.below(2 ** 32));
    const limits = { depth, roundOf: search.roundOf };
    stepsLeft -= STEPS_TO_IMAGINE;
    for (const candidate of candidates) {
      const { state, steps, outcome } = playOut(rules, sight, imagined, candidate.move, limits, seededRandom(luck));
      const evaluation = search.evaluate ? search.evaluate(state, sight.seat) : 0;
      if (!Number.isFinite(evaluation)) {
        throw new TypeError(`The evaluate() of ${rules.contract.name} must give a finite number, not ${evaluation}.`);
      }
      [lowest, highest] = [Math.min(lowest, evaluation), Math.max(highest, evaluation)];
      candidate.outcomes += outcome;
      candidate.evaluations += evaluation;
      stepsLeft -= steps;
    }
  }

  function worthOf({ outcomes, evaluations }: Candidate<Choice>): number {
    return highest > lowest ? outcomes + (EVALUATION_WEIGHT * evaluations) / (highest - lowest) : outcomes;
  }

  while (candidates.length > 1) {
    const forLater = stepsLeft * (1 - 1 / Math.ceil(Math.log2(candidates.length)));
    const affordable = (): number => Math.floor((stepsLeft - forLater - STEPS_TO_IMAGINE) / candidates.length);
    while (affordable() > 0) compare(Math.min(search.depth, affordable()));
    candidates = candidates.sort((a, b) => worthOf(b) - worthOf(a)).slice(0, Math.ceil(candidates.length / 2));
  }
  if (!candidates[0]) throw new RangeError('There is no legal move to choose.');
  return candidates[0].move;
}
