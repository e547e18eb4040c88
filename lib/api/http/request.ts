import type { APIGatewayProxyEventV2 } from 'aws-lambda';
import type * as v from 'valibot';
import type { Caller } from '../../service/context.ts';
import { Refusal } from '../../service/refusal.ts';
import { readJsonObject } from '../json.ts';
import { emptyBody } from '../requests.ts';
import type { Route } from '../routes.ts';
import { validate } from '../validate.ts';

const MAX_KEY_LENGTH = 255;

type Output<Schema> = Schema extends v.GenericSchema ? v.InferOutput<Schema> : unknown;

/** A request as a use case takes it: the fields of its body or query, the id in its path, and who sent it. */
export type Input<R extends Route> = Output<R extends { body: infer Body } ? Body : null> &
  Output<R extends { query: infer Query } ? Query : null> & {
    readonly id: string;
    readonly caller: R extends { open: true } ? Caller | null : Caller;
  };

/** API Gateway lower-cases names; serverless-offline and hand-made events may not. */
export function headerOf({ headers }: APIGatewayProxyEventV2, name: string): string | undefined {
  return headers?.[name] ?? Object.entries(headers ?? {}).find(([other]) => other.toLowerCase() === name)?.[1];
}

export function idempotencyKeyOf(event: APIGatewayProxyEventV2): string | undefined {
  const key = headerOf(event, 'idempotency-key')?.trim() || undefined;
  if (!key || key.length <= MAX_KEY_LENGTH) return key;
  throw new Refusal('invalid-request', `"Idempotency-Key" must have at most ${MAX_KEY_LENGTH} characters.`);
}

export function fieldsOf(route: Route, event: APIGatewayProxyEventV2): object {
  if (route.method === 'POST') return validate(route.body ?? emptyBody, readJsonObject(event, 'body')) as object;
  return route.query ? validate(route.query, queryOf(route.query.entries, event)) : {};
}

/** An empty parameter is an absent one, and unknown ones, such as a cache buster, are passed over. */
function queryOf(entries: v.ObjectEntries, { queryStringParameters }: APIGatewayProxyEventV2): object {
  const given = Object.entries(entries).flatMap(([name, schema]) => {
    const text = queryStringParameters?.[name]?.trim() ?? '';
    const isList = 'wrapped' in schema && (schema.wrapped as v.GenericSchema).type === 'array';
    const value = isList ? text.split(',').filter((item) => item.trim()) : text;
    return value.length > 0 ? [[name, value]] : [];
  });
  return Object.fromEntries(given);
}
