import type * as v from 'valibot';

/** The parts of valibot's schemas that are read here. */
interface Shape {
  readonly type: string;
  readonly wrapped?: Shape;
  readonly item?: Shape;
  readonly entries?: Record<string, Shape>;
  readonly options?: readonly unknown[];
  readonly literal?: unknown;
  readonly key?: string;
}

/**
 * Rewrites input as people really send it into what its schema expects: "3" for 3, "PIG" for "pig", null for absent.
 * Doing it here keeps the schemas plain, so that they say the same thing in OpenAPI.
 */
export function relax(schema: v.GenericSchema, input: unknown): unknown {
  return toShape(schema, input);
}

function toShape(shape: Shape, input: unknown): unknown {
  switch (shape.type) {
    case 'optional':
      return input == null || !shape.wrapped ? undefined : toShape(shape.wrapped, input);
    case 'number':
      return typeof input === 'string' && /^\s*[+-]?\d+\s*$/.test(input) ? Number(input) : input;
    case 'boolean':
      return toWord([true, false], input);
    case 'literal':
      return toWord([shape.literal], input);
    case 'picklist':
      return toWord(shape.options ?? [], input);
    case 'array':
      return Array.isArray(input) ? input.map((item) => (shape.item ? toShape(shape.item, item) : item)) : input;
    case 'union':
      return (shape.options as Shape[]).reduce((relaxed, option) => toShape(option, relaxed), input);
    case 'variant':
      return isObject(input) ? toVariant(shape, input) : input;
    default:
      return shape.entries && isObject(input) ? toFields(shape.entries, input) : input;
  }
}

function toWord(words: readonly unknown[], input: unknown): unknown {
  if (typeof input !== 'string') return input;
  return words.find((word) => String(word).toLowerCase() === input.trim().toLowerCase()) ?? input;
}

function toVariant({ key = '', options }: Shape, input: Record<string, unknown>): unknown {
  const chosen = (options as Shape[]).find(({ entries }) => {
    const tag = entries?.[key];
    return tag && toShape(tag, input[key]) === tag.literal;
  });
  return chosen ? toShape(chosen, input) : input;
}

function toFields(entries: Record<string, Shape>, input: Record<string, unknown>): unknown {
  const fields = Object.entries(input).map(([name, value]) => {
    const shape = Object.hasOwn(entries, name) ? entries[name] : undefined;
    return [name, shape ? toShape(shape, value) : value];
  });
  return Object.fromEntries(fields.filter(([, value]) => value !== undefined));
}

function isObject(input: unknown): input is Record<string, unknown> {
  return typeof input === 'object' && input !== null && !Array.isArray(input);
}
