// What `parlour/plugin` does in the Serverless Framework, for a project and for this repository alike.
import { join, resolve } from 'node:path';
import { catalogueOf } from '../engine/catalogue.ts';
import { StartFailure } from '../local/startup.ts';
import { provideForCode } from './backend.ts';
import { checkCommand, type Flags } from './commands.ts';
import { checkDeployedSettings, keepSecretToSigners, stageSettings } from './deployedSettings.ts';
import { bundleInstalled } from './deployment.ts';
import { updateLock } from './lock/lock.ts';
import { prepareOffline } from './offline.ts';
import { writeBuild, writeFiles } from './output.ts';
import { bundleProjectFunctions } from './projectFunctions.ts';
import { namedConfig, needsOf } from './projectSettings.ts';
import { findConfig, OWN_BUILD, OWN_CONFIG, OWN_STACK, PACKAGE_FOLDER, PROJECT_BUILD } from './places.ts';
import { loadProject } from './project.ts';
import { completeOwnRoles, narrowDefaultRole } from './roles.ts';
import {
  definitionFor,
  forgetDefaults,
  extendOwnService,
  extendService,
  type Definition,
  type Extend,
} from './service.ts';
import { dropOrphans, dropUnusedSocketAddresses, followRestoredStream, type DeployedService } from './template.ts';

export { StartFailure };

interface Host {
  readonly serverless: {
    readonly serviceDir: string;
    readonly configurationFilename: string;
    readonly configurationInput: Definition;
    readonly processedInput: { readonly commands: string[] };
    readonly service: DeployedService;
    readonly utils: { readFileSync(yaml: string): Definition };
    readonly extendConfiguration: Extend;
    getProvider(name: 'aws'): { getStage(): string };
  };
  readonly options: Flags;
  readonly log: { notice(text: string): void };
  readonly isCheckout: boolean;
}

type Steps = Record<
  'beforePackage' | 'beforeOneFunction' | 'afterCompile' | 'afterMerge' | 'beforeOffline',
  () => unknown
>;

const MAX_FUNCTION_NAME = 64;

/** Adds the stack to the service, and gives what the plugin's hooks run. */
export async function connect({ serverless, options, log, isCheckout }: Host): Promise<Steps> {
  const { serviceDir, configurationInput: written, service } = serverless;
  const extend: Extend = (path, value) => serverless.extendConfiguration(path, value);
  const named = namedConfig(written.custom?.parlour);
  if (isCheckout && named) throw new StartFailure('A checkout deploys its own parlour.config.ts, and no other config.');
  const project = await loadProject(isCheckout ? OWN_CONFIG : findConfig(named, serviceDir));
  const games = catalogueOf(project.config);
  const stage = serverless.getProvider('aws').getStage();
  const settings = stageSettings(stage, options);
  let hasRegion = 'PARLOUR_REGION' in settings.values;

  if (isCheckout) extendOwnService(written, games, settings.values, extend);
  else {
    // The framework's own reader knows CloudFormation's tags.
    const own = serverless.utils.readFileSync(OWN_STACK);
    const source = serverless.utils.readFileSync(join(serviceDir, serverless.configurationFilename));
    forgetDefaults(written, source, options.region ? undefined : settings.values.PARLOUR_REGION);
    hasRegion ||= 'region' in written.provider;
    extendService(written, definitionFor(written, own, games, settings.values), extend);
  }
  checkCommand(serverless.processedInput.commands.join(' '), options, { games, stage, hasRegion });

  const buildFolder = isCheckout ? OWN_BUILD : PROJECT_BUILD;

  async function build(): Promise<void> {
    writeFiles(await bundleProjectFunctions(service, serviceDir, buildFolder));
    // A checkout was built before this file was loaded.
    if (isCheckout) return;
    const folder = resolve(serviceDir, PROJECT_BUILD);
    writeBuild(folder, await bundleInstalled(project, folder));
  }

  return {
    async beforePackage() {
      log.notice(settings.sources);
      checkDeployedSettings(settings.values, service.provider.environment ?? {}, stage);
      checkFunctionNames(service);
      keepSecretToSigners(service);
      provideForCode(service, games, needsOf(service.custom.parlour), buildFolder);
      dropUnusedSocketAddresses(service);
      for (const line of updateLock(project, isCheckout ? PACKAGE_FOLDER : serviceDir)) log.notice(line);
      await build();
    },
    beforeOneFunction: build,
    afterCompile() {
      narrowDefaultRole(service);
      dropOrphans(service);
    },
    afterMerge() {
      completeOwnRoles(service);
      const { PARLOUR_STREAM_ARN: stream } = settings.values;
      if (stream) followRestoredStream(service, stream);
    },
    async beforeOffline() {
      await build();
      await prepareOffline(service, options);
    },
  };
}

/** CloudFormation would find this out halfway through a deploy. */
function checkFunctionNames({ functions }: DeployedService): void {
  const long = Object.values(functions).find(({ name }) => name.length > MAX_FUNCTION_NAME);
  if (!long) return;
  throw new StartFailure(
    `Lambda takes no name of over ${MAX_FUNCTION_NAME} characters, such as ${long.name}. Shorten the service, the stage or the move.`,
  );
}
