export { createClient } from './client.ts';
export type { CallOptions, Client, ClientOptions } from './methods.ts';
export { ParlourError, type ErrorCode, type Problem } from './error.ts';
export type * from './types.ts';
export type { Watch, WatchOptions, WatchStatus } from './watch.ts';
export type { ChatState, ChatStore, GameOptions, GameState, GameStore } from './stores/game.ts';
export type { MyGamesState } from './stores/myGames.ts';
export type { Store, StoreStatus } from './stores/store.ts';
export type { TokenSource } from './credentials.ts';
