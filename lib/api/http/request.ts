import type { APIGatewayProxyEventV2 } from 'aws-lambda';
import * as v from 'valibot';
import type { Catalogue } from '../../engine/catalogue.ts';
import { Refusal } from '../../service/refusals.ts';
import { MAX_KEY_LENGTH, readJsonObject, validate } from '../input.ts';
import { schemaOf, type Route } from '../route.ts';
import { isList } from '../schemaInternals.ts';

const EMPTY_BODY = v.strictObject({});

/** API Gateway lower-cases names; serverless-offline and hand-made events may not. */
export function headerOf({ headers }: APIGatewayProxyEventV2, name: string): string | undefined {
  return headers?.[name] ?? Object.entries(headers ?? {}).find(([other]) => other.toLowerCase() === name)?.[1];
}

export function idempotencyKeyOf(event: APIGatewayProxyEventV2): string | undefined {
  const key = headerOf(event, 'idempotency-key')?.trim() || undefined;
  if (!key || key.length <= MAX_KEY_LENGTH) return key;
  throw new Refusal('invalid-request', `"Idempotency-Key" must have at most ${MAX_KEY_LENGTH} characters.`);
}

export function fieldsOf(
  { method, body = EMPTY_BODY, query }: Route,
  games: Catalogue,
  event: APIGatewayProxyEventV2,
): object {
  if (method === 'POST') return validate(schemaOf(body, games), readJsonObject(event, 'body')) as object;
  const schema = query && schemaOf(query, games);
  return schema ? validate(schema, queryOf(schema.entries, event)) : {};
}

/** An empty parameter is an absent one, and unknown ones, such as a cache buster, are passed over. */
function queryOf(entries: v.ObjectEntries, { queryStringParameters }: APIGatewayProxyEventV2): object {
  const given = Object.entries(entries).flatMap(([name, schema]) => {
    const text = queryStringParameters?.[name]?.trim() ?? '';
    const value = isList(schema) ? text.split(',').filter((item) => item.trim()) : text;
    return value.length > 0 ? [[name, value]] : [];
  });
  return Object.fromEntries(given);
}
