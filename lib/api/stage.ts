import { channel } from 'node:diagnostics_channel';
import type { Catalogue } from '../engine/catalogue.ts';
import type { Audience, Context, Update } from '../service/context.ts';
import { sdkConnection } from '../store/connection.ts';
import { openTable, type Table } from '../store/table.ts';
import type { Socket } from '../store/watchers.ts';
import type { ServerMessage } from './answers.ts';
import type { Lambda, Trace } from './log.ts';
import { problemOf } from './problems.ts';
import { readBasicSettings, readSettings, type BasicSettings, type Settings } from './settings.ts';

/** All that the functions know of the world. Nothing behind it reads the environment or the time for itself. */
export interface Stage {
  readonly games: Catalogue;
  readonly settings: Settings;
  readonly table: Table;
  now(): number;
  /** Posts to a socket, within a short time. False if the socket is gone. */
  post(socket: Socket, text: string): Promise<boolean>;
  wakeCourier(gameId: string): void;
}

/** A handler's second argument. The local server and the tests add their own stage to what Lambda would give. */
export type Invocation = Lambda & { readonly stage?: Stage };

export interface RequestContext extends Context {
  readonly stage: Stage;
  readonly trace: Trace;
  /** False if the socket is gone. */
  send(socket: Socket, message: ServerMessage): Promise<boolean>;
}

/** A channel that gets the id of each game that is left with new jobs. On AWS nobody listens: the stream tells. */
export const NEW_JOBS = 'parlour:new-jobs';

/** A channel that gets each game that is sent to a watcher, so that a local stage can wake at its `dueAt`. */
export const WATCHED_GAMES = channel('parlour:watched-games');

/** API Gateway can close a connection that is sent a frame of more than 32 KB. */
const MAX_MESSAGE_BYTES = 32_000;

/** Kept between invocations for their open connections. */
const tables = new Map<string, Table>();

/** A stage on AWS's own services and the real clock, but for what `overrides` replace. */
export function openStage(games: Catalogue, settings: Settings, overrides: Partial<Stage> = {}): Stage {
  return {
    games,
    settings,
    table: overrides.table ?? tableOf(settings),
    now: () => Date.now(),
    async post({ socketId, gateway = settings.socketEndpoint }, text) {
      if (!gateway) throw new Error('PARLOUR_SOCKET_ENDPOINT is not set.');
      // Loaded late, so that a game that nobody watches does not pay for this client at a cold start.
      const { postToSocket } = await import('./socket/gateway.ts');
      return postToSocket(gateway, socketId, text, gateway === settings.socketEndpoint);
    },
    wakeCourier: (gameId) => channel(NEW_JOBS).publish(gameId),
    ...overrides,
  };
}

/** The stage that was handed in or, on Lambda, the one that the environment describes. Throws on a bad setting. */
export function stageOf(games: Catalogue, invocation?: Invocation): Stage {
  return invocation?.stage ?? openStage(games, readSettings(process.env));
}

export function basicSettingsOf(invocation?: Invocation): BasicSettings {
  return invocation?.stage?.settings ?? readBasicSettings(process.env);
}

/** The stage as one request uses it: within that request's time, and with its faults going to that request's log line. */
export function openContext(stage: Stage, trace: Trace): RequestContext {
  async function send(socket: Socket, message: ServerMessage): Promise<boolean> {
    if (message.type === 'game' || message.type === 'mine') WATCHED_GAMES.publish(message.game);
    try {
      return await stage.post(socket, fitted(message));
    } catch (error) {
      trace.pushFailures++;
      throw error;
    }
  }
  return {
    stage,
    trace,
    send,
    games: stage.games,
    table: { name: stage.table.name, connection: stage.table.connection, giveUpAt: trace.giveUpAt, now: stage.now },
    limits: stage.settings.limits,
    audience: audienceOf(stage),
    now: stage.now,
    push: (socket, update) => send(socket, messageOf(update, trace)),
    wakeCourier: stage.wakeCourier,
    report: (error) => trace.faults.push(error),
  };
}

function audienceOf({ games, settings }: Stage): Audience {
  const listeners = [games.onEvent && ('onEvent' as const), settings.webhook && ('webhook' as const)];
  return { listeners: listeners.filter((listener) => listener !== undefined), types: settings.events };
}

function messageOf(update: Update, trace: Trace): ServerMessage {
  if ('game' in update) return { type: 'game', ...update };
  if ('message' in update) return { type: 'chat', ...update };
  if ('online' in update) return { type: 'presence', ...update };
  if ('mine' in update) return { type: 'mine', game: update.mine };
  if ('listening' in update) return { type: 'listening' };
  return { type: 'error', gameId: update.gameId, problem: problemOf(update.refusal, trace) };
}

/** Drops the oldest events until the message fits, or else says only that the game changed. The client fetches the rest. */
function fitted(message: ServerMessage): string {
  const text = JSON.stringify(message);
  let excess = Buffer.byteLength(text) - MAX_MESSAGE_BYTES;
  if (excess <= 0 || message.type !== 'game') return text;
  const events = [...message.game.events];
  while (excess > 0 && events.length > 0) excess -= Buffer.byteLength(JSON.stringify(events.shift()));
  const { id: gameId, version } = message.game;
  const shorter: ServerMessage =
    excess > 0 ? { type: 'changed', gameId, version } : { ...message, game: { ...message.game, events } };
  return JSON.stringify(shorter);
}

function tableOf({ table: name, dynamodbUrl }: Settings): Table {
  const address = `${name} ${dynamodbUrl}`;
  const table = tables.get(address) ?? openTable(name, sdkConnection(dynamodbUrl));
  tables.set(address, table);
  return table;
}
