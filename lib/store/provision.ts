import { setTimeout as sleep } from 'node:timers/promises';
import {
  CreateTableCommand,
  DescribeTableCommand,
  type CreateTableCommandInput,
  type DynamoDBClient,
} from '@aws-sdk/client-dynamodb';

export type TableDefinition = Omit<CreateTableCommandInput, 'TableName'>;

const POLL_MS = 25;
const PATIENCE_MS = 60_000;

/** Creates the table if it is missing, for local runs and tests. A deployed stage gets its table from the stack. */
export async function ensureTable(client: DynamoDBClient, name: string, definition: TableDefinition): Promise<void> {
  try {
    await client.send(new CreateTableCommand({ ...definition, TableName: name }));
  } catch (error) {
    if ((error as Error).name !== 'ResourceInUseException') throw error;
  }
  // The SDK's own waiter sleeps for a second or more between looks, which every start would feel.
  for (const giveUpAt = Date.now() + PATIENCE_MS; Date.now() < giveUpAt; await sleep(POLL_MS)) {
    const { Table } = await client.send(new DescribeTableCommand({ TableName: name }));
    if (Table?.TableStatus === 'ACTIVE') return;
  }
  throw new Error(`The table ${name} did not become ready.`);
}
