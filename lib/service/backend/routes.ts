// A studio's own routes, as its config writes them. The config imports this file, so it loads next to nothing.
import type * as v from 'valibot';
import type { Player } from '../answers.ts';
import type { Server } from './types.ts';

export const APP_METHODS = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'] as const;
export type AppMethod = (typeof APP_METHODS)[number];

export interface AppRequest<Body = unknown, Caller = Player> {
  readonly player: Caller;
  readonly params: Readonly<Record<string, string>>;
  readonly query: Readonly<Record<string, string | undefined>>;
  readonly body: Body;
}

export type AppHandler = (request: AppRequest, server: Server) => unknown;

export interface AppRoute {
  readonly body?: v.GenericSchema;
  readonly answer?: v.GenericSchema;
  /** It needs no token, so `player` may be null. */
  readonly public?: boolean;
  handle(request: AppRequest<unknown, Player | null>, server: Server): unknown;
}

/** By method and path, such as `GET /wallet` or `POST /cups/{id}/entries`. They are served under `/v1/app`. */
export type AppRoutes = Readonly<Record<string, AppHandler | AppRoute>>;

export function longFormOf(route: unknown): AppRoute {
  return (typeof route === 'function' ? { handle: route } : route) as AppRoute;
}
