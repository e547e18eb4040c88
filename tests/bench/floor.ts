import { DynamoDBClient } from '@aws-sdk/client-dynamodb';
import { DynamoDBDocumentClient, GetCommand, PutCommand } from '@aws-sdk/lib-dynamodb';

// The least that a stored move could cost: one consistent read and one conditional write of 1 KB, and nothing else.

const documents = DynamoDBDocumentClient.from(new DynamoDBClient({ endpoint: process.env.PARLOUR_DYNAMODB_URL }));
const TableName = process.env.PARLOUR_TABLE;
const data = new Uint8Array(980);

export async function handler({ pathParameters }) {
  const Key = { pk: `floor#${pathParameters.id}`, sk: 'floor' };
  const { Item } = await documents.send(new GetCommand({ TableName, Key, ConsistentRead: true }));
  const revision = Item?.revision ?? 0;
  const put = {
    TableName,
    Item: { ...Key, revision: revision + 1, data },
    ConditionExpression: Item ? 'revision = :revision' : 'attribute_not_exists(pk)',
    ExpressionAttributeValues: Item && { ':revision': revision },
  };
  await documents.send(new PutCommand(put));
  return { statusCode: 200, body: '{}' };
}
