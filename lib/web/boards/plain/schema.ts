// Reads the marked JSON Schemas of `/v1/rules`. A game that began under earlier rules may not fit them.
import { isCardId } from '../../../rules/deck.ts';

/** The part of JSON Schema that the plain board understands. */
export interface Schema {
  readonly 'x-mark'?: 'card' | 'rank' | 'seat' | 'team' | 'die' | 'per-seat';
  readonly type?: string;
  readonly description?: string;
  readonly default?: unknown;
  readonly const?: unknown;
  readonly enum?: readonly unknown[];
  readonly minimum?: number;
  readonly maximum?: number;
  readonly minLength?: number;
  readonly maxLength?: number;
  readonly items?: Schema;
  readonly prefixItems?: readonly Schema[];
  readonly minItems?: number;
  readonly maxItems?: number;
  readonly properties?: Readonly<Record<string, Schema>>;
  readonly additionalProperties?: Schema | boolean;
  readonly propertyNames?: Schema;
  readonly required?: readonly string[];
  readonly anyOf?: readonly Schema[];
  readonly oneOf?: readonly Schema[];
}

export type Fields = Readonly<Record<string, unknown>>;

/** A value, with the schema that it is of. */
export interface Part {
  readonly value: unknown;
  readonly schema: Schema;
}

export function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The members of a union, or the schema itself. */
export function alternativesOf(schema: Schema): Schema[] {
  return (schema.anyOf ?? schema.oneOf)?.flatMap(alternativesOf) ?? [schema];
}

export function partOf(value: unknown, schema: Schema = {}): Part {
  return { value, schema: alternativesOf(schema).find((each) => fits(value, each)) ?? {} };
}

/** No validation: only enough to tell the members of a union apart. */
export function fits(value: unknown, schema: Schema): boolean {
  const { type, properties = {}, required = [] } = schema;
  if ('const' in schema) return JSON.stringify(value) === JSON.stringify(schema.const);
  if (schema.enum) return schema.enum.includes(value);
  if (type === 'null') return value === null;
  if (type === 'array') return Array.isArray(value);
  if (type !== 'object') return !type || typeof value === (type === 'integer' ? 'number' : type);
  const hasField = (name: string): boolean =>
    alternativesOf(properties[name] ?? {}).some((each) => fits((value as Fields)[name], each));
  return isFields(value) && required.every((name) => name in value && (!isTag(properties[name]) || hasField(name)));
}

function isTag(schema: Schema = {}): boolean {
  return 'const' in schema || 'enum' in schema;
}

export function fieldsOf({ value, schema: { properties, additionalProperties: rest } }: Part): [string, Part][] {
  const other = typeof rest === 'object' ? rest : undefined;
  return Object.entries(value as Fields).map(([name, field]) => [name, partOf(field, properties?.[name] ?? other)]);
}

/** The keys of a record are values too, and may be a player's own words. Undefined for a field that the schema names. */
export function keyOf(name: string, { schema: { propertyNames } }: Part): Part | undefined {
  return propertyNames && partOf(name, propertyNames);
}

export function itemsOf({ value, schema }: Part): Part[] {
  return (value as unknown[]).map((item, index) => partOf(item, schema.prefixItems?.[index] ?? schema.items));
}

/** The id of the card that a part is, whether it is given by its id or spelled out. */
export function cardIn({ value, schema }: Part): number | undefined {
  const id: unknown = Array.isArray(value) ? value[2] : value;
  return schema['x-mark'] === 'card' && isCardId(id as number) ? (id as number) : undefined;
}

/** Undefined unless the part is a card, or a list of nothing but cards. */
export function cardsIn(part: Part): number[] | undefined {
  const parts = Array.isArray(part.value) && !cardIn(part) ? itemsOf(part) : [part];
  const cards = parts.flatMap((each) => cardIn(each) ?? []);
  return cards.length === parts.length ? cards : undefined;
}

export function isPerSeat({ value, schema }: Part): boolean {
  return schema['x-mark'] === 'per-seat' && Array.isArray(value);
}
