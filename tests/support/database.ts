import { randomUUID } from 'node:crypto';
import { DynamoDBClient } from '@aws-sdk/client-dynamodb';
import dynalite from 'dynalite';
import { ownStack, tableOf } from '../../lib/build/stack.ts';
import { ensureTable, sdkConnection } from '../../lib/store/connection.ts';
import { openTable } from '../../lib/store/table.ts';
import { listen } from './loopback.ts';

const DEFINITION = tableOf(ownStack());

/** A new, empty table on dynalite, or on the server that TEST_DYNAMODB_URL names. */
export async function startDatabase(name = `parlour-${randomUUID()}`) {
  const external = process.env.TEST_DYNAMODB_URL;
  const embedded = external ? undefined : dynalite({ createTableMs: 0 });
  const server = embedded ? await listen(embedded) : { url: external, close() {} };
  await ensureTable(server.url, name, DEFINITION);
  const table = openTable(name, sdkConnection(server.url));
  // For what the store itself never does, such as a scan.
  const client = new DynamoDBClient({ endpoint: server.url });
  return {
    client,
    url: server.url,
    embedded,
    table,
    async stop() {
      client.destroy();
      table.connection.close();
      await server.close();
    },
  };
}
