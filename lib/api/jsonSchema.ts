import { toJsonSchema } from '@valibot/to-json-schema';
import type * as v from 'valibot';

/** Checks that JSON Schema cannot state, such as a name's, are left to the schema's description. */
export function jsonSchemaOf(schema: v.GenericSchema): Record<string, unknown> {
  const converted = toJsonSchema(schema, { target: 'draft-2020-12', typeMode: 'input', errorMode: 'ignore' });
  delete converted.$schema;
  return { ...converted };
}
