import * as v from 'valibot';
import { advance } from './advance.ts';
import {
  isOpenMove,
  moveContract,
  type CompleteContract,
  type Contract,
  type Move,
  type MoveOf,
  type OptionsOf,
  type SeatOptionsOf,
  type TimerName,
  type ViewOf,
} from './contract.ts';
import { decisionOf, legalMovesOf } from './decisions.ts';
import { withDefaults } from './defaults.ts';
import { instantEntry, matchAfter } from './openTable.ts';
import { accept, refuse, unwrap, type Outcome } from './outcome.ts';
import { firstPosition, type Entry, type Match, type MoveEntry, type Step } from './position.ts';
import type { Rules, Seat, Why } from './rules.ts';
import { emptied, isOpenTable, usualSize, type Level, type Occupant } from './setup.ts';
import { isSeed } from './stream.ts';
import { MAX_IN_A_ROW, timersOf } from './timers.ts';

export { legalMovesOf, type Match };

export interface MatchSettings<C extends Contract> {
  /** 32 bytes, in hex. */
  readonly seed: string;
  readonly id?: string;
  readonly players?: number;
  readonly options?: Partial<OptionsOf<C>>;
  readonly nonces?: readonly string[];
  /** By seat. At an open table they are given to `sitDown` instead. */
  readonly seatOptions?: readonly (Partial<SeatOptionsOf<C>> | undefined)[];
}

/** Somebody who sits down. A person is named after their seat unless they are given an id. */
export interface Newcomer<C extends Contract> {
  readonly seatOptions?: Partial<SeatOptionsOf<C>>;
  readonly playerId?: string;
  readonly bot?: Level;
}

/** The match after one more entry, and that step. The match that was passed in stays as it was. */
type Stepped<C extends Contract, State, Memory> = Outcome<{ match: Match<C, State, Memory>; step: Step }>;

/**
 * Starts a game with no server. An open table starts empty.
 *
 * Throws on settings that the game does not take.
 */
export function startMatch<C extends Contract, State, Memory>(
  given: Rules<C, State, Memory>,
  { seed, id = '', nonces = [], players = usualSize(given), options = {}, seatOptions = [] }: MatchSettings<C>,
): Match<C, State, Memory> {
  const rules = withDefaults(given);
  const { name, players: range } = rules.contract;
  if (!isSeed(seed)) throw new RangeError('A seed is 32 bytes, written as 64 hex digits.');
  if (!(players >= range.min && players <= range.max)) {
    throw new RangeError(`${name} takes ${range.min} to ${range.max} players, not ${players}.`);
  }
  const fixed = { id, rules, seed, options: v.parse(v.strictObject(rules.contract.options), options) };
  const clash = rules.contract.checkOptions?.(fixed.options);
  if (clash) throw new RangeError(clash);
  const seats = Array.from({ length: players }, (_, seat) =>
    occupantOf(rules.contract, seat, { seatOptions: seatOptions[seat] }, nonces[seat]),
  );
  const isOpen = isOpenTable(rules);
  const setup = isOpen ? emptied(Object.assign(fixed, { seats })) : Object.assign(fixed, { seats });
  const seated = { ...firstPosition(0), version: isOpen ? 0 : players };
  const { position } = unwrap(advance(setup, seated, { type: 'start', seat: null, at: 0 }));
  return { setup, position } as Match<C, State, Memory>;
}

function occupantOf(contract: Contract, seat: Seat, newcomer: Newcomer<Contract>, nonce = ''): Occupant {
  const { bot, playerId, seatOptions = {} } = newcomer;
  const who = bot ? { bot } : { playerId: playerId ?? String(seat), name: playerId ?? `Seat ${seat}`, nonce };
  return contract.seatOptions
    ? { ...who, seatOptions: v.parse(v.strictObject(contract.seatOptions), seatOptions) }
    : who;
}

/** Plays for the seat on turn. */
export function playMove<C extends Contract, State, Memory>(
  match: Match<C, State, Memory>,
  move: MoveOf<C>,
  at = match.position.at,
): Stepped<C, State, Memory> {
  const { turn, timers, holders } = match.position;
  if (turn === null && (timers || holders))
    return refuse('Nobody is on turn. Fire a timer, or name a seat with playMoveAs.');
  return playMoveAs(match, turn ?? 0, move, at);
}

/** Plays for any seat that may move. */
export function playMoveAs<C extends Contract, State, Memory>(
  match: Match<C, State, Memory>,
  seat: Seat,
  move: MoveOf<C>,
  at = match.position.at,
): Stepped<C, State, Memory> {
  return after(match, tryMove(match, seat, move, at));
}

/**
 * Fires that timer, or the soonest.
 *
 * @example
 * const { match: dealt, step } = unwrap(fireTimer(match, 'deal'));
 */
export function fireTimer<C extends Contract, State, Memory>(
  match: Match<C, State, Memory>,
  name: TimerName<C> | undefined = timersOf(match)[0]?.name as TimerName<C>,
  at = match.position.at,
): Stepped<C, State, Memory> {
  if (name === undefined) return refuse('No timer is running.');
  return playEntry(match, { type: 'timer', seat: null, at, name });
}

/**
 * Plays what the clock would play for an awaited seat.
 *
 * It refuses if the rules have no such move.
 *
 * @example
 * expect(unwrap(playDefaultMove(match, 0)).step.entry).toMatchObject({ move: { move: 'pass' } });
 */
export function playDefaultMove<C extends Contract, State, Memory>(
  match: Match<C, State, Memory>,
  seat: Seat,
  at = match.position.at,
): Stepped<C, State, Memory> {
  const { setup, position } = match;
  if (!decisionOf(position, seat) || instantEntry(match)) return refuse('That seat has no clock running.');
  const move = setup.rules.defaultMove?.(position.state, seat);
  if (!move) return refuse('There is no default move.');
  const step = tryMove(match, seat, move, at, true);
  // The refusal is left out, since it may name a hidden card and this error is logged.
  if (!step.ok) throw new Error(`The defaultMove() of ${setup.rules.contract.name} must give a legal move, or null.`);
  return after(match, step);
}

/**
 * Takes back that seat's last move.
 *
 * It refuses unless `canUndo` says that it may.
 *
 * @example
 * const { match: asBefore } = unwrap(undoMove(match, 0));
 */
export function undoMove<C extends Contract, State, Memory>(
  match: Match<C, State, Memory>,
  seat: Seat,
  at = match.position.at,
): Stepped<C, State, Memory> {
  return playEntry(match, { type: 'undo', seat, at });
}

/**
 * Seats somebody at an open table.
 *
 * The rules may refuse them. Throws on seat options that the game does not take.
 *
 * @example
 * const { match: seated } = unwrap(sitDown(match, 0, { seatOptions: { chips: 100 } }));
 */
export function sitDown<C extends Contract, State, Memory>(
  match: Match<C, State, Memory>,
  seat: Seat,
  newcomer: Newcomer<C> = {},
  at = match.position.at,
): Stepped<C, State, Memory> {
  return playEntry(match, { type: 'join', seat, at, occupant: occupantOf(match.setup.rules.contract, seat, newcomer) });
}

/**
 * Gives up a seat, as leaving or resigning does.
 *
 * At an open table it is freed once `vacant` names it: see `settle`.
 *
 * @example
 * const { steps } = settle(unwrap(standUp(match, 0)).match);
 */
export function standUp<C extends Contract, State, Memory>(
  match: Match<C, State, Memory>,
  seat: Seat,
  why: Exclude<Why, 'timeout'> = 'left',
  at = match.position.at,
): Stepped<C, State, Memory> {
  return playEntry(match, { type: 'resign', seat, at, ...(match.position.holders && { why }) });
}

/**
 * Frees vacant seats and fires timers of 0 seconds, as the server does after each step. Gives `{ match, steps }`.
 *
 * @example
 * const { match: dealt } = settle(seated);
 */
export function settle<C extends Contract, State, Memory>(
  from: Match<C, State, Memory>,
  at = from.position.at,
): { match: Match<C, State, Memory>; steps: Step[] } {
  let match = from;
  const steps: Step[] = [];
  for (let timers = 0, entry; (entry = instantEntry(match, at));) {
    if (entry.type === 'timer' && ++timers === MAX_IN_A_ROW) {
      const { name } = match.setup.rules.contract;
      throw new Error(`The timers() of ${name} names ${timers} timers of 0 seconds in a row, the last ${entry.name}.`);
    }
    const played = unwrap(playEntry(match, entry));
    match = played.match;
    steps.push(played.step);
  }
  return { match, steps };
}

/**
 * Applies any entry.
 *
 * @example
 * const { match: timedOut } = unwrap(playEntry(match, { type: 'timeout', seat: 1, at: 0 }));
 */
export function playEntry<C extends Contract, State, Memory>(
  match: Match<C, State, Memory>,
  entry: Entry,
): Stepped<C, State, Memory> {
  return after(match, advance(match.setup, match.position, entry));
}

function after<C extends Contract, State, Memory>(
  match: Match<C, State, Memory>,
  stepped: Outcome<Step>,
): Stepped<C, State, Memory> {
  if (!stepped.ok) return stepped;
  return accept({ match: matchAfter(match, stepped.value), step: stepped.value });
}

/**
 * Plays a move that comes from code, such as a bot's. It is in the form that `legalMoves` lists, so the schemas only
 * check it and fill in what it leaves out. An open move is parsed in full, as if a player had posted it.
 */
export function tryMove(
  { setup, position }: Match,
  seat: Seat,
  move: Move,
  at: number,
  timedOut?: true,
): Outcome<Step> {
  const parsed = parseMove(setup.rules.contract, move);
  if (!parsed.ok) return parsed;
  for (const name in move) {
    const isChanged = move[name] !== undefined && move[name] !== parsed.value[name];
    if (isChanged && !isOpenMove(setup.rules.contract, move.move)) parsed.value[name] = move[name];
  }
  const entry: MoveEntry = { type: 'move', seat, at, move: parsed.value };
  return advance(setup, position, timedOut ? { ...entry, timedOut } : entry);
}

/** Parses a posted move into the form that is stored. Refuses a move or an argument that this game does not have. */
export function parseMove(contract: CompleteContract, move: Move): Outcome<Move> {
  const takes = moveContract(contract, move.move)?.takes;
  if (!takes) {
    return refuse(`${contract.name} has no ${move.move}. Its moves are ${Object.keys(contract.moves).join(', ')}.`);
  }
  for (const name in move) {
    if (name !== 'move' && move[name] !== undefined && !Object.hasOwn(takes, name)) {
      return refuse(`In ${contract.name}, ${move.move} takes no "${name}".`);
    }
  }
  // Most moves take nothing, and making a schema costs as much as playing one.
  if (Object.keys(takes).length === 0) return accept({ move: move.move });
  const { issues, output } = v.safeParse(v.object(takes), move, { abortEarly: true });
  if (issues) return refuse(`In ${contract.name}, ${move.move} needs a valid "${issues[0].path?.[0].key}".`);
  return accept({ move: move.move, ...output });
}

/** What a seat, or a spectator (null), sees. */
export function viewOf<C extends Contract, State>(
  match: Match<C, State>,
  viewer: Seat | null,
  legalMoves = legalMovesOf(match, viewer),
): ViewOf<C> {
  if (match.position.state === null) throw new Error('There is no view before play starts.');
  return match.setup.rules.view(match.position.state, viewer, legalMoves);
}
