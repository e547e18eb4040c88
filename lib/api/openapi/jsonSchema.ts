import {
  toJsonSchema,
  toJsonSchemaDefs,
  type ConversionConfig,
  type JsonSchema,
  type OverrideActionContext,
  type OverrideSchemaContext,
} from '@valibot/to-json-schema';
import * as v from 'valibot';
import { dieSchema, perSeat, seatSchema, teamSchema } from '../../engine/fieldSchemas.ts';
import { cardIdSchema, cardSchema, rankSchema } from '../../rules/cards.ts';
import { staticCopier } from '../schemaInternals.ts';

type Overrides = Pick<ConversionConfig, 'overrideRef' | 'overrideSchema' | 'overrideAction'>;
export type TypeMode = 'input' | 'output';

/** A game is bundled apart and has its own copies of these schemas, so each is known by its description. */
const MARKS = new Map([
  [v.getDescription(cardIdSchema), 'card'],
  [v.getDescription(cardSchema), 'card'],
  [v.getDescription(rankSchema), 'rank'],
  [v.getDescription(seatSchema), 'seat'],
  [v.getDescription(teamSchema), 'team'],
  [v.getDescription(dieSchema), 'die'],
  [v.getDescription(perSeat(v.unknown())), 'per-seat'],
]);

/** After one of these a value may be of any type. */
const RESHAPING =
  /^((raw_)?transform|(find|map|reduce)_items?|(parse|stringify)_\w+|to_(bigint|boolean|date|number|string))$/;

/** What a schema takes, or gives. Checks that JSON Schema cannot state, such as a name's, are left to its description. */
export function jsonSchemaOf(
  schema: v.GenericSchema,
  overrides?: Overrides,
  typeMode: TypeMode = 'input',
): Record<string, unknown> {
  const converted = toJsonSchema(staticCopier()(schema), configOf(typeMode, overrides));
  delete converted.$schema;
  return { ...converted };
}

/** With `x-mark` on cards, seats and the like. A strict validator refuses that keyword, so no other schema has it. */
export function markedSchemaOf(schema: v.GenericSchema, typeMode: TypeMode): Record<string, unknown> {
  return jsonSchemaOf(schema, { overrideAction: withMark }, typeMode);
}

/** What each of the schemas gives. Where one holds another, it refers to it by its name. */
export function jsonSchemasOf(
  named: Record<string, v.GenericSchema>,
  overrides: Overrides,
): Record<string, JsonSchema> {
  const copy = staticCopier();
  const copies = Object.entries(named).map(([name, schema]) => [name, copy(schema)] as const);
  return toJsonSchemaDefs(Object.fromEntries(copies), configOf('output', overrides));
}

function configOf(typeMode: TypeMode, overrides: Overrides = {}): ConversionConfig {
  const { overrideRef, overrideSchema, overrideAction } = overrides;
  return {
    target: 'draft-2020-12',
    errorMode: 'ignore',
    typeMode,
    overrideRef,
    overrideAction: (context) => overrideAction?.(context) ?? withoutFalseClaims(context),
    overrideSchema: (context) => overrideSchema?.(context) ?? withoutEmptyPrefix(context),
  };
}

function withMark({ jsonSchema: { description, ...rest } }: OverrideActionContext): JsonSchema | undefined {
  const mark = MARKS.get(description);
  return mark ? ({ ...rest, 'x-mark': mark } as JsonSchema) : undefined;
}

/** The converter keeps the type that a transformation has replaced, and a pattern whose flags it has dropped. */
function withoutFalseClaims({ valibotAction, jsonSchema }: OverrideActionContext): JsonSchema | undefined {
  const { type, requirement } = valibotAction as { type: string; requirement?: RegExp };
  if (RESHAPING.test(type)) return { description: jsonSchema.description };
  const hadFlags = type === 'regex' && /[imsv]/.test(requirement?.flags ?? '');
  return hadFlags && jsonSchema.pattern === requirement?.source ? { ...jsonSchema, pattern: undefined } : undefined;
}

/** The converter writes a tuple without fixed items with an empty `prefixItems`, which JSON Schema forbids. */
function withoutEmptyPrefix({ jsonSchema: { prefixItems, items } }: OverrideSchemaContext): JsonSchema | undefined {
  if (prefixItems?.length !== 0) return undefined;
  return items ? { type: 'array', items } : { type: 'array', const: [] };
}
