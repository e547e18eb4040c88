import { ApiGatewayManagementApiClient, PostToConnectionCommand } from '@aws-sdk/client-apigatewaymanagementapi';
import { NO_ACCOUNT } from '../../store/noAccount.ts';

/** The most that a slow watcher can add to a move, with both tries. */
const POST_MS = 500;
const GONE = 410;

interface Failure {
  readonly code?: string;
  readonly $metadata?: { readonly httpStatusCode?: number };
}

const clients = new Map<string, ApiGatewayManagementApiClient>();

/** False if the socket is gone. `isOwn` says that the endpoint is this process's stage's, and takes its credentials. */
export async function postToSocket(endpoint: string, socketId: string, text: string, isOwn: boolean): Promise<boolean> {
  const abortSignal = AbortSignal.timeout(POST_MS);
  const post = async (keepAlive: boolean): Promise<boolean> => {
    try {
      const command = new PostToConnectionCommand({ ConnectionId: socketId, Data: text });
      await clientOf(endpoint, keepAlive, isOwn).send(command, { abortSignal });
      return true;
    } catch (error) {
      if (isGone(endpoint, error as Failure)) return false;
      throw error;
    }
  };
  return post(true).catch((error: Failure) => {
    const isRefusal = (error.$metadata?.httpStatusCode ?? 500) < 500;
    if (isRefusal || abortSignal.aborted) throw error;
    // Every idle connection is purged while a function sleeps, so the next one in the pool would fail too.
    return post(false);
  });
}

/** Told by status, since serverless-offline does not name this error. A local server's sockets also go when it stops. */
function isGone(endpoint: string, { code, $metadata }: Failure): boolean {
  return $metadata?.httpStatusCode === GONE || (code === 'ECONNREFUSED' && endpoint.startsWith('http:'));
}

function clientOf(endpoint: string, keepAlive: boolean, isOwn: boolean): ApiGatewayManagementApiClient {
  const key = `${endpoint} ${keepAlive} ${isOwn}`;
  const requestHandler = { httpAgent: { keepAlive }, httpsAgent: { keepAlive } };
  const account = !isOwn && endpoint.startsWith('http:') && NO_ACCOUNT;
  const options = { ...account, endpoint, maxAttempts: 1, requestHandler };
  const client = clients.get(key) ?? new ApiGatewayManagementApiClient(options);
  clients.set(key, client);
  return client;
}
