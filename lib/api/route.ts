// What a row of the route table says.
import type * as v from 'valibot';
import type { Catalogue } from '../engine/catalogue.ts';
import { APP_METHODS } from '../service/backend/routes.ts';
import type { HookName } from '../service/backend/types.ts';
import type { Caller } from '../service/context.ts';
import type { RefusalCode } from '../service/refusals.ts';
import type { RequestContext } from './stage.ts';

/** A project's own routes are under it, and none of ours is. */
export const APP_PATH = '/v1/app';

/** A stack has a limit on its resources, so the gateway has one route for each method, however many the project has. */
export const APP_ROUTE_KEYS = APP_METHODS.map((method) => `${method} ${APP_PATH}/{path+}`);

/** A schema, or the way to make it from a stage's games. */
type ForStage<Schema> = Schema | ((games: Catalogue) => Schema);

export interface Route {
  readonly method: 'GET' | 'POST' | 'PUT' | 'DELETE';
  readonly path: string;
  readonly summary: string;
  /** The role in serverless.yml that allows the calls which it makes. The routes of an area name the same one. */
  readonly role: `${string}Role`;
  /** The name of the function that it shares with other routes. Without one, it has a function under its own name. */
  readonly area?: string;
  /** Those of a project's hooks that it may run. */
  readonly hooks?: readonly HookName[];
  /** A token that is sent must still be good. */
  readonly tokenOptional?: true;
  /** It checks a token and asks no more, which spares its role the write that an identity's first use makes. */
  readonly ignoresCaller?: true;
  readonly query?: ForStage<v.ObjectSchema<v.ObjectEntries, undefined>>;
  /** A POST with none takes an empty object. */
  readonly body?: ForStage<v.GenericSchema>;
  /** Answers 201. */
  readonly created?: true;
  /** Answers with an ETag, and with 304 to a matching If-None-Match or `etag` parameter. */
  readonly tagged?: true;
  /** Its answer is large, and the same for everyone until the next deploy. So it is gzipped, and may be cached. */
  readonly cached?: true;
  /** Heeds an `Idempotency-Key`, as does any route that can refuse one. */
  readonly keyed?: true;
  /** The name of its schema in openapi/components.ts. Null answers 204. */
  readonly answer: string | null;
  /** Beside those that any request can get: a bad request or token, and the server's own failures. */
  readonly refusals?: readonly RefusalCode[];
}

type Output<Schema> = Schema extends (games: Catalogue) => infer Made
  ? Output<Made>
  : Schema extends v.GenericSchema
    ? v.InferOutput<Schema>
    : unknown;

/** A request as a use case takes it: the fields of its body or query, the id in its path, and who sent it. */
type Input<R extends Route> = Output<R extends { body: infer Body } ? Body : null> &
  Output<R extends { query: infer Query } ? Query : null> & {
    readonly id: string;
    readonly key?: string;
    readonly caller: R extends { ignoresCaller: true }
      ? unknown
      : R extends { tokenOptional: true }
        ? Caller | null
        : Caller;
    /** The caller's address, as quotas count it. */
    readonly network: string;
    /** The `Host` header, which anyone can fill with anything. */
    readonly host?: string;
  };

export interface ServedRoute extends Route {
  useCase(context: RequestContext, input: never): unknown;
}

/** A row of the table. The compiler checks that the use case takes the request which the row describes. */
export function route<const R extends Route>(
  useCase: (context: RequestContext, input: Input<NoInfer<R>>) => unknown,
  row: R,
): ServedRoute {
  return { ...row, useCase };
}

/** API Gateway's keys for a route. Monitors ask with HEAD, so what needs neither a token nor an id answers that too. */
export function routeKeysOf({ method, path, tokenOptional }: Route): string[] {
  const isMonitored = method === 'GET' && tokenOptional && !path.includes('{');
  return [`${method} ${path}`, ...(isMonitored ? [`HEAD ${path}`] : [])];
}

/** Whether it heeds an `Idempotency-Key`. The others ignore one. */
export function takesKey({ keyed, refusals = [] }: Route): boolean {
  return keyed ?? refusals.includes('key-reused');
}

export function schemaOf<Schema extends v.GenericSchema>(schema: ForStage<Schema>, games: Catalogue): Schema {
  return typeof schema === 'function' ? schema(games) : schema;
}
