import * as v from 'valibot';
import { Refusal } from '../service/refusal.ts';
import { relax } from './relax.ts';

const MAX_FIELD_SHOWN = 60;

const KINDS: Record<string, string> = {
  number: 'a whole number',
  integer: 'a whole number',
  string: 'text',
  boolean: 'true or false',
  array: 'a list',
  object: 'an object',
  strict_object: 'an object',
};

/** Refuses with a sentence that names the field. It never repeats a value, which could be a token. */
export function validate<Schema extends v.GenericSchema>(schema: Schema, input: unknown): v.InferOutput<Schema> {
  const parsed = v.safeParse(schema, relax(schema, input), { abortEarly: true });
  if (parsed.success) return parsed.output;
  const [issue] = parsed.issues;
  const field = JSON.stringify((v.getDotPath(issue) ?? 'body').replace(/\.(\d+)/g, '[$1]').slice(0, MAX_FIELD_SHOWN));
  throw new Refusal('invalid-request', `${field} ${complaint(issue)}.`);
}

function complaint(issue: v.BaseIssue<unknown>): string {
  const { type, expected, requirement } = issue;
  if (expected === 'never') return 'is not a field of this request. Check its spelling, or leave it out';
  if (issue.input === undefined) return type === 'variant' ? `is required: ${choices(expected)}` : 'is required';
  if (type in KINDS) return `must be ${KINDS[type]}`;
  switch (type) {
    case 'min_value':
      return `must be at least ${requirement}`;
    case 'max_value':
      return `must be at most ${requirement}`;
    case 'max_length':
      return `is too long: its length may be at most ${requirement}`;
    case 'literal':
    case 'picklist':
    case 'variant':
      return `must be ${choices(expected)}`;
    case 'check':
    case 'regex':
      return issue.message;
    default:
      return 'is not valid';
  }
}

/** From valibot's `("a" | "b")`. */
function choices(expected: string | null): string {
  return (expected ?? '').replace(/^\(|\)$/g, '').replaceAll(' | ', ' or ');
}
