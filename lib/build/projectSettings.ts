// What a project's serverless.yml says under `custom.parlour`.
import { StartFailure } from '../local/startup.ts';
import { isIntrinsic, isMapping, type Mapping } from './stack.ts';

/** The variables and the rights that a project's hooks, routes and `onEvent` need. */
export interface Needs {
  readonly environment: Mapping;
  readonly statements: readonly Mapping[];
}

const FIELDS = ['config', 'environment', 'statements'];
const STATEMENT_FIELDS = ['Sid', 'Effect', 'Action', 'NotAction', 'Resource', 'NotResource', 'Condition'];

/** Lambda refuses a function that sets one of these. */
const LAMBDAS_OWN =
  /^(LAMBDA_(TASK_ROOT|RUNTIME_DIR)|AWS_((DEFAULT_)?REGION|EXECUTION_ENV|ACCESS_KEY(_ID)?|SECRET_ACCESS_KEY|SESSION_TOKEN|LAMBDA_(FUNCTION|LOG_GROUP|LOG_STREAM|RUNTIME|INITIALIZATION)_\w+))$/;

/** It checks only what is known before the framework has resolved its variables. */
export function namedConfig(written: unknown): string | undefined {
  if (written == null) return undefined;
  if (!isMapping(written)) throw fault('', 'must be a mapping');
  requireKnown('', written, FIELDS);
  if (written.config === undefined || typeof written.config === 'string') return written.config;
  throw fault('.config', 'must be the path of a config file');
}

/** CloudFormation would find most of these faults halfway through a deploy. */
export function needsOf(written: Mapping | null | undefined): Needs {
  const [environment, statements] = [written?.environment ?? {}, written?.statements ?? []];
  if (!isMapping(environment)) throw fault('.environment', 'must be a mapping of names to values');
  for (const [name, value] of Object.entries(environment)) checkVariable(name, value);
  if (!Array.isArray(statements)) throw fault('.statements', 'must be a list of IAM statements');
  for (const [index, statement] of statements.entries()) checkStatement(`.statements[${index}]`, statement);
  return { environment, statements };
}

function checkVariable(name: string, value: unknown): void {
  const place = `.environment.${name}`;
  if (!/^[a-z]\w+$/i.test(name)) throw fault(place, 'needs a name of a letter, and then letters, digits or _');
  if (name.startsWith('PARLOUR_')) throw fault(place, "is a setting of the stage's, which belongs in .stages/");
  if (LAMBDAS_OWN.test(name)) throw fault(place, 'is set by Lambda itself');
  if (typeof value === 'object' && !isIntrinsic(value)) throw fault(place, 'must be text, or a reference such as !Ref');
}

function checkStatement(place: string, statement: unknown): void {
  if (!isMapping(statement)) throw fault(place, 'must be a mapping of Effect, Action and Resource');
  if (isIntrinsic(statement)) return;
  requireKnown(place, statement, STATEMENT_FIELDS);
  if (statement.Effect !== 'Allow' && statement.Effect !== 'Deny')
    throw fault(`${place}.Effect`, 'must be Allow or Deny');
  for (const field of ['Action', 'Resource'])
    if (!(statement[field] ?? statement[`Not${field}`])) throw fault(place, `needs its ${field}`);
}

function requireKnown(place: string, given: Mapping, known: readonly string[]): void {
  const unknown = Object.keys(given).find((field) => !known.includes(field));
  if (unknown) throw fault(place, `has "${unknown}", and takes only ${known.map((each) => `\`${each}\``).join(', ')}`);
}

function fault(place: string, what: string): StartFailure {
  return new StartFailure(`custom.parlour${place} ${what}.`);
}
