import * as v from 'valibot';

/** Named values, each with its schema. */
export type Fields = v.ObjectEntries;
export type Values<F extends Fields> = v.InferOutput<v.ObjectSchema<F, undefined>>;

export interface MoveContract {
  /**
   * A schema for each argument.
   *
   * A transform applies only to what is posted. It must leave a listed move as it is, and give what fits the schema
   * again. So it may trim a text, but not turn it into a list: do that in `play`.
   */
  readonly takes?: Fields;
  /** A schema for each field of the move's event. */
  readonly shows?: Fields;
  /**
   * The move has too many forms to list.
   *
   * `legalMoves` holds at least one, and `play` alone judges the others.
   */
  readonly open?: boolean;
  /**
   * The mover may take it back.
   *
   * So it must show them nothing new.
   */
  readonly undoable?: boolean;
}

export interface TimerContract {
  /** What the timer's event adds to the fields that every event has. */
  readonly shows?: Fields;
}

/** Two weeks: the longest that a timer, a turn or a bank may be. */
export const MAX_SECONDS = 1_209_600;

/** The settings of a game that a request may give, and so may a contract's `defaults`. */
export const settingFields = {
  turnSeconds: v.optional(
    v.pipe(
      described('The time for each turn: 5 or more, or 0 for none.', wholeNumber(0, MAX_SECONDS)),
      v.check((seconds) => seconds === 0 || seconds >= 5, 'must be at least 5, or 0 for no clock'),
    ),
  ),
  bankSeconds: v.optional(
    described(
      "Each person's reserve, which runs once `turnSeconds` is used up. 0 for none.",
      wholeNumber(0, MAX_SECONDS),
    ),
  ),
  incrementSeconds: v.optional(described('Added to a bank after each turn.', wholeNumber(0, MAX_SECONDS))),
  missesAllowed: v.optional(
    described(
      'How many turns in a row the clock may play for a person, if the game has a default move.',
      wholeNumber(0, 100),
    ),
  ),
  botSeconds: v.optional(
    described(
      'How long a bot waits before each move.',
      v.pipe(v.number('must be a number'), v.minValue(0), v.maxValue(10)),
    ),
  ),
  reveal: v.optional(described('Whether players get the seed and the Record when it is over.', v.boolean())),
};

export type GivenSettings = Readonly<Values<typeof settingFields>>;

/** What a frontend may know of a game. Validation, the TypeScript types and OpenAPI all come from it. */
export interface Contract {
  /** What requests and stored games call the game. It never changes. */
  readonly id: string;
  /** What players call it. */
  readonly name: string;
  /** How to play, in a few lines. */
  readonly summary: string;
  /** `{ min, max }`, from 1. A new game has `min` seats, or an open table `max`, unless it asks. */
  readonly players: { readonly min: number; readonly max: number };
  /**
   * With `false`, the game's bots only give hints and play for leavers.
   *
   * Unless it is given, bots may be seated if the config gives the game some.
   */
  readonly hasBots?: boolean;
  /** A schema for each option, with a default. */
  readonly options?: Fields;
  /** Says why these options cannot go together, or gives null. */
  checkOptions?(options: Values<Fields>): string | null;
  /** A schema for each thing that a player brings, with a default. */
  readonly seatOptions?: Fields;
  /** By name. Add new moves and arguments at the end, because stored games name them by their place. */
  readonly moves: Readonly<Record<string, MoveContract>>;
  /**
   * By name, each as `{ shows? }`.
   *
   * Each is an event of that name. Stored games name it too, so it cannot be renamed.
   */
  readonly timers?: Readonly<Record<string, TimerContract>>;
  /** A schema for each field of a view. */
  readonly view: Fields;
  /** `reveal` and the clock settings, for a new game that gives none. */
  readonly defaults?: GivenSettings;
  /** The field of `shows` that ends a round, unless it is absent, null or false. */
  readonly endsRound?: string;
}

export interface CompleteMove extends MoveContract {
  readonly takes: Fields;
  readonly shows: Fields;
}

/** A contract with its defaults filled in. */
export interface CompleteContract extends Contract {
  readonly options: Fields;
  readonly moves: Readonly<Record<string, CompleteMove>>;
}

export type MoveName<C extends Contract> = keyof C['moves'] & string;
export type OptionsOf<C extends Contract> = Values<NonNullable<C['options']>>;
export type SeatOptionsOf<C extends Contract> = Values<NonNullable<C['seatOptions']>>;
export type ViewOf<C extends Contract> = Values<C['view']>;
export type MoveOf<C extends Contract> = {
  [Name in MoveName<C>]: { move: Name } & Values<NonNullable<C['moves'][Name]['takes']>>;
}[MoveName<C>];
export type ShownBy<C extends Contract, Name extends MoveName<C>> = Values<NonNullable<C['moves'][Name]['shows']>>;
export type FactsOf<C extends Contract> = { [Name in MoveName<C>]: ShownBy<C, Name> }[MoveName<C>];
export type TimerName<C extends Contract> = keyof NonNullable<C['timers']> & string;
export type ShownByTimer<C extends Contract, Name extends TimerName<C>> = Values<
  NonNullable<NonNullable<C['timers']>[Name]['shows']>
>;
export type TimerFactsOf<C extends Contract> = { [Name in TimerName<C>]: ShownByTimer<C, Name> }[TimerName<C>];

/** A move of any game: its name and its arguments. */
export type Move = MoveOf<Contract>;

/** The schema of a whole number in a range. */
export function wholeNumber(min = 0, max = Number.MAX_SAFE_INTEGER): v.GenericSchema<number> {
  return v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max));
}

/** Adds a description, for OpenAPI and the web app's forms. */
export function described<T>(description: string, schema: v.GenericSchema<T>): v.GenericSchema<T> {
  return v.pipe(schema, v.description(description));
}

export function moveContract(contract: CompleteContract, name: string): CompleteMove | undefined {
  return Object.hasOwn(contract.moves, name) ? contract.moves[name] : undefined;
}

export function isOpenMove(contract: CompleteContract, name: string): boolean {
  return moveContract(contract, name)?.open ?? false;
}

export function undoableMoves({ moves }: Contract): string[] {
  return Object.keys(moves).filter((name) => moves[name]?.undoable);
}

export function defaultOptions(contract: CompleteContract): OptionsOf<Contract> {
  return v.parse(v.object(contract.options), {});
}

export function defaultSeatOptions({ seatOptions }: Contract): SeatOptionsOf<Contract> {
  return seatOptions ? v.parse(v.object(seatOptions), {}) : {};
}

/** Options from another version of the rules. One that this version lacks is dropped, as its Record must not name it. */
export function carriedOptions(contract: CompleteContract, options: OptionsOf<Contract>): OptionsOf<Contract> {
  const known = Object.entries(options).filter(([name]) => Object.hasOwn(contract.options, name));
  return { ...defaultOptions(contract), ...Object.fromEntries(known) };
}
