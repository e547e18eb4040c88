import { setTimeout as sleep } from 'node:timers/promises';
import {
  CreateTableCommand,
  DescribeTableCommand,
  DynamoDBClient,
  type CreateTableCommandInput,
} from '@aws-sdk/client-dynamodb';
import {
  BatchGetCommand,
  BatchWriteCommand,
  DeleteCommand,
  DynamoDBDocumentClient,
  GetCommand,
  PutCommand,
  QueryCommand,
  ScanCommand,
  UpdateCommand,
} from '@aws-sdk/lib-dynamodb';
import { NO_ACCOUNT } from './noAccount.ts';

/** For a call and its retry together. Two shorter tries would both fail where the table is only slow. */
export const CALL_MS = 2500;

const POLL_MS = 25;
const CREATION_MS = 60_000;

/** The calls that the store makes. */
const COMMANDS = {
  GetItem: GetCommand,
  PutItem: PutCommand,
  UpdateItem: UpdateCommand,
  DeleteItem: DeleteCommand,
  Query: QueryCommand,
  Scan: ScanCommand,
  BatchGetItem: BatchGetCommand,
  BatchWriteItem: BatchWriteCommand,
};

export type Operation = keyof typeof COMMANDS;
type Command<Name extends Operation> = InstanceType<(typeof COMMANDS)[Name]>;
type Handler<Name extends Operation> = ReturnType<Command<Name>['resolveMiddleware']>;
/** What a call takes and gives, in the document client's form. */
export type Input<Name extends Operation> = Command<Name>['input'];
export type Output<Name extends Operation> = Omit<Awaited<ReturnType<Handler<Name>>>['output'], '$metadata'>;

/** A way to reach one table. It outlives a request, so it is also the key of what a function remembers of that table. */
export interface Connection {
  /** A refusal is an error under DynamoDB's own name for it. */
  send<Name extends Operation>(operation: Name, input: Input<Name>, limitMs: number): Promise<Output<Name>>;
  close(): void;
}

export type TableDefinition = Omit<CreateTableCommandInput, 'TableName'>;

/** With no endpoint this is the real DynamoDB of the environment's region. */
export function sdkConnection(endpoint?: string): Connection {
  return connectionOf(clientOf(endpoint));
}

/** For a process that may have an AWS account of its own, which is neither used nor disturbed. */
export function localConnection(endpoint: string): Connection {
  return connectionOf(clientOf(endpoint, NO_ACCOUNT));
}

function connectionOf(client: DynamoDBClient): Connection {
  const documents = DynamoDBDocumentClient.from(client, {
    marshallOptions: { removeUndefinedValues: true },
  });
  return {
    async send(operation, input, limitMs) {
      // Not AbortSignal.timeout(), which would go on to fire after every call that succeeded.
      const limit = new AbortController();
      const timer = setTimeout(() => limit.abort(), limitMs);
      try {
        const command = new COMMANDS[operation](input as never) as GetCommand;
        return (await documents.send(command, { abortSignal: limit.signal })) as never;
      } finally {
        clearTimeout(timer);
      }
    },
    close: () => documents.destroy(),
  };
}

/** Creates the table if it is missing, for local runs and tests. A deployed stage gets its table from the stack. */
export async function ensureTable(endpoint: string, name: string, definition: TableDefinition): Promise<void> {
  const client = clientOf(endpoint);
  try {
    await client.send(new CreateTableCommand({ ...definition, TableName: name })).catch((error: Error) => {
      if (error.name !== 'ResourceInUseException') throw error;
    });
    // The SDK's own waiter sleeps for a second or more between looks, which every start would feel.
    for (const giveUpAt = performance.now() + CREATION_MS; performance.now() < giveUpAt; await sleep(POLL_MS)) {
      const { Table } = await client.send(new DescribeTableCommand({ TableName: name }));
      if (Table?.TableStatus === 'ACTIVE') return;
    }
    throw new Error(`The table ${name} did not become ready.`);
  } finally {
    client.destroy();
  }
}

function clientOf(endpoint?: string, account?: typeof NO_ACCOUNT): DynamoDBClient {
  const requestHandler = { requestTimeout: CALL_MS, throwOnRequestTimeout: true };
  return new DynamoDBClient({ ...account, endpoint, maxAttempts: 2, requestHandler });
}
