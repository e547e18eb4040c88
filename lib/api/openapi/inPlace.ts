import type { JsonSchema } from '@valibot/to-json-schema';
import type * as v from 'valibot';
import { reference } from './components.ts';
import { jsonSchemaOf, type TypeMode } from './jsonSchema.ts';

/**
 * A schema that is written in place, not as a component: generators make a component's fields with defaults required.
 * `parts` are the schemas that it refers to, which the document must hold as components. `owner` begins their names.
 */
export function inPlace(
  owner: string,
  source: v.GenericSchema,
  typeMode: TypeMode,
): { schema: JsonSchema; isRequired: boolean; parts: object } {
  const partName = (id: string): string => `${owner}.${id}`;
  const { $defs = {}, ...schema } = jsonSchemaOf(
    source,
    { overrideRef: ({ referenceId }) => reference('schemas', partName(referenceId)).$ref },
    typeMode,
  ) as JsonSchema;
  const parts = Object.fromEntries(Object.entries($defs).map(([id, part]) => [partName(id), part]));
  return { schema, isRequired: schema.required?.length !== 0, parts };
}
