import * as v from 'valibot';
import { described, wholeNumber, type Contract, type Fields } from '../../engine/contract.ts';
import { eventFields, resultSchema } from '../../engine/event.ts';
import { LIFE_EVENTS } from '../../engine/position.ts';
import { fairnessSchema, RECORD_FORMAT } from '../../engine/record.ts';
import { summaryFields } from '../../service/answers.ts';
import { withoutOptional } from '../requests.ts';

export type Named = Record<string, v.GenericSchema>;
type ObjectSchema = v.ObjectSchema<Fields, undefined>;

export const lifeEventSchema = v.object({ type: v.picklist(LIFE_EVENTS), ...eventFields });

const recordedLifeEvent = v.object({
  ...lifeEventSchema.entries,
  nonces: v.optional(described('On `start`, one for each seat.', v.array(v.string()))),
});

export interface GameSchemas {
  readonly game: ObjectSchema;
  readonly summary: ObjectSchema;
  readonly record: ObjectSchema;
  readonly view: v.GenericSchema;
  readonly move: v.GenericSchema;
  readonly event: v.GenericSchema;
  /** All of those and their parts, under names that start with the game's own. */
  readonly named: Named;
}

export function gameSchemas(contract: Contract): GameSchemas {
  const kinds = Object.entries(contract.moves).map(([name, { takes, shows }]) => {
    const move = v.object({ move: v.literal(name), ...takes });
    const event = v.object({ type: v.literal(name), ...eventFields, ...shows });
    const played: Fields = Object.keys(takes).length > 0 ? { played: v.optional(move) } : {};
    const recorded = v.object({ ...event.entries, ...played });
    return { name, move, event, recorded };
  });
  const move = unionBy(
    'move',
    kinds.map((kind) => kind.move),
  );
  const event = unionBy('type', [lifeEventSchema, ...kinds.map((kind) => kind.event)]);
  const recordEvent = unionBy('type', [recordedLifeEvent, ...kinds.map((kind) => kind.recorded)]);

  const rules = v.literal(contract.id);
  // An answer states every option, defaults too.
  const options = v.object(
    Object.fromEntries(Object.entries(contract.options).map(([name, schema]) => [name, withoutOptional(schema)])),
  );
  const view = v.object(contract.view);
  const summary = v.object({ rules, options, ...summaryFields });
  const game = v.object({
    ...summary.entries,
    view: described('Null until play starts.', v.nullable(view)),
    legalMoves: described("Complete and exact; empty unless it is the caller's turn.", v.array(move)),
    events: v.array(event),
    fairness: fairnessSchema,
  });
  const record = v.object({
    format: v.literal(RECORD_FORMAT),
    id: summaryFields.id,
    rules,
    rulesVersion: wholeNumber(1),
    options,
    seats: summaryFields.seats,
    fairness: fairnessSchema,
    events: v.array(recordEvent),
    result: resultSchema,
  });

  const whole = { game, summary, record, view, move, event };
  const parts: Named = { ...whole, options, recordEvent };
  for (const kind of kinds)
    Object.assign(parts, { [`${kind.name}Move`]: kind.move, [`${kind.name}Event`]: kind.event });
  const named = Object.entries(parts).map(([part, schema]) => [pascalCase(`${contract.id} ${part}`), schema]);
  return { ...whole, named: Object.fromEntries(named) };
}

export function unionBy(key: string, members: ObjectSchema[]): v.GenericSchema {
  return v.variant(key, members as v.VariantOptions<string>);
}

function pascalCase(words: string): string {
  return words.replace(/(?:^|[^a-z\d]+)([a-z\d])/gi, (_, first: string) => first.toUpperCase());
}
