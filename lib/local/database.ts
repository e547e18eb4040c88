import { once } from 'node:events';
import { access, chmod, constants, mkdir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { Transport } from '../store/direct.ts';
import { inBatches } from './dynalite.ts';
import { causeOf, StartFailure } from './startup.ts';

export interface Database {
  /** For other programs, and for functions that bring their own client. It holds a secret. */
  readonly endpoint: string;
  readonly transport: Transport;
  /** The folder is free once this has ended. */
  readonly thread: Worker;
}

/** The messages to and from the thread are lists of these. */
export type Call = readonly [id: number, operation: string, body: string];
export type Answer = readonly [id: number, status: number, body: string];

const WAY_OUT = 'Choose another with --data.';

/** LevelDB deletes files that look like its own, so it gets a folder that holds nothing else. */
export function databaseIn(data: string): string {
  return join(data, 'dynamodb');
}

/** The embedded DynamoDB. It runs in a thread, which gets a core of its own and cannot outlive the server. */
export async function startDatabase(data: string, ifInUse = WAY_OUT): Promise<Database> {
  const folder = resolve(data);
  const path = databaseIn(folder);
  try {
    // The table holds the key that signs tokens, and every hidden card.
    await mkdir(path, { recursive: true, mode: 0o700 });
    // A copy, such as a backup that was put back, may have lost its mode.
    await chmod(path, 0o700);
    await access(path, constants.W_OK);
  } catch (error) {
    const notWritable = `the data folder ${folder} is not writable (${causeOf(error)}). ${WAY_OUT}`;
    throw new StartFailure(lackOfRoom(folder, error as Error) ?? notWritable);
  }

  // The command's bundle and that of `parlour/server` lie side by side.
  const thread = new Worker(new URL('../cli/databaseThread.js', import.meta.url), {
    workerData: path,
    // A script's own flags, such as --input-type, would keep it from starting.
    execArgv: [],
    resourceLimits: { maxYoungGenerationSizeMb: 12 },
  });
  try {
    const [endpoint] = (await once(thread, 'message')) as [string];
    thread.on('error', (error: Error) => stopOnFailedWrite(folder, error));
    return { endpoint, transport: transportTo(thread), thread };
  } catch (error) {
    const noRoom = lackOfRoom(folder, error as Error);
    if (noRoom) throw new StartFailure(noRoom);
    const locked = causeOf(error) === 'LEVEL_LOCKED';
    const trouble = locked ? 'is in use by another server' : `cannot be opened (${(error as Error).message})`;
    throw new StartFailure(`the data folder ${folder} ${trouble}. ${locked ? ifInUse : WAY_OUT}`);
  }
}

function transportTo(thread: Worker): Transport {
  const waiting = new Map<number, (answer: [number, string]) => void>();
  let lastId = 0;
  thread.on('message', (answers: Answer[]) => {
    for (const [id, status, body] of answers) {
      waiting.get(id)?.([status, body]);
      waiting.delete(id);
    }
  });
  const call = inBatches<Call>((calls) => thread.postMessage(calls));
  return (operation, body) =>
    new Promise((resolve) => {
      waiting.set(++lastId, resolve);
      call([lastId, operation, body]);
    });
}

/** The database dies with its first error. It answers only after a flush, so all that was acknowledged is kept. */
function stopOnFailedWrite(folder: string, error: Error): never {
  if (!error.message.includes('IO error')) throw error;
  console.error(`parlour: ${lackOfRoom(folder, error) ?? `the data folder ${folder} has failed (${error.message}).`}`);
  process.exit(1);
}

/** LevelDB has one code for every failure of the disk, and gives the cause only in the system's words. */
function lackOfRoom(folder: string, { message }: Error): string | undefined {
  const [cause] = /No space left on device|Dis[ck] quota exceeded|File too large/i.exec(message) ?? [];
  return (
    cause &&
    `cannot write to the data folder ${folder} (${cause}). Make room on its disk, or choose another with --data.`
  );
}
