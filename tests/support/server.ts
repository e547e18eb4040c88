import { execFileSync, spawn } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

// Jest, tsx and the npm scripts all run from the root of the checkout.
export const CLI = resolve('dist/cli/main.js');

// The setup of the end-to-end tests builds, and sets this.
let built = 'TEST_SCRATCH' in process.env;

/** Brings dist/ up to date. `npm test` has already, so this only matters when Jest is run directly. */
export function ensureBuilt() {
  if (!built) execFileSync(process.execPath, ['lib/build/parlour.js'], { env: process.env, stdio: 'pipe' });
  built = true;
}

/** Below the ports that the system hands out, and above 10080, the highest to which `fetch` refuses to connect. */
export const pickPort = () => 2 * randomInt(5_050, 16_000);

export interface ServerOptions {
  flags?: string[];
  env?: Record<string, string | undefined>;
  /** A folder to keep. Without it the server gets a temporary one, which `stop` removes and `kill` leaves. */
  data?: string;
  port?: number;
  /** What to run in place of the built `parlour serve`, and where. */
  command?: string[];
  cwd?: string;
}

export type Server = Awaited<ReturnType<typeof launch>>;

/** Runs the real command, and resolves once it says that it is ready. If it exits first, the error holds its output. */
export async function startServer(options: ServerOptions = {}): Promise<Server> {
  if (!options.command) ensureBuilt();
  for (let triesLeft = 5; ; triesLeft--) {
    try {
      return await launch(options, options.port ?? pickPort());
    } catch (error) {
      if (options.port || !triesLeft || !/port \d+ is in use/.test(String(error))) throw error;
    }
  }
}

async function launch(
  { flags = [], env, command = [process.execPath, CLI, 'serve'], cwd, ...options }: ServerOptions,
  port: number,
) {
  // A server that is given a working folder keeps its data where it would by default.
  const data = options.data ?? (cwd ? join(cwd, '.parlour') : mkdtempSync(join(tmpdir(), 'parlour-')));
  const dataFlag = cwd && !options.data ? [] : ['--data', data];
  const removeData = () => options.data || rmSync(data, { recursive: true, force: true });

  const wrapped = command[0] !== process.execPath;
  const child = spawn(command[0], [...command.slice(1), '--port', String(port), ...dataFlag, ...flags], {
    cwd,
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
    // npm gets a group of its own, so that a signal can reach everything that it started, as Ctrl-C does.
    detached: wrapped,
  });
  // The pipes close only when every process that holds them is gone.
  const closed = once(child, 'close');

  let output = '';
  await new Promise((ready, fail) => {
    let waiting = true;
    const read = (text: string) => {
      output += text;
      if (waiting && /{"name":"Ada"}|Guests are off/.test(output)) {
        waiting = false;
        ready(undefined);
      }
    };
    child.stdout.setEncoding('utf8').on('data', read);
    child.stderr.setEncoding('utf8').on('data', read);
    closed.then(([code]) => {
      if (!waiting) return;
      removeData();
      fail(Object.assign(new Error(`The server exited with ${code}:\n${output}`), { code, output }));
    }, fail);
  });

  const signal = async (name: NodeJS.Signals, { group = false } = {}) => {
    if (child.exitCode === null && child.signalCode === null) process.kill(group ? -child.pid! : child.pid!, name);
    const [code] = await closed;
    return code as number | null;
  };

  return {
    url: `http://127.0.0.1:${port}`,
    socketUrl: /Live updates +(\S+)/.exec(output)![1],
    /** The DynamoDB endpoint that it uses. The table is `parlour`, unless PARLOUR_TABLE names another. */
    dynamodb: /Database +([^\s,]+)/.exec(output)![1],
    port,
    data,
    pid: child.pid!,
    output: () => output,
    signal,
    stop: () => signal('SIGTERM').finally(removeData),
    kill: () => signal('SIGKILL', { group: wrapped }),
  };
}
