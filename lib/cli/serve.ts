import { resolve } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { readSettings } from '../api/settings.ts';
import { findConfig, OWN_CONFIG } from '../build/places.ts';
import { catalogueOf, type Config } from '../engine/catalogue.ts';
import { isLoopback } from '../local/addresses.ts';
import { deploymentOf } from '../local/deployment.ts';
import { projectTablesOf, readService, setVariables } from '../local/projectNeeds.ts';
import { startServer, type LocalServer, type ServerOptions } from '../local/server.ts';
import { withoutSecret } from '../local/stage.ts';
import { whenNpmIsGone } from '../local/startup.ts';

export interface ServeFlags extends ServerOptions {
  readonly config?: string;
  readonly dev?: boolean;
}

type LoadConfig = (file: string) => Promise<Config>;

/** `parlour serve`, until it is asked to stop. Nothing that it starts outlives it. */
export async function serve(flags: ServeFlags, loadConfig: LoadConfig): Promise<void> {
  // V8 would let a busy server's garbage grow to several times what is in use before collecting it.
  setFlagsFromString('--heap-growing-percent=30');
  // Waking other threads to collect a request's garbage costs more than it saves.
  setFlagsFromString('--no-parallel-scavenge');
  // Games that wait for the disk look long-lived to V8, which would then make them where garbage is dearest to collect.
  setFlagsFromString('--no-allocation-site-pretenuring');
  // No handler runs while an author's code is stuck, so under --dev Ctrl-C is left to end the process by itself.
  const asked = askedToStop(flags.dev ? ['SIGTERM'] : ['SIGINT', 'SIGTERM']);
  const { url, socketUrl, database, isOnEveryAddress, stop } = await start(flags, loadConfig);

  const sandbox = flags.dev && (isOnEveryAddress || isLoopback(flags.host)) ? `\n  Sandbox       ${url}/#/sandbox` : '';
  const signUp = `Open it in a browser to play, or sign up:\n\n  curl ${url}/v1/players -d '{"name":"Ada"}'`;
  console.log(`Parlour is ready at ${url}${isOnEveryAddress ? ' and at every other address of this machine' : ''}
${sandbox}
  Live updates  ${socketUrl}
  Database      ${flags.dynamodb ? withoutSecret(database) : `${database}\n  Data folder   ${resolve(flags.data)}`}

${readSettings(process.env).guests ? signUp : 'Guests are off, so players need a token from your own sign-in.'}
`);

  await asked;
  await stop();
}

async function start(given: ServeFlags, loadConfig: LoadConfig): Promise<LocalServer> {
  const file = findConfig(given.config);
  // Before the config is loaded, which may read its variables at once.
  const service = readService(file);
  const flags = { ...given, projectTables: projectTablesOf(service) };
  setVariables(service, flags.projectTables);
  if (flags.dev) return (await import('../local/dev/server.ts')).startDevServer(file, flags);
  if (file === OWN_CONFIG) return startServer(deploymentOf(catalogueOf(await loadConfig(file))), flags);
  const { buildProject } = await import('../local/project.ts');
  const { deployment } = await buildProject(file);
  return startServer(deployment, flags);
}

/** Resolves on one of these signals, also when it went to the npm that started this process. */
function askedToStop(signals: readonly string[]): Promise<void> {
  return new Promise((stop) => {
    for (const signal of signals) process.on(signal, () => stop());
    whenNpmIsGone(stop);
  });
}
