import * as v from 'valibot';
import {
  described,
  wholeNumber,
  type Contract,
  type MoveName,
  type SeatOptionsOf,
  type ShownBy,
  type ShownByTimer,
  type TimerName,
  type Values,
} from './contract.ts';
import { eventTypeOf, type LifeEvent, type Step } from './position.ts';
import { REASONS, WHYS, type Seat } from './rules.ts';
import { introduce, LEVELS } from './setup.ts';

export const seatSchema = wholeNumber(0, 255);
export const timeSchema: v.GenericSchema<string> = v.pipe(v.string(), v.isoTimestamp());
export const resultSchema = v.object({ winner: v.nullable(seatSchema), reason: v.picklist(REASONS) });

/** What every event has, beside its `type`. */
export const eventFields = {
  version: described('Events are numbered from 1 with no gaps.', wholeNumber(1)),
  at: timeSchema,
  seat: v.nullable(seatSchema),
  turn: described('Whose turn it is afterwards: of several, the one awaited the longest.', v.nullable(seatSchema)),
  result: v.optional(resultSchema),
};

export const lifeEventFields = {
  seats: v.optional(described('On a `timeout` of several seats together, all of them.', v.array(seatSchema))),
  playerId: v.optional(described('On the `join` of a person at an open table.', v.string())),
  bot: v.optional(described('On the `join` of a bot at an open table.', v.picklist(LEVELS))),
  name: v.optional(described('On any `join` at an open table.', v.string())),
  why: v.optional(described('On a `resign` at an open table.', v.picklist(WHYS))),
  score: v.optional(described('On a `leave` at an open table: what they left with.', v.nullable(v.number()))),
};

export const defaultMoveFields = {
  timedOut: v.optional(described("The seat's clock ran out, and this move was played for it.", v.literal(true))),
};

type MoveEvent<C extends Contract, Name extends MoveName<C>> = { type: Name } & ShownBy<C, Name> &
  Omit<Values<typeof defaultMoveFields>, keyof ShownBy<C, Name>>;

export type GameEvent<C extends Contract = Contract> = Values<typeof eventFields> &
  (
    | ({ type: LifeEvent; seatOptions?: SeatOptionsOf<C> } & Values<typeof lifeEventFields>)
    | { [Name in MoveName<C>]: MoveEvent<C, Name> }[MoveName<C>]
    | { [Name in MoveName<C>]: C['moves'][Name] extends { undoable: true } ? { type: 'undo' } : never }[MoveName<C>]
    | { [Name in TimerName<C>]: { type: Name } & ShownByTimer<C, Name> }[TimerName<C>]
  );

/** A step's event, as a seat, a spectator (null) or the `'record'` shows it. */
export function eventOf(step: Step, viewer: Seat | null | 'record'): GameEvent {
  const { entry, position, facts, secrets, secretsFor } = step;
  const { version, turn, result } = position;
  const own = { version, type: eventTypeOf(entry), at: timestamp(entry.at), seat: entry.seat, turn };
  const hidden = viewer === 'record' || viewer === entry.seat ? secrets : undefined;
  // `own` is there twice, since rules may give a fact of the same name. Spreads would take three times as long.
  const event: GameEvent = Object.assign({}, own, facts, hidden, secretsFor && toldTo(viewer, secretsFor), own);
  if ('seats' in entry) event.seats = entry.seats;
  if ('why' in entry) event.why = entry.why;
  if ('occupant' in entry && entry.occupant) Object.assign(event, introduce(entry.occupant));
  if ('timedOut' in entry) Object.assign(event, { timedOut: true });
  if (result && entry.type !== 'rematch') event.result = result;
  return event;
}

function toldTo(viewer: Seat | null | 'record', secretsFor: NonNullable<Step['secretsFor']>): object | undefined {
  if (viewer === 'record') return { secretsFor: { ...secretsFor } };
  return viewer === null ? undefined : secretsFor[viewer];
}

let last = { time: NaN, text: '' };

/** A time as `timeSchema` has it. Writing one is slow, and events in a row often share theirs. */
export function timestamp(time: number): string {
  if (time !== last.time) last = { time, text: new Date(time).toISOString() };
  return last.text;
}
