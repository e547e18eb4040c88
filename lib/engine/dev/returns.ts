// What each function of an author's rules and bots must return. The conformance suite and `serve --dev` check it.
import * as v from 'valibot';

export interface Expected {
  /** Ends the sentence "It should return". */
  readonly gives: string;
  readonly shape: v.GenericSchema;
  /** Says what the function was asked, from its arguments. */
  readonly asked?: (args: readonly unknown[]) => string;
}

type Method = (...args: unknown[]) => unknown;

export const something = v.nonNullish(v.unknown());
export const move = v.object({ move: v.string() });
const seats = v.array(v.pipe(v.number(), v.integer()));
export const forSeat = ([, seat]: readonly unknown[]): string => ` for ${nameOf(seat)}`;
const state: Expected = { gives: 'a state', shape: something };
const effect = v.object({ state: something, facts: v.optional(v.object({})) });
const refusal = v.object({ ok: v.literal(false) });
const accepted = v.object({ ok: v.literal(true), value: effect });
const choice: Expected = { gives: 'one move, such as an item of sight.legalMoves', shape: move };

export const RULES: Record<string, Expected> = {
  start: { gives: 'the first state', shape: something },
  turn: { gives: 'the number of the seat on turn', shape: v.nullable(v.number()) },
  awaiting: { gives: 'a list of the seats that the game waits for', shape: seats },
  legalMoves: { gives: 'a list of moves, each as { move, ...arguments }', shape: v.array(move), asked: forSeat },
  play: {
    gives: 'accept({ state, facts }) or refuse(why)',
    shape: v.union([accepted, refusal]),
    asked: ([, played, , seat]) => ` for ${JSON.stringify(played)} by ${nameOf(seat)}`,
  },
  result: {
    gives: 'null, { winner, reason } or { winners, ranks }',
    shape: v.union([
      v.custom((given) => !given),
      v.object({ winners: seats, ranks: v.optional(v.array(v.number())) }),
      v.object({ winner: v.nullable(v.number()), winners: v.optional(v.never()) }),
    ]),
  },
  view: { gives: "an object with the fields of the contract's view", shape: v.object({}), asked: forSeat },
  scores: { gives: 'a list of numbers', shape: v.unknown() },
  teams: { gives: 'a list with a team number for each seat', shape: seats },
  eliminated: { gives: 'a list of the seats that were knocked out', shape: seats },
  remove: {
    gives: 'the state without that seat, with no accept() around it',
    shape: v.pipe(
      something,
      v.check((given) => !v.is(accepted, given)),
    ),
    asked: forSeat,
  },
  admit: { gives: 'accept({ state }) or refuse(why)', shape: v.union([accepted, refusal]), asked: forSeat },
  vacant: { gives: 'a list of the seats that nobody holds', shape: seats },
  memory: { gives: 'what that seat remembers', shape: v.unknown(), asked: forSeat },
  timers: { gives: 'the timers that run, as { name: { seconds } }, or {} for none', shape: v.object({}) },
  onTimer: {
    gives: '{ state, facts }, with no accept() around it',
    shape: effect,
    asked: ([, name]) => ` for ${name}`,
  },
  defaultMove: { gives: 'one move, as { move, ...arguments }, or null', shape: v.nullable(move), asked: forSeat },
};

export const STORAGE: Record<string, Expected> = { pack: { gives: 'plain data', shape: v.unknown() }, unpack: state };

export const BOTS: Record<string, Expected> = {
  easy: choice,
  medium: choice,
  hard: choice,
  outOfTurn: { gives: `${choice.gives}, or null`, shape: v.nullable(move) },
  imagine: state,
};

export const SOLUTION: Record<string, Expected> = {
  covers: { gives: 'true or false', shape: v.unknown() },
  odds: { gives: 'a list of { move, winChance }', shape: v.array(v.object({ move })) },
};

/** An object that inherits from `target`, with those of the named methods that it has replaced. */
export function wrapMethods<T extends object>(
  target: T,
  names: readonly string[],
  wrap: (name: string, method: Method) => Method,
): T {
  const wrapped = Object.create(target) as T;
  for (const name of names) {
    const method: unknown = Reflect.get(target, name);
    if (typeof method !== 'function') continue;
    Object.defineProperty(wrapped, name, { value: wrap(name, method.bind(target) as Method), enumerable: true });
  }
  return wrapped;
}

export function nameOf(viewer: unknown): string {
  return viewer === null ? 'a spectator' : `seat ${String(viewer)}`;
}
