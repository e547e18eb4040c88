// Does locally what the stack does for a deployed stage: provides the table, and tells the functions where things are.
import { readSettings, type Settings } from '../api/settings.ts';
import { noteRestart } from '../service/play/outages.ts';
import { ensureTable, sdkConnection, type Connection, type TableDefinition } from '../store/connection.ts';
import { directConnection } from '../store/direct.ts';
import { openTable, type Table } from '../store/table.ts';
import { startDatabase } from './database.ts';
import { createProjectTables, type ProjectTables } from './projectNeeds.ts';
import { asStartFailure, causeOf, forgetAwsAccount, localTableName, StartFailure } from './startup.ts';

export interface ReachedDatabase {
  readonly endpoint: string;
  readonly connection: Connection;
}

export interface StageOptions {
  readonly definition: TableDefinition;
  readonly projectTables?: ProjectTables;
  readonly quotas?: boolean;
  /** Where players connect, and where functions post to those connections. */
  readonly socketUrl: string;
  readonly socketEndpoint: string;
}

export interface ProvidedStage {
  readonly settings: Settings;
  readonly table: Table;
}

/** Starts the embedded database in the folder `data`, unless `dynamodb` names another. */
export async function reachDatabase({ data, dynamodb }: { data: string; dynamodb?: string }): Promise<ReachedDatabase> {
  forgetAwsAccount();
  if (dynamodb) return { endpoint: dynamodb, connection: sdkConnection(dynamodb) };
  const { endpoint, transport } = await startDatabase(data);
  return { endpoint, connection: directConnection(transport) };
}

/** The settings also go into the environment, as on Lambda, for any function that does not take a stage. */
export async function provideStage(
  { endpoint, connection }: ReachedDatabase,
  options: StageOptions,
): Promise<ProvidedStage> {
  const { env } = process;
  Object.assign(env, {
    PARLOUR_STAGE: 'local',
    PARLOUR_TABLE: localTableName(),
    PARLOUR_DYNAMODB_URL: endpoint,
    PARLOUR_QUOTAS: options.quotas ? 'on' : env.PARLOUR_QUOTAS || 'off',
    PARLOUR_LOG: env.PARLOUR_LOG || 'text',
    PARLOUR_SOCKET_URL: env.PARLOUR_SOCKET_URL || options.socketUrl,
    PARLOUR_SOCKET_ENDPOINT: options.socketEndpoint,
  });
  const settings = asStartFailure(() => readSettings(env));
  const table = openTable(settings.table, connection);
  try {
    await ensureTable(endpoint, table.name, options.definition);
    await noteRestart(table, Date.now());
  } catch (error) {
    throw new StartFailure(
      `cannot use DynamoDB at ${withoutSecret(endpoint)} (${causeOf(error)}). Check --dynamodb, or leave it out for the embedded one.`,
    );
  }
  await createProjectTables(endpoint, options.projectTables ?? new Map());
  return { settings, table };
}

export function withoutSecret(endpoint: string): string {
  return endpoint.split('/', 3).join('/');
}
