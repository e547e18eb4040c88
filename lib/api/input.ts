import * as v from 'valibot';
import type { PostedSeatOptions } from '../service/lobby/seating.ts';
import { Refusal } from '../service/refusals.ts';
import { coerce } from './schemaInternals.ts';

/** Of an `Idempotency-Key`. */
export const MAX_KEY_LENGTH = 255;
const MAX_BODY_BYTES = 16 * 1024;
const MAX_FIELD_SHOWN = 60;

const UTF_8 = new TextDecoder('utf-8', { fatal: true });

const KINDS: Record<string, string> = {
  number: 'a whole number',
  integer: 'a whole number',
  string: 'text',
  boolean: 'true or false',
  array: 'a list',
  object: 'an object',
  strict_object: 'an object',
};

/** Both kinds of API Gateway event carry their body like this. */
export interface Payload {
  readonly body?: string | null;
  readonly isBase64Encoded?: boolean;
}

/** A body is JSON whatever its content type says, and an empty one is `{}`. */
export function readJsonObject({ body, isBase64Encoded }: Payload, what: 'body' | 'message'): object {
  if (!body) return {};
  const bytes = Buffer.from(body, isBase64Encoded ? 'base64' : 'utf8');
  if (bytes.length > MAX_BODY_BYTES) {
    throw new Refusal('too-large', `The ${what} is ${bytes.length} bytes, and the limit is ${MAX_BODY_BYTES}.`);
  }
  const text = decodeText(bytes)?.trim();
  if (text === undefined) throw new Refusal('invalid-request', `The ${what} is not text. Send JSON in UTF-8.`);

  let value: unknown;
  try {
    value = JSON.parse(text || '{}') ?? {};
  } catch {
    throw new Refusal('invalid-request', `The ${what} is not valid JSON. Check its quotes, commas and braces.`);
  }
  if (typeof value === 'object' && !Array.isArray(value)) return value as object;
  throw new Refusal('invalid-request', `The ${what} must be a JSON object, in braces.`);
}

/** Refuses with a sentence that names the field. It never repeats a value, which could be a token. */
export function validate<Schema extends v.GenericSchema>(schema: Schema, input: unknown): v.InferOutput<Schema> {
  const asSent = v.safeParse(schema, input, { abortEarly: true });
  const parsed = asSent.success ? asSent : v.safeParse(schema, coerce(schema, input), { abortEarly: true });
  if (parsed.success) return parsed.output;
  const [issue] = parsed.issues;
  // What a player types is refused in a whole sentence, which a frontend can show as it is.
  if (issue.type === 'check' && issue.message.endsWith('.')) throw new Refusal('invalid-request', issue.message);
  const field = JSON.stringify((v.getDotPath(issue) ?? 'body').replace(/\.(\d+)/g, '[$1]').slice(0, MAX_FIELD_SHOWN));
  throw new Refusal('invalid-request', `${field} ${complaint(issue)}.`);
}

function complaint(issue: v.BaseIssue<unknown>): string {
  const { type, expected, requirement } = issue;
  if (expected === 'never') return 'is not a field of this request. Check its spelling, or leave it out';
  if (issue.input === undefined) return type === 'variant' ? `is required: ${choices(expected)}` : 'is required';
  // A schema's own words come first.
  if (issue.message.startsWith('must ')) return issue.message;
  if (type in KINDS) return `must be ${KINDS[type]}`;
  switch (type) {
    case 'min_value':
      return `must be at least ${requirement}`;
    case 'max_value':
      return `must be at most ${requirement}`;
    case 'min_length':
      return `is too short: its length must be at least ${requirement}`;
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

/** Reads UTF-8, or the UTF-16 that Windows tools write, with or without a byte-order mark. Null if it is neither. */
export function decodeText(bytes: Uint8Array): string | null {
  try {
    const encoding = encodingOf(bytes);
    return (encoding === 'utf-8' ? UTF_8 : new TextDecoder(encoding, { fatal: true })).decode(bytes);
  } catch {
    return null;
  }
}

/** JSON starts with an ASCII character, so a zero byte beside it gives UTF-16 away even with no mark. */
function encodingOf([first, second]: Uint8Array): string {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || first === 0) return 'utf-16be';
  return 'utf-8';
}

/** Lets a use case check a request's seat options once it has loaded the game. */
export function withSeatOptions<Request extends { seatOptions?: object }>(
  request: Request,
): Request & PostedSeatOptions {
  const { seatOptions: posted } = request;
  return {
    ...request,
    seatOptionsUnder: ({ seatOptions = {} }) =>
      posted && validate(v.object({ seatOptions: v.strictObject(seatOptions) }), { seatOptions: posted }).seatOptions,
  };
}
