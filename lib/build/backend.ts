// Gives a project's hooks, routes and `onEvent`, with their variables and rights, to the functions that run them.
import { routesByFunction } from '../api/routes.ts';
import type { Catalogue, StudioCode } from '../engine/catalogue.ts';
import { appFunction, BACKEND_ROLE, DELIVERERS, functionsFor } from './functions.ts';
import type { Needs } from './projectSettings.ts';
import { CODE_FOLDER, DESCRIBED_ROUTES } from './places.ts';
import type { StackFunction } from './stack.ts';
import type { DeployedService, Resource } from './template.ts';

type Policy = { PolicyName: string; PolicyDocument: object };
type Role = Resource<{ Policies?: Policy[] }>;

/** The functions behind the API that run a hook or a route. */
export function callersOf({ hooks, routes }: StudioCode): string[] {
  const withHooks = [...routesByFunction()].flatMap(([name, rows]) =>
    Object.values(rows).some((row) => row.hooks?.some((hook) => hooks?.[hook])) ? name : [],
  );
  return [...withHooks, ...Object.keys(appFunction({ routes }))];
}

/** `build` is the folder of the bundles. A handler or a role that the project has given a function is left as it is. */
export function provideForCode(service: DeployedService, games: Catalogue, needs: Needs, build: string): void {
  const { functions, resources } = service;
  const usual = functionsFor(games);
  const roleOf = (name: string): Role | undefined => (resources.Resources[name] as Role | null) ?? undefined;
  const forServer = roleOf(BACKEND_ROLE)?.Properties.Policies;
  const roles = new Set([BACKEND_ROLE]);
  const runners = new Set<string>();

  for (const name of [...callersOf(games), ...(games.onEvent ? DELIVERERS : [])]) {
    const lambda = functions[name];
    if (!lambda?.handler?.startsWith(`${build}/`)) continue;
    runners.add(name);
    addToZip(lambda, `${build}/${CODE_FOLDER}/*.cjs`);
    if (!lambda.role || lambda.role !== usual[name]?.role) continue;
    if (DELIVERERS.includes(name)) {
      // Each has a role to itself, which it keeps.
      grant(roleOf(lambda.role), forServer);
      roles.add(lambda.role);
    } else {
      // Its usual role is shared with functions that run none of the code.
      grant(roleOf(BACKEND_ROLE), roleOf(lambda.role)?.Properties.Policies);
      lambda.role = BACKEND_ROLE;
    }
  }
  if (functions.openapi && appFunction(games).app) addToZip(functions.openapi, `${build}/${DESCRIBED_ROUTES}`);
  // A function of the project's own asks for the same by taking the role.
  for (const [name, lambda] of Object.entries(functions)) {
    if (runners.has(name) || lambda.role === BACKEND_ROLE)
      lambda.environment = { ...needs.environment, ...lambda.environment };
  }

  if (needs.statements.length > 0) {
    const PolicyDocument = { Version: '2012-10-17', Statement: needs.statements };
    for (const name of roles) grant(roleOf(name), [{ PolicyName: 'project', PolicyDocument }]);
  }
  dropIfUnused(service);
}

function addToZip(lambda: Pick<StackFunction, 'package'>, pattern: string): void {
  lambda.package = { ...lambda.package, patterns: [...(lambda.package?.patterns ?? []), pattern] };
}

/** A project with no hook and no route has the stack that it would have without them. */
function dropIfUnused({ functions, resources }: DeployedService): void {
  const others = Object.fromEntries(Object.entries(resources.Resources).filter(([id]) => id !== BACKEND_ROLE));
  const rest = JSON.stringify([functions, { ...resources, Resources: others }]);
  if (!new RegExp(`\\b${BACKEND_ROLE}\\b`).test(rest)) Reflect.deleteProperty(resources.Resources, BACKEND_ROLE);
}

/** Adds those that it has none of that name for. */
function grant(role: Role | undefined, policies: readonly Policy[] = []): void {
  if (!role) return;
  const { Policies: own = [] } = role.Properties;
  const lacking = policies.filter((policy) => !own.some(({ PolicyName }) => PolicyName === policy.PolicyName));
  role.Properties.Policies = [...own, ...lacking];
}
