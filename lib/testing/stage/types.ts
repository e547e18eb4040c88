// What a test sees of a stage.
import type { Server, Session } from '../../api/answers.ts';

export interface StageOptions {
  /**
   * Such as `{ PARLOUR_QUOTAS: 'on' }`. Quotas and the log are off unless given.
   *
   * They are those of a deployed stage. The environment's are not read.
   */
  readonly settings?: Readonly<Record<`PARLOUR_${string}`, string | number | undefined>>;
  /** The clock moves only by `wait`, so a slow machine cannot miss a short timer. */
  readonly freezeTime?: boolean;
  /**
   * Gets each failure that would be logged, such as what the rules threw. Throw it again to fail the request's test.
   *
   * Without it, they are printed.
   */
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
  /**
   * For `createClient`.
   *
   * Nothing listens there, so give the client `fetch` too.
   */
  readonly url: string;
  /** For `createClient`, or other code that takes a `fetch`. */
  readonly fetch: typeof fetch;
  /**
   * Takes `{ token, body, headers, sourceIp }`, and gives `{ status, headers, body }`, for a refusal too.
   *
   * What API Gateway refuses by itself gets `{ message }`: 400 for a malformed `%` in the path, 413 for a body over 10
   * MB, and 431 for more than 10 KB of address and headers.
   */
  request<Body = Record<string, unknown>>(
    method: string,
    path: string,
    options?: StageRequest,
  ): Promise<StageAnswer<Body>>;
  /** The `server` that hooks and routes get. */
  readonly server: Server;
  /** Gives a new guest's `{ player, token, expiresAt }`. */
  signUp(name?: string): Promise<Session>;
  /** The Lambda handler of a function, such as `startGame`, or of a move. */
  handler(name: string): StageHandler;
  /** The stage's time, in milliseconds since 1970. */
  now(): number;
  /**
   * Moves the stage's clock forward at once.
   *
   * The gap is never taken for an outage.
   */
  wait(ms: number): void;
  /** Runs the clocks that are due, deletes expired games and retries notices, as a deployed stage does each minute. */
  sweep(): Promise<{ looked: number; deleted: number; failed: number }>;
  /**
   * Calls `onEvent` and the webhook, and counts ratings, as a deployed stage does just after a change.
   * With `{ twice: true }`, `onEvent` gets each notice twice.
   *
   * The numbers are of notices. One that failed is tried again by the next call, until its waits grow.
   */
  deliver(options?: { twice?: boolean }): Promise<{ delivered: number; failed: number; dropped: number }>;
  /** Ends the stage. Stop a client's watches first, or they keep trying. */
  stop(): Promise<void>;
}
