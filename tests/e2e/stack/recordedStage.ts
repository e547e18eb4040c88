import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { Worker } from 'node:worker_threads';
import { bundleOf } from '../../../lib/build/stack.ts';
import { loadGame } from '../../../lib/store/games.ts';
import { keys } from '../../../lib/store/keys.ts';
import { deleteItems, getItem, putItem } from '../../../lib/store/table.ts';
import { startDatabase } from '../../support/database.ts';
import { startDatabaseProxy } from '../../support/databaseProxy.ts';
import { games } from '../../support/games.ts';
import { listen } from '../../support/loopback.ts';
import { startProvider } from '../../support/provider.ts';
import { SECRET } from '../../support/receiver.ts';
import { lengthen } from '../../support/shortcuts.ts';

const FUNCTIONS = 'arn:${AWS::Partition}:lambda:${AWS::Region}:${AWS::AccountId}:function:';
const CONNECTIONS = 'arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${WebsocketsApi}/prod';

/** Runs the packaged functions one call at a time, with the template's settings, and records what each asks of AWS. */
export async function startRecordedStage(functions) {
  const folder = mkdtempSync(join(tmpdir(), 'parlour-zips-'));
  // Each in a folder of its own, so that none can lean on a file of another's.
  for (const [name, { files }] of Object.entries(functions)) {
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, name, path)), { recursive: true });
      writeFileSync(join(folder, name, path), content);
    }
  }

  const needs: Record<string, Set<string>> = {};
  let running = '';

  const database = await startDatabase();
  const proxy = await startDatabaseProxy(database.url);
  proxy.intercept = ({ operation, input: { IndexName } }) => {
    needs[running].add(`dynamodb:${operation} \${Table.Arn}${IndexName ? `/index/${IndexName}` : ''}`);
  };
  const sockets = await listen(
    createServer(({ method, headers }, response) => {
      // A role's credentials count for nothing without their session token.
      const signed = headers['x-amz-security-token'] === 'session' && headers.authorization!.includes('=local/');
      if (signed) needs[running].add(`execute-api:ManageConnections ${CONNECTIONS}/${method}/@connections/*`);
      response.writeHead(signed ? 200 : 403).end();
    }),
  );

  const queued = [];
  const lambda = await listen(
    createServer(async (request, response) => {
      needs[running].add(`lambda:InvokeFunction ${decodeURIComponent(request.url.split('/')[3])}`);
      if (request.headers['x-amz-invocation-type'] === 'Event') queued.push(JSON.parse(await text(request)));
      response.writeHead(202).end();
    }),
  );

  const receiver = await listen(createServer((_, response) => response.end()));

  const provider = await startProvider(Date.now());
  const sign = await provider.addKey('ES256');
  let identities = 0;

  const env = {
    ...process.env,
    ...functions.health.Environment.Variables,
    AWS_SESSION_TOKEN: 'session',
    AWS_ENDPOINT_URL_DYNAMODB: proxy.url,
    AWS_ENDPOINT_URL_LAMBDA: lambda.url,
    PARLOUR_TABLE: database.table.name,
    PARLOUR_SOCKET_URL: 'wss://sockets.example/prod',
    PARLOUR_SOCKET_ENDPOINT: sockets.url,
    PARLOUR_WEBHOOK_URL: `${receiver.url}/hook`,
    PARLOUR_OIDC_ISSUER: provider.issuer,
    PARLOUR_OIDC_AUDIENCE: 'parlour',
    PARLOUR_SIGNING: 'off',
  };
  const thread = new Worker(resolve('tests/e2e/stack/lambdaThread.js'), { env, stdout: true, stderr: true });
  // A line with a fault goes to the second.
  const log = Promise.all([text(thread.stdout), text(thread.stderr)]);
  let now = Date.now();

  return {
    needs,
    /** The events that functions have asked Lambda to call a function with. */
    queued,
    wait: (seconds: number) => (now += seconds * 1000),

    /** Somebody with a token of the provider's, whom the stage has never seen. */
    newIdentity: async () => ({ token: await sign({ sub: String(++identities), exp: now / 1000 + 3600 }) }),

    async damage({ id }) {
      await putItem(database.table, { ...(await getItem(database.table, keys.game(id))), data: 'damaged' });
    },

    lengthen(game, version) {
      const load = (id) => loadGame({ table: database.table, games }, id);
      return lengthen({ database, load, now: () => now }, game, version);
    },

    /** Entries of the `due` index whose games are gone. */
    async crowdShard(shard: number) {
      for (let count = 0; count < 100; count++)
        await putItem(database.table, { pk: `game#${count}`, sk: 'gone', shard, lookAt: now });
    },

    forgetKeys: () => deleteItems(database.table, [keys.keyring()]),

    /** The stream's event for the games and mailboxes that have new jobs. */
    takeStream() {
      const woken = proxy.calls.splice(0).flatMap(({ input: { Item } }) => (Item?.wake ? { pk: Item.pk } : []));
      return { Records: woken.map((Keys) => ({ dynamodb: { Keys } })) };
    },

    async invoke(name: string, event: object) {
      running = name;
      needs[name] ??= new Set();
      const { Handler, FunctionName, Environment } = functions[name];
      const own = Object.entries(Environment.Variables).filter(([key]) => !key.startsWith('PARLOUR_'));
      const bundle = pathToFileURL(join(folder, name, bundleOf(Handler))).href;
      const secret = ['courier', 'sweep'].includes(name) ? SECRET : '';
      thread.postMessage({
        bundle,
        exported: Handler.split('.').at(-1),
        event,
        now,
        variables: { ...Object.fromEntries(own), PARLOUR_WEBHOOK_SECRET: secret },
        arn: FUNCTIONS + FunctionName,
      });
      return (await once(thread, 'message'))[0];
    },

    /** Resolves to the lines that the functions logged. */
    async stop() {
      thread.postMessage(null);
      const lines = (await log).join('').trim().split('\n');
      await Promise.all([
        sockets.close(),
        lambda.close(),
        receiver.close(),
        provider.close(),
        proxy.stop(),
        database.stop(),
      ]);
      rmSync(folder, { recursive: true });
      return lines.map((line) => JSON.parse(line));
    },
  };
}
