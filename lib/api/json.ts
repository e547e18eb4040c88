import { Refusal } from '../service/refusal.ts';
import { decodeText } from './text.ts';

const MAX_BODY_BYTES = 16 * 1024;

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
