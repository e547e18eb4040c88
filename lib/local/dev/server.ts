// `parlour serve --dev`: a local server that builds the project again after each save.
import { randomUUID } from 'node:crypto';
import { dirname } from 'node:path';
import { ProjectError } from '../../build/compile.ts';
import type { Catalogue } from '../../engine/catalogue.ts';
import type { Deployment } from '../deployment.ts';
import type { LocalStack } from '../lambda.ts';
import { buildProject } from '../project.ts';
import { startServer, type LocalServer, type ServerOptions } from '../server.ts';
import { causeOf } from '../startup.ts';
import { DevEvents, waitingDeployment } from './events.ts';
import { Sources } from './sources.ts';
import { checkStoredGames } from './storedGames.ts';

type Build = { readonly inputs: readonly string[] } & (
  | { readonly deployment: Deployment; readonly error: null }
  | { readonly deployment?: undefined; readonly error: string }
);

export async function startDevServer(
  stack: LocalStack,
  configFile: string,
  options: ServerOptions,
): Promise<LocalServer> {
  const events = new DevEvents();
  const sources = await Sources.watch(dirname(configFile));
  const waiting = waitingDeployment(events);
  const server = await startServer(stack.table, waiting, { ...options, devEvents: events.listener });
  let served: Catalogue | undefined;

  async function build(): Promise<Build> {
    try {
      return { ...(await buildProject(stack.functions, configFile, { dev: true })), error: null };
    } catch (error) {
      if (error instanceof ProjectError) return { inputs: error.inputs, error: error.message };
      return { inputs: [], error: (error instanceof Error && error.stack) || String(error) };
    }
  }

  /** After a failure the last good build goes on being served. */
  async function update(): Promise<Build> {
    const built = await build();
    const { deployment, error, inputs } = built;
    sources.include(inputs);
    if (deployment) return deploy(deployment).then(() => built);
    if (error !== events.state.error) console.error(`parlour: ${error}`);
    events.publish({ error });
    return built;
  }

  async function deploy(deployment: Deployment): Promise<void> {
    const { games } = deployment;
    const isFirstTry = !served && events.state.error === null;
    server.deploy(deployment);
    events.publish({ build: randomUUID(), error: null, notice: null });
    if (!isFirstTry) console.log(`Reloaded ${games.ids.join(', ')}.`);

    const notice = await checkStoredGames(server.table, games, served).catch(
      (failure: unknown) => `The stored games could not be checked (${causeOf(failure)}).`,
    );
    served = games;
    if (notice === null) return;
    console.error(`parlour: ${notice}`);
    events.publish({ notice });
  }

  async function follow(last: Build): Promise<never> {
    for (; ; last = await update()) await sources.nextSave((file) => last.error !== null || last.inputs.includes(file));
  }

  void follow(await update());
  return {
    ...server,
    stop() {
      events.close();
      return server.stop();
    },
  };
}
