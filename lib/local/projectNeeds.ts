// Gives a project's code locally what its serverless.yml gives it on AWS: its variables, and its own DynamoDB tables.
import { existsSync, readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { isCollection, isScalar, parseDocument, visit } from 'yaml';
import { needsOf, namedConfig } from '../build/projectSettings.ts';
import { isMapping, type Mapping } from '../build/stack.ts';
import { ensureTable, type TableDefinition } from '../store/connection.ts';
import { causeOf, localTableName, StartFailure } from './startup.ts';

/** A serverless.yml, whether or not the framework has resolved its variables. */
export interface ProjectService {
  readonly custom?: { parlour?: Mapping } | null;
  readonly resources?: unknown;
}

export interface ProjectTable {
  readonly name: string;
  readonly definition: TableDefinition;
}

/** By their ids in the template. */
export type ProjectTables = ReadonlyMap<string, ProjectTable>;

type Index = NonNullable<TableDefinition['GlobalSecondaryIndexes']>[number];

/** The one beside the config, or else the current folder's. Of the framework's variables it knows only two. */
export function readService(configFile: string): ProjectService {
  const places = [dirname(configFile), '.'].flatMap((folder) =>
    ['yml', 'yaml'].map((type) => resolve(folder, `serverless.${type}`)),
  );
  const file = places.find((path) => existsSync(path));
  if (!file) return {};
  const document = parseDocument(readFileSync(file, 'utf8'), { logLevel: 'error', merge: true, uniqueKeys: false });
  if (document.errors[0])
    throw new StartFailure(`${file} is not YAML: ${causeOf({ message: document.errors[0].message })}`);

  const [service, stage] = [document.get('service'), document.getIn(['provider', 'stage'])];
  const stageName = typeof stage === 'string' && !stage.includes('${') ? stage : 'dev';
  visit(document, (_, node) => {
    if (isScalar(node) && typeof node.value === 'string')
      node.value = node.value.replaceAll('${self:service}', String(service)).replaceAll('${sls:stage}', stageName);
    if (!(isScalar(node) || isCollection(node)) || !node.tag?.startsWith('!')) return undefined;
    const name = node.tag === '!Ref' ? 'Ref' : `Fn::${node.tag.slice(1)}`;
    const { anchor } = node;
    node.tag = node.anchor = undefined;
    return Object.assign(document.createNode({ [name]: node }), { anchor });
  });
  const read = Object(document.toJS({ maxAliasCount: -1 })) as ProjectService;
  if (!isVariable(read.custom?.parlour)) namedConfig(read.custom?.parlour);
  return read;
}

export function projectTablesOf({ resources }: ProjectService): ProjectTables {
  const all: Mapping = Object.assign({}, ...[resources].flat().map((each) => Object(each).Resources));
  const tables = new Map<string, ProjectTable>();
  for (const [id, resource] of Object.entries(all)) {
    const { Type, Properties } = Object(resource) as { Type?: string; Properties?: TableDefinition & Mapping };
    if (id === 'Table' || !/^AWS::DynamoDB::(Global)?Table$/.test(Type ?? '') || !Properties) continue;
    const { TableName, AttributeDefinitions, KeySchema, GlobalSecondaryIndexes, LocalSecondaryIndexes } = Properties;
    const withoutCapacity = ({ IndexName, KeySchema, Projection }: Index): Index => ({
      IndexName,
      KeySchema,
      Projection,
    });
    tables.set(id, {
      name: typeof TableName === 'string' && !isVariable(TableName) ? TableName : `local-${id}`,
      definition: {
        BillingMode: 'PAY_PER_REQUEST',
        AttributeDefinitions,
        KeySchema,
        GlobalSecondaryIndexes: Array.isArray(GlobalSecondaryIndexes)
          ? GlobalSecondaryIndexes.map(withoutCapacity)
          : undefined,
        LocalSecondaryIndexes,
      },
    });
  }
  return tables;
}

/** Undefined if only a deploy could tell. */
export function localValueOf(value: unknown, tables: ProjectTables): string | undefined {
  if (isMapping(value)) return value.Ref === 'Table' ? localTableName() : tables.get(String(value.Ref))?.name;
  return isVariable(value) ? undefined : String(value);
}

/** The shell's own value wins. */
export function setVariables(service: ProjectService, tables: ProjectTables): void {
  const written = service.custom?.parlour?.environment;
  const environment = isVariable(written) ? {} : needsOf({ environment: written }).environment;
  const unknown: string[] = [];
  for (const [name, given] of Object.entries(environment)) {
    // AWS's could reach an account.
    if (name in process.env || name.startsWith('AWS_')) continue;
    const value = localValueOf(given, tables);
    if (value === undefined) unknown.push(name);
    else process.env[name] = value;
  }
  if (unknown.length > 0)
    console.error(`parlour: serverless.yml has no plain text for ${unknown.join(', ')}. Set that in the shell.`);
}

/** The SDK reads the variable, so a client with no options finds these tables. */
export async function createProjectTables(endpoint: string, tables: ProjectTables): Promise<void> {
  process.env.AWS_ENDPOINT_URL_DYNAMODB = endpoint;
  for (const [id, { name, definition }] of tables) {
    await ensureTable(endpoint, name, definition).catch((error: unknown) =>
      console.error(`parlour: the table ${id} of serverless.yml could not be made here (${causeOf(error)}).`),
    );
  }
}

function isVariable(value: unknown): boolean {
  return typeof value === 'string' && value.includes('${');
}
