// A studio's own routes, as its config writes them. The config imports this file, so it loads nothing.
import type * as v from 'valibot';
import type { Player } from '../answers.ts';
import type { Server } from './types.ts';

export const APP_METHODS = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'] as const;
export type AppMethod = (typeof APP_METHODS)[number];

export interface AppRequest<Body = unknown, Caller = Player, Params = Record<string, string>> {
  readonly player: Caller;
  readonly params: Readonly<Params>;
  readonly query: Readonly<Record<string, string | undefined>>;
  readonly body: Body;
}

/** A route as it is served, whichever form it was written in. */
export interface AppRoute {
  readonly body?: v.GenericSchema;
  readonly answer?: v.GenericSchema;
  /** It needs no token, so `player` may be null. */
  readonly public?: boolean;
  handle(request: AppRequest<unknown, Player | null>, server: Server): unknown;
}

export function longFormOf(route: unknown): AppRoute {
  return (typeof route === 'function' ? { handle: route } : route) as AppRoute;
}

export type ParamNames<Key> = Key extends `${string}{${infer Name}}${infer Rest}` ? Name | ParamNames<Rest> : never;

type BodyOf<Key, Fields> = Fields extends { body: infer Schema extends v.GenericSchema }
  ? v.InferOutput<Schema>
  : Key extends `GET ${string}`
    ? undefined
    : Record<string, unknown>;

type CallerOf<Fields> = Fields extends { public: infer Is } ? (Is extends false ? Player : Player | null) : Player;

type Literal = '' | 0 | boolean | readonly Literal[] | { readonly [name: string]: Literal };

/** The last part is always `never`. Without it the compiler would widen a handler's `{ kind: 'gift' }` to any string. */
type AnswerOf<Fields> =
  | (Fields extends { answer: infer Schema extends v.GenericSchema }
      ? v.InferInput<Schema> | (null extends v.InferInput<Schema> ? undefined : never)
      : unknown)
  | (Fields extends string ? Literal : never);

type Handler<Key, Fields> = (
  request: AppRequest<BodyOf<Key, Fields>, CallerOf<Fields>, Record<ParamNames<Key>, string>>,
  server: Server,
) => AnswerOf<Fields> | Promise<AnswerOf<Fields>>;

/**
 * By method and path, such as `GET /wallet` or `POST /cups/{id}/entries`. They are served under `/v1/app`. The compiler
 * works out `Fields` backwards from each long form, before it comes to the handlers, which it then types from them.
 */
export type AppRoutes<Fields> = {
  readonly [Key in keyof Fields]:
    | Handler<Key, unknown>
    | ({ readonly [Name in keyof Fields[Key]]: Fields[Key][Name] } & {
        readonly public?: boolean;
        readonly handle: Handler<Key, Fields[Key]>;
      });
};

/**
 * Types routes that are written outside `defineConfig`.
 *
 * @example
 * export const routes = defineRoutes({ 'GET /cups/{id}': ({ params }, server) => server.storage.get(null, params.id) });
 */
export function defineRoutes<Fields, Routes>(routes: Routes & AppRoutes<Fields>): Routes {
  return routes;
}
