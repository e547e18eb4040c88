// A call to one of a project's own routes, with its types from the config.
import type { GenericSchema, InferInput, InferOutput } from 'valibot';
import type { AppMethod, ParamNames } from '../service/backend/routes.ts';
import { clientError } from './error.ts';
import type { Call } from './transport.ts';

/** A client that is not told of a config takes any route. */
export type RoutesIn<P> = 'routes' extends keyof P
  ? NonNullable<P['routes']>
  : Record<`${AppMethod} /${string}`, unknown>;

type Part<Name extends string, Value> = object extends Value ? { [N in Name]?: Value } : { [N in Name]: Value };
type Text = string | number | boolean;

type ParamsPart<Key> = [ParamNames<Key>] extends [never]
  ? { params?: string extends Key ? Record<string, Text> : never }
  : { params: Record<ParamNames<Key>, Text> };

type BodyPart<Key, Route> = Route extends { body: infer Schema extends GenericSchema }
  ? Part<'body', InferInput<Schema>>
  : { body?: Key extends `GET ${string}` ? never : object };

export type AppInput<Key, Route> = ParamsPart<Key> &
  BodyPart<Key, Route> & { query?: Record<string, Text | null | undefined> };

export interface AppOptions {
  signal?: AbortSignal;
  /** Whether the route is safe to repeat. Unless this says, only a GET is. */
  retry?: boolean;
}

/** The request may be left out if all of its parts may. */
export type AppArguments<Input> = object extends Input
  ? [request?: Input, options?: AppOptions]
  : [request: Input, options?: AppOptions];

type Returned<Route> = Route extends { answer: infer Schema extends GenericSchema }
  ? InferOutput<Schema>
  : Route extends { handle: infer Handle }
    ? Returned<Handle>
    : Route extends (...given: never) => infer Result
      ? Awaited<Result>
      : unknown;

/** A branded string counts as an object too, so text is told apart first. */
type Json<T> = T extends Text
  ? T
  : T extends { toJSON(): infer Sent }
    ? Sent
    : T extends object
      ? { [K in keyof T]: Json<T[K]> }
      : T;
// eslint-disable-next-line @typescript-eslint/no-invalid-void-type -- It is what a handler with no `return` gives.
type Sent<T> = T extends void ? null : Json<T>;

export type AppAnswer<Route> = Sent<Returned<Route>>;

export function appCall(
  key: string,
  { params, query, body }: { params?: Record<string, Text>; query?: object; body?: object } = {},
  options?: AppOptions,
): Call {
  const [method, template = ''] = key.split(' ');
  const path = template.replace(/\{(\w+)\}/g, (_, name: string) => {
    const text = String(params?.[name] ?? '');
    // With any of these the address would be that of another route.
    if (/^\.{0,2}$/.test(text)) throw clientError('invalid-request', `${key} needs its "${name}".`);
    return encodeURIComponent(text);
  });
  return { method, path: `/app${path}`, query, body, noRetry: !(options?.retry ?? method === 'GET'), anyJson: true };
}
