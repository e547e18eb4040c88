// What a test sees of a stage.
import type { Server, Session } from '../../api/answers.ts';

export interface StageOptions {
  /** Those of a deployed stage, such as `{ PARLOUR_QUOTAS: 'on' }`. Quotas and the log are off unless given. */
  readonly settings?: Readonly<Record<`PARLOUR_${string}`, string | number | undefined>>;
  /** The stage's clock moves only by `wait`, so a test can act inside a short window however slow the machine is. */
  readonly freezeTime?: boolean;
  /** Gets each failure that a deployed stage would log, such as what the rules threw. Without it, they are printed. */
  onError?(error: unknown): void;
}

export interface StageRequest {
  readonly token?: string;
  /** Sent as JSON. Text and bytes are sent as they are. */
  readonly body?: unknown;
  readonly headers?: Readonly<Record<string, string>>;
  /** The caller's address, by which sign-ups are counted. */
  readonly sourceIp?: string;
}

export interface StageAnswer<Body = Record<string, unknown>> {
  readonly status: number;
  /** By their names in lower case. */
  readonly headers: Record<string, string>;
  /** Parsed. An answer such as 304 has none. */
  readonly body: Body;
}

/** It answers an HTTP event with what API Gateway takes. */
export type StageHandler = <Result = { statusCode: number; headers: Record<string, string>; body: string }>(
  event: object,
  context?: object,
) => Promise<Result>;

export interface TestStage {
  /** With `fetch`, for a client: `createClient({ url: stage.url, fetch: stage.fetch })`. Nothing listens there. */
  readonly url: string;
  readonly fetch: typeof fetch;
  /** A refusal is an answer like any other. */
  request<Body = Record<string, unknown>>(
    method: string,
    path: string,
    options?: StageRequest,
  ): Promise<StageAnswer<Body>>;
  /** The one that the config's hooks, routes and `onEvent` get. */
  readonly server: Server;
  signUp(name?: string): Promise<Session>;
  /** The Lambda handler of a function, such as `startGame`, or of a move, bound to this stage. */
  handler(name: string): StageHandler;
  /** The stage's time, in milliseconds since 1970. */
  now(): number;
  /** Moves the stage's clock forward at once. */
  wait(ms: number): void;
  /** What a deployed stage does each minute: runs the clocks that are due, deletes expired games and delivers. */
  sweep(): Promise<{ looked: number; deleted: number; failed: number }>;
  /**
   * What a deployed stage does by itself within moments of a change: calls `onEvent` and the webhook, and counts
   * ratings. The numbers are of notices. One that failed is tried again by the next call, until its waits grow.
   */
  deliver(): Promise<{ delivered: number; failed: number; dropped: number }>;
  stop(): Promise<void>;
}
