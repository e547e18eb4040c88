import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, request as httpRequest } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { Worker } from 'node:worker_threads';
import dynalite from 'dynalite';
import { readTableDefinition } from '../../lib/cli/tableDefinition.ts';
import { ensureTable } from '../../lib/store/provision.ts';
import { connect } from '../../lib/store/table.ts';

const CONNECTIONS = 'arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${WebsocketsApi}/prod';

async function addressOf(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `http://127.0.0.1:${server.address().port}`;
}

/** Passes DynamoDB calls on and accepts posts to sockets, noting the grant that each would need on AWS. */
function recorder(database: string, note: (grant: string) => void) {
  return createServer(async (request, response) => {
    const { method, headers, url } = request;
    const body = await text(request);
    if (url!.includes('connections/')) {
      note(`execute-api:ManageConnections ${CONNECTIONS}/${method}/@connections/*`);
      return response.end();
    }
    const { IndexName } = JSON.parse(body);
    note(
      `dynamodb:${String(headers['x-amz-target']).split('.')[1]} \${Table.Arn}${IndexName ? `/index/${IndexName}` : ''}`,
    );
    httpRequest(database, { method, headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode!, answer.headers)),
    ).end(body);
  });
}

/** Runs the packaged functions one call at a time, with the template's settings, and records what each asks of AWS. */
export async function startRecordedStage(functions) {
  const folder = mkdtempSync(join(tmpdir(), 'parlour-zips-'));
  for (const [path, content] of Object.values(functions).flatMap(({ files }) => Object.entries(files))) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }

  const database = dynalite({ createTableMs: 0 });
  const databaseUrl = await addressOf(database);
  const client = connect(databaseUrl);
  await ensureTable(client, 'parlour-prod', readTableDefinition('serverless.yml')).finally(() => client.destroy());

  const needs: Record<string, Set<string>> = {};
  let running = '';
  const proxy = recorder(databaseUrl, (grant) => needs[running].add(grant));
  const proxyUrl = await addressOf(proxy);

  const env = {
    ...process.env,
    ...functions.health.Environment.Variables,
    AWS_ENDPOINT_URL_DYNAMODB: proxyUrl,
    PARLOUR_TABLE: 'parlour-prod',
    PARLOUR_SOCKET_URL: 'wss://sockets.example/prod',
    PARLOUR_SOCKET_ENDPOINT: proxyUrl,
  };
  const thread = new Worker(resolve('tests/stack/lambdaThread.js'), { env, stdout: true });
  const log = text(thread.stdout);
  let now = Date.now();

  return {
    needs,
    wait: (seconds: number) => (now += seconds * 1000),

    async invoke(name: string, event: object) {
      running = name;
      needs[name] ??= new Set();
      const bundle = pathToFileURL(join(folder, functions[name].Handler.replace(/handler$/, 'mjs'))).href;
      thread.postMessage({ bundle, event, now });
      return (await once(thread, 'message'))[0];
    },

    /** Resolves to the lines that the functions logged. */
    async stop() {
      thread.postMessage(null);
      const lines = (await log).trim().split('\n');
      for (const server of [proxy, database]) {
        server.close();
        server.closeAllConnections();
      }
      rmSync(folder, { recursive: true });
      return lines.map((line) => JSON.parse(line));
    },
  };
}
