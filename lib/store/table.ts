import { DynamoDBClient } from '@aws-sdk/client-dynamodb';
import { DynamoDBDocumentClient, PutCommand, QueryCommand, GetCommand } from '@aws-sdk/lib-dynamodb';
import type { PutCommandInput, QueryCommandInput } from '@aws-sdk/lib-dynamodb';
import type { FindRules } from '../engine/rules.ts';
import { TableUnavailable } from './errors.ts';
import type { Key } from './keys.ts';

/** Every item carries it. An item of a higher format is left alone. */
export const FORMAT = 1;

/** Two attempts and the pause between them end within three seconds. */
const ATTEMPT_MS = 1200;

/** What DynamoDB says of a request that is wrong in itself. Sending it again would not help. */
const OUR_FAULTS = ['ValidationException', 'SerializationException', 'AccessDeniedException'];

export type Item = Record<string, unknown>;

export interface Table {
  readonly name: string;
  readonly documents: DynamoDBDocumentClient;
  /** A stored game is replayed as it is read, under the rules that it names. */
  readonly findRules: FindRules;
}

/** With no endpoint this is the real DynamoDB of the environment's region. */
export function connect(endpoint?: string): DynamoDBClient {
  return new DynamoDBClient({
    endpoint,
    maxAttempts: 2,
    requestHandler: { requestTimeout: ATTEMPT_MS, socketTimeout: ATTEMPT_MS, throwOnRequestTimeout: true },
  });
}

export function openTable(name: string, findRules: FindRules, endpoint?: string): Table {
  const documents = DynamoDBDocumentClient.from(connect(endpoint), {
    marshallOptions: { removeUndefinedValues: true },
  });
  return { name, documents, findRules };
}

/** Every call passes through here, so that being throttled or out of reach has one name. */
export async function answerTo<T>(call: Promise<T>): Promise<T> {
  try {
    return await call;
  } catch (error) {
    const { name } = error as Error;
    throw name === 'ConditionalCheckFailedException' || OUR_FAULTS.includes(name) ? error : new TableUnavailable(error);
  }
}

/** False if the write's condition failed. The write may still be there: the SDK retries one whose answer was lost. */
export async function conditionHeld(write: Promise<unknown>): Promise<boolean> {
  try {
    await answerTo(write);
    return true;
  } catch (error) {
    if ((error as Error).name === 'ConditionalCheckFailedException') return false;
    throw error;
  }
}

export async function getItem(table: Table, key: Key): Promise<Item | undefined> {
  const command = new GetCommand({ TableName: table.name, Key: key, ConsistentRead: true });
  return (await answerTo(table.documents.send(command))).Item;
}

export type Condition = Pick<
  PutCommandInput,
  'ConditionExpression' | 'ExpressionAttributeNames' | 'ExpressionAttributeValues'
>;

export const IF_ABSENT: Condition = { ConditionExpression: 'attribute_not_exists(pk)' };

export function ifRevision(revision: number): Condition {
  return { ConditionExpression: 'revision = :revision', ExpressionAttributeValues: { ':revision': revision } };
}

export function putItem(table: Table, item: Key & Item, condition?: Condition): Promise<boolean> {
  const command = new PutCommand({ TableName: table.name, Item: { ...item, format: FORMAT }, ...condition });
  return conditionHeld(table.documents.send(command));
}

/** Follows the cursor, since a page can be short or even empty before the end. */
export async function* queryPages(table: Table, query: Omit<QueryCommandInput, 'TableName'>): AsyncGenerator<Item[]> {
  let cursor: Item | undefined;
  do {
    const command = new QueryCommand({ ...query, TableName: table.name, ExclusiveStartKey: cursor });
    const page = await answerTo(table.documents.send(command));
    yield page.Items ?? [];
    cursor = page.LastEvaluatedKey;
  } while (cursor);
}

/** The items of one partition whose sort keys lie between two others, both included. */
export async function queryRange(table: Table, first: Key, last: Key): Promise<Item[]> {
  const items: Item[] = [];
  const pages = queryPages(table, {
    KeyConditionExpression: 'pk = :pk AND sk BETWEEN :first AND :last',
    ExpressionAttributeValues: { ':pk': first.pk, ':first': first.sk, ':last': last.sk },
    ConsistentRead: true,
  });
  for await (const page of pages) items.push(...page);
  return items;
}

/** DynamoDB's time to live is in seconds. */
export function ttlAt(time: number): number {
  return Math.floor(time / 1000);
}
