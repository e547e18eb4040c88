// Adds Parlour's stack to the configuration of a service, under whatever that says itself.
import type { Catalogue } from '../engine/catalogue.ts';
import { StartFailure } from '../local/startup.ts';
import { environmentOf } from './deployedSettings.ts';
import { functionsFor } from './functions.ts';
import { OWN_BUILD, PROJECT_BUILD } from './places.ts';
import { isIntrinsic, isMapping, type Mapping, type StackFunction } from './stack.ts';

type Settings = Record<string, string>;

/** A serverless.yml as the framework has read it. */
export interface Definition {
  provider: Mapping & { environment?: Mapping };
  package?: Mapping & { patterns?: string[] };
  custom?: Mapping & { parlour?: Mapping };
  functions?: Record<string, StackFunction | null>;
  resources?: Mapping;
}

/** Sets one value of the service's configuration. The framework resolves the variables in it later. */
export type Extend = (path: string[], value: unknown) => void;

/** The local database holds signing keys, and none of these is of use to a function of the project's own. */
const NEVER_PACKAGED = ['!.parlour/**', `!${PROJECT_BUILD}/**`, '!.stages/**'];

const FRAMEWORK_DEFAULTS = { region: 'us-east-1', versionFunctions: true };

/** In a checkout the service is the definition itself, and lacks only the settings and what follows from the routes. */
export function extendOwnService(service: Definition, games: Catalogue, settings: Settings, extend: Extend): void {
  extend(['provider', 'environment'], { ...environmentOf(settings), ...service.provider.environment });
  const [written, wanted] = [service.functions ?? {}, functionsFor(games)];
  for (const name of Object.keys(written)) if (!Object.hasOwn(wanted, name)) extend(['functions', name], null);
  for (const name of Object.keys(wanted)) if (!Object.hasOwn(written, name)) extend(['functions', name], wanted[name]);
}

/** The package's definition as a project needs it: with that project's moves and settings, and built in its folder. */
export function definitionFor(service: Definition, own: Definition, games: Catalogue, settings: Settings): Definition {
  // Only `own` has CloudFormation's tags, since the framework has read it.
  const wanted = Object.entries(functionsFor(games)).map(([name, lambda]) => [
    name,
    { ...lambda, ...own.functions?.[name] },
  ]);
  const stack: Required<Definition> = JSON.parse(
    JSON.stringify({ ...own, functions: Object.fromEntries(wanted) })
      .replaceAll(`"${OWN_BUILD}/`, `"${PROJECT_BUILD}/`)
      .replaceAll('self:custom.settings.', 'self:custom.parlour.settings.'),
  );
  const theirs: Definition['functions'] = Object.assign({}, ...[service.functions].flat());

  // What serverless.yml says of packaging and the runtime must hold for Parlour's functions, and for no other.
  function standingAlone(name: string, { package: files, ...lambda }: StackFunction): StackFunction {
    if (theirs?.[name]?.handler) return lambda;
    const patterns = [...(stack.package.patterns ?? []), ...(files?.patterns ?? [])];
    return { ...lambda, runtime: stack.provider.runtime as string, package: { individually: true, patterns } };
  }

  const functions = Object.entries(stack.functions).map(([name, lambda]) => [
    name,
    lambda && standingAlone(name, lambda),
  ]);
  return {
    provider: { ...stack.provider, environment: { ...environmentOf(settings), ...stack.provider.environment } },
    package: { individually: true },
    custom: { parlour: { settings }, 'serverless-offline': stack.custom['serverless-offline'] },
    functions: Object.fromEntries(functions),
    resources: stack.resources,
  };
}

/**
 * The framework fills these in before it loads a plugin, and only the text of the service's file, `source`, tells them
 * from values of the project's. `region` is the one that the stage's settings ask for.
 */
export function forgetDefaults({ provider }: Definition, source: Partial<Definition>, region?: string): void {
  const said: unknown = source.provider;
  // It may come from another file, or from a script.
  const isPlain = said === 'aws' || isMapping(said);
  if (!isPlain && provider.region === FRAMEWORK_DEFAULTS.region && region && region !== provider.region) {
    throw new StartFailure(
      `The settings ask for ${region}, and the provider gives ${provider.region}. Choose with --region.`,
    );
  }
  for (const [name, value] of Object.entries(FRAMEWORK_DEFAULTS)) {
    if (provider[name] === value && !(isMapping(said) && name in said)) Reflect.deleteProperty(provider, name);
  }
}

/** Mappings are merged. Anything else that the service has, a list too, stands in place of the definition's. */
export function extendService(service: Definition, definition: Definition, extend: Extend): void {
  function fillIn(path: string[], theirs: unknown, ours: unknown): void {
    if (theirs === undefined) return extend(path, ours);
    if (!isMapping(ours) || isIntrinsic(ours) || isIntrinsic(theirs)) return;
    // The framework merges a list of `functions` or of `resources`, and the later win.
    if (Array.isArray(theirs) && path.length === 1) return extend(path, [ours, ...theirs]);
    if (typeof theirs === 'string') {
      throw new StartFailure(
        `Parlour adds to ${path.join('.')}, so write that as a mapping, with variables inside it.`,
      );
    }
    // A heading with nothing under it is null, but a function or a resource that is null is one to leave out.
    if (theirs === null && !['functions', 'Resources'].includes(path.at(-2) ?? '')) return extend(path, ours);
    if (isMapping(theirs)) for (const key of Object.keys(ours)) fillIn([...path, key], theirs[key], ours[key]);
  }

  fillIn([], service, definition);
  extend(['package', 'patterns'], [...NEVER_PACKAGED, ...(service.package?.patterns ?? [])]);
}
