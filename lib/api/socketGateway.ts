import { ApiGatewayManagementApiClient, PostToConnectionCommand } from '@aws-sdk/client-apigatewaymanagementapi';

/** The most that a slow watcher can add to a move. */
const POST_MS = 500;
const GONE = 410;

const clients = new Map<string, ApiGatewayManagementApiClient>();

/** False if the socket is gone. */
export async function postToSocket(endpoint: string, socketId: string, text: string): Promise<boolean> {
  const client = clients.get(endpoint) ?? new ApiGatewayManagementApiClient({ endpoint, maxAttempts: 1 });
  clients.set(endpoint, client);
  try {
    const command = new PostToConnectionCommand({ ConnectionId: socketId, Data: text });
    await client.send(command, { abortSignal: AbortSignal.timeout(POST_MS) });
    return true;
  } catch (error) {
    // Told by status, because serverless-offline does not name this error as AWS does.
    if ((error as { $metadata?: { httpStatusCode?: number } }).$metadata?.httpStatusCode === GONE) return false;
    throw error;
  }
}
