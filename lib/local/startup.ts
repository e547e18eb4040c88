// What every local command needs first. It imports little, so that a command that needs no more starts quickly.
import { once } from 'node:events';
import type { AddressInfo, Server } from 'node:net';
import { devNull } from 'node:os';

export const LOOPBACK = '127.0.0.1';
export const LOCAL_REGION = 'us-east-1';
export const LOCAL_TABLE = 'parlour';
export const DATA_FOLDER = '.parlour';

const PARENT_CHECK_MS = 100;
// Read on loading, while the parent is surely still there.
const parent = process.ppid;

/** A reason for not starting that the user can mend. It is shown as one line, without a stack. */
export class StartFailure extends Error {}

export function localTableName(): string {
  return process.env.PARLOUR_TABLE?.trim() || LOCAL_TABLE;
}

/** For work whose errors are all the user's to mend, such as reading the settings. */
export function asStartFailure<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw new StartFailure((error as Error).message);
  }
}

/** The shortest account of a system error: Node leaves the message of some empty. */
export function causeOf(error: unknown): string {
  const { code, message } = error as NodeJS.ErrnoException;
  return code ?? message.split('\n', 1).join('');
}

/** Resolves to the port, which is the system's choice if 0 was asked for. */
export async function listen(server: Server, port: number, host: string): Promise<number> {
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    throw new StartFailure(whyNotListening(causeOf(error), port, host));
  }
  return (server.address() as AddressInfo).port;
}

function whyNotListening(cause: string, port: number, host: string): string {
  const wayOut = 'Choose another with --port.';
  if (cause === 'EADDRINUSE') return `port ${port} is in use. ${wayOut}`;
  if (cause === 'EACCES') return `port ${port} needs more privileges. ${wayOut}`;
  return `cannot listen on ${host} (${cause}). Give --host an address of this machine, or 0.0.0.0 for all of them.`;
}

/** npm passes a signal to the shell that runs its script, and some shells die without passing it on. */
export function whenNpmIsGone(stop: () => void): void {
  if (!process.env.npm_lifecycle_event) return;
  const timer = setInterval(() => {
    if (process.ppid === parent) return;
    clearInterval(timer);
    stop();
  }, PARENT_CHECK_MS).unref();
}

/** Leaves this process no way to find real credentials: not in a variable, a profile or a metadata service. */
export function forgetAwsAccount(): void {
  const { env } = process;
  for (const name of Object.keys(env)) {
    if (name.startsWith('AWS_')) Reflect.deleteProperty(env, name);
  }
  Object.assign(env, {
    AWS_ACCESS_KEY_ID: 'local',
    AWS_SECRET_ACCESS_KEY: 'local',
    AWS_REGION: LOCAL_REGION,
    AWS_CONFIG_FILE: devNull,
    AWS_SHARED_CREDENTIALS_FILE: devNull,
    AWS_EC2_METADATA_DISABLED: 'true',
    AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: 'true',
  });
}
