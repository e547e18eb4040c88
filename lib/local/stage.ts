// Does locally what the stack does for a deployed stage: provides the table, and tells the functions where things are.
import { readSettings, type Settings, type Variables } from '../api/settings.ts';
import { noteRestart } from '../service/play/outages.ts';
import { ensureTable, sdkConnection, type Connection, type TableDefinition } from '../store/connection.ts';
import { directConnection } from '../store/direct.ts';
import { openTable, type Table } from '../store/table.ts';
import { startDatabase } from './database.ts';
import { causeOf, forgetAwsAccount, LOCAL_TABLE, StartFailure } from './startup.ts';

export interface StageOptions {
  readonly definition: TableDefinition;
  /** The embedded database's folder, unless `dynamodb` names another database. */
  readonly data: string;
  readonly dynamodb?: string;
  readonly quotas?: boolean;
  /** Where players connect, and where functions post to those connections. */
  readonly socketUrl: string;
  readonly socketEndpoint: string;
}

export interface ProvidedStage {
  readonly settings: Settings;
  readonly table: Table;
  /** The database's. */
  readonly endpoint: string;
}

/** The settings also go into the environment, as on Lambda, for any function that does not take a stage. */
export async function provideStage(options: StageOptions): Promise<ProvidedStage> {
  forgetAwsAccount();
  const [endpoint, connection] = await connectTo(options);
  const { env } = process;
  Object.assign(env, {
    PARLOUR_STAGE: 'local',
    PARLOUR_TABLE: env.PARLOUR_TABLE?.trim() || LOCAL_TABLE,
    PARLOUR_DYNAMODB_URL: endpoint,
    PARLOUR_QUOTAS: options.quotas ? 'on' : env.PARLOUR_QUOTAS || 'off',
    PARLOUR_LOG: env.PARLOUR_LOG || 'text',
    PARLOUR_SOCKET_URL: env.PARLOUR_SOCKET_URL || options.socketUrl,
    PARLOUR_SOCKET_ENDPOINT: options.socketEndpoint,
  });
  const settings = checkedSettings(env);
  const table = openTable(settings.table, connection);
  try {
    await ensureTable(endpoint, table.name, options.definition);
    await noteRestart(table, Date.now());
  } catch (error) {
    throw new StartFailure(
      `cannot use DynamoDB at ${endpoint} (${causeOf(error)}). Check --dynamodb, or leave it out for the embedded one.`,
    );
  }
  return { settings, table, endpoint };
}

export function checkedSettings(env: Variables): Settings {
  try {
    return readSettings(env);
  } catch (error) {
    throw new StartFailure((error as Error).message);
  }
}

async function connectTo({ dynamodb, data }: StageOptions): Promise<[endpoint: string, Connection]> {
  if (dynamodb) return [dynamodb, sdkConnection(dynamodb)];
  const { endpoint, carry } = await startDatabase(data);
  return [endpoint, directConnection(carry)];
}
