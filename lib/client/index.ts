export { createClient, type CallOptions, type Client, type ClientOptions } from './client.ts';
export { ParlourError, type ErrorCode, type Problem } from './error.ts';
export type * from './types.ts';
export type { Watch, WatchOptions, WatchStatus } from './watch.ts';
