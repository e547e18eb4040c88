// One playout: a move, then random play from an imagined state, and what that came to for the seat that searches.
import type { Sight } from './bots.ts';
import type { Contract, MoveOf } from './contract.ts';
import { awaitedIn } from './decisions.ts';
import { winnersIn } from './endings.ts';
import { pick, type Random } from './random.ts';
import type { Rules, Seat } from './rules.ts';
import { callOnTimer, namedTimers } from './timers.ts';

const WIN = 1;
const UNDECIDED = 0.5;
/** A place that does not win is worth less than this, and the last is worth 0. */
const BEST_LOSS = 0.25;
/** An outcome fades with each step, so that a bot takes a win now and does not put it off for ever. */
const FADE = 0.999;

export interface Playout<State> {
  readonly state: State;
  readonly steps: number;
  /** From 0, the last place, to 1, a win. */
  readonly outcome: number;
}

export interface PlayoutLimits<State> {
  readonly depth: number;
  readonly roundOf?: (state: State) => unknown;
}

/** A `first` of null lets a chance to move out of turn go. */
export function playOut<C extends Contract, State>(
  rules: Rules<C, State>,
  sight: Sight<C>,
  from: State,
  first: MoveOf<C> | null,
  { depth, roundOf }: PlayoutLimits<State>,
  random: Random,
): Playout<State> {
  const round = roundOf?.(from);
  let state = first ? after(rules, from, sight.seat, first, random) : from;
  let steps = 1;
  while (
    steps < depth &&
    roundOf?.(state) === round &&
    !rules.result(state) &&
    !rules.vacant?.(state).includes(sight.seat)
  ) {
    const following = next(rules, state, random);
    if (following === undefined) break;
    state = following;
    steps++;
  }
  return { state, steps, outcome: UNDECIDED + (outcomeOf(rules, sight, state) - UNDECIDED) * FADE ** steps };
}

/**
 * One of the awaited seats moves at random. A timer fires instead if it has 0 seconds or nobody is awaited. Nothing
 * follows at an open table that waits for players.
 */
function next<C extends Contract, State>(rules: Rules<C, State>, state: State, random: Random): State | undefined {
  const awaited = awaitedIn(rules, state);
  const timers = namedTimers(rules, state).filter(({ ms }) => ms === 0 || awaited.length === 0);
  // A state does not say how long each has run. If the shortest always fired, one that repeats would starve the rest.
  const [timer] = timers
    .map(({ name, ms }) => ({ name, left: ms * (1 + random.below(100)) }))
    .sort((a, b) => a.left - b.left);
  if (timer) return callOnTimer(rules, state, timer.name, random).state as State;
  if (awaited.length === 0 && rules.admit) return undefined;
  const seat = rules.awaiting ? pick(awaited, random) : (awaited[0] as Seat);
  return after(rules, state, seat, pick(rules.legalMoves(state, seat), random), random);
}

function after<C extends Contract, State>(
  rules: Rules<C, State>,
  state: State,
  seat: Seat,
  move: MoveOf<C>,
  random: Random,
): State {
  const played = rules.play(state, move, random, seat);
  if (played.ok) return played.value.state;
  // The refusal is left out, since it may name a card that the bot holds and this error is logged.
  throw new Error(`${rules.contract.name} refused a legal ${move.move} in a game that began from imagine()'s state.`);
}

function outcomeOf<C extends Contract, State>(rules: Rules<C, State>, sight: Sight<C>, state: State): number {
  const side = sideOf(sight);
  const result = rules.result(state);
  if (!result) return side.every((seat) => rules.eliminated?.(state).includes(seat)) ? 0 : UNDECIDED;

  const winners = winnersIn(result);
  if (winners.some((seat) => side.includes(seat))) return WIN;
  if (winners.length === 0 && result.reason !== 'lost') return UNDECIDED;
  const ranks = ('ranks' in result && result.ranks) || [];
  const beaten = ranks.filter((rank) => rank > (ranks[sight.seat] as number)).length;
  return beaten > 0 ? (BEST_LOSS * beaten) / ranks.length : 0;
}

/** The seat and its partners. */
function sideOf({ seat, teams }: Pick<Sight, 'seat' | 'teams'>): Seat[] {
  return teams ? [...teams.keys()].filter((each) => teams[each] === teams[seat]) : [seat];
}
