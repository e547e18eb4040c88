// parlour/plugin, in projects that have installed the package.
import { execFile } from 'node:child_process';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { promisify } from 'node:util';
import JSZip from 'jszip';
import { FIXED_ROUTES } from '../../../lib/api/routes.ts';
import { streamEvent } from '../../../lib/local/stream.ts';
import { bodyOf, listen } from '../../support/loopback.ts';
import { playToTheEnd, signUp } from '../../support/players.ts';
import { SECRET } from '../../support/receiver.ts';
import { FRAMEWORK, grantsOf, packageFolder, packageStage } from '../stack/packaged.ts';
import { startRecordedStage } from '../stack/recordedStage.ts';
import { configOf, keepForLinting, projectWith, SMALLEST, startOffline } from './services.ts';

jest.setTimeout(600_000);

const SETTINGS = { '.stages/prod.env': 'PARLOUR_REGION=eu-west-2\nPARLOUR_LOG_DAYS=7\nPARLOUR_RATE_LIMIT=9\n' };

describe('the smallest serverless.yml', () => {
  const MOVES = ['bid', 'call-snap', 'hold', 'roll', 'slap'];
  let folder, theirs;

  beforeAll(async () => {
    const config = configOf("'pig', { rules: snap, earlier: [oldSnap] }");
    folder = await projectWith('module', { ...SETTINGS, 'parlour.config.ts': config });
    theirs = await packageFolder(folder, 'prod');
  });

  it('has a function and a route for each move of the listed games, in any version, and for no other', () => {
    const routes = theirs.ofType('AWS::ApiGatewayV2::Route').map(({ RouteKey }) => RouteKey.split('/moves/')[1]);

    expect(routes.filter(Boolean).sort()).toEqual(MOVES);
    expect(Object.keys(theirs.functions)).toEqual(expect.arrayContaining(MOVES));
    expect(theirs.functions).not.toHaveProperty('drawCard');
  });

  it("gives this repository's own stack, but for the moves, and with the stage's settings", async () => {
    const ours = await packageStage('prod', {}, SETTINGS);
    // Their `bid`, which the plugin adds, stands for our `roll`, which has a file and an entry.
    const ofOtherMoves =
      /^(HttpApi(Integration|Route\w+Moves))?(Draw|Lay|Discard|Hold|Call|Slap|Roll|Knock|Pass|Check|Fold|Raise|SitOut)/i;
    const comparable = ({ Resources, Outputs }) => {
      const kept = Object.entries(Resources).filter(([id]) => !ofOtherMoves.test(id));
      const text = JSON.stringify([Object.fromEntries(kept), Outputs], (key, it) => (key === 'S3Key' ? null : it));
      return JSON.parse(
        text
          .replaceAll('my-games', 'parlour')
          .replaceAll('.parlour-build/', 'dist/')
          .replace(/(WebsocketsDeployment)(?!Stage)\w+/g, '$1'),
      );
    };
    const renamed = JSON.stringify(ours.template)
      .replaceAll('Roll', 'Bid')
      .replace(/\broll\b/g, 'bid');

    expect(comparable(theirs.template)).toEqual(comparable(JSON.parse(renamed)));
    expect(theirs.output).toContain('(eu-west-2)');
    expect(theirs.template.Resources.BidLogGroup.Properties.RetentionInDays).toBe(7);
  });

  it('builds in the project, where git will not see it, and ships no sandbox', () => {
    expect(readFileSync(join(folder, '.parlour-build/.gitignore'), 'utf8')).toBe('*\n');
    const app = theirs.functions.web.files['.parlour-build/web.json'];
    expect(app).toContain('auction');
    expect(app).not.toContain('You have spent your');
    expect(app).not.toMatch(/sandbox/i);
  });

  it('has zips that each play against a table, within their roles', async () => {
    const stage = await startRecordedStage(theirs.functions);
    async function call(name: string, player?, { id, ...fields } = {}) {
      const { method = 'POST', path, area = name } = FIXED_ROUTES[name] ?? {};
      const { body, statusCode } = await stage.invoke(area, {
        routeKey: `${method} ${path}`,
        rawPath: '/',
        headers: player ? { authorization: `Bearer ${player.token}` } : {},
        pathParameters: id && { id },
        requestContext: { http: { method, sourceIp: '192.0.2.1' } },
        ...(method === 'POST' && { body: JSON.stringify(fields) }),
      });
      return name === 'web' ? body : { ...JSON.parse(body ?? '{}'), statusCode };
    }

    let log;
    try {
      const [ada, grace] = [await call('signUp'), await call('signUp')];
      let game = await call('startGame', ada, { rules: 'auction', bots: ['easy'] });
      const { id } = game;
      await call('getHint', ada, { id });
      for (const card of [1, 2, 3, 4, 5, 6, 7]) game = await call('bid', ada, { id, card });
      expect(game.status).toBe('finished');
      await call('undoLastMove', ada, { id, version: game.version });
      for (const name of ['getGame', 'getRecord', 'rematchGame']) await call(name, ada, { id });

      const pig = { id: (await call('startGame', ada, { rules: 'pig', players: 4 })).id };
      for (const name of ['joinGame', 'leaveGame']) await call(name, grace, pig);
      await call('addBot', ada, { ...pig, level: 'hard' });
      await call('unseatPlayer', ada, { ...pig, seat: 1 });
      await call('addBot', ada, { ...pig, level: 'easy' });
      for (const name of ['sendChat', 'readChat']) await call(name, ada, { ...pig, text: 'Hello' });
      await stage.invoke('courier', streamEvent([id]));
      await call('getProfile', ada, { id: ada.player.id });
      await call('getLeaderboard', ada, { id: 'auction' });
      const leaver = await call('signUp');
      await call('redeemLink', undefined, { code: (await call('createLink', leaver)).code });
      await call('deletePlayer', leaver);
      for (const name of ['startPlay', 'hold', 'roll', 'resignGame', 'getAnalysis']) await call(name, ada, pig);

      const snap = { id: (await call('quickMatch', ada, { rules: 'snap' })).id };
      const { turn, you } = await call('quickMatch', grace, { rules: 'snap' });
      const first = turn === you ? grace : ada;
      expect(await call('slap', first, snap)).toMatchObject({ statusCode: 422 });
      expect(await call('call-snap', first, snap)).toMatchObject({ status: 'finished' });

      for (const name of [
        'health',
        'getPlayer',
        'renewToken',
        'listGames',
        'listMyGames',
        'listBlocks',
        'notFound',
        'web',
      ])
        await call(name, ada);
      expect(JSON.stringify(await call('listRules'))).toMatch(/"auction".*"pig".*"snap"/);
      const { SnapView } = (await call('openapi')).components.schemas;
      expect(SnapView.properties.top).toEqual({ $ref: '#/components/schemas/Card' });
      await stage.invoke('socket', { requestContext: { connectionId: 'tab', eventType: 'CONNECT' } });
      await stage.invoke('sweep', {});
    } finally {
      log = await stage.stop();
    }

    const outcomes = Object.fromEntries(
      log.map(({ route, outcome }) => [FIXED_ROUTES[route]?.area ?? route.split('.')[0], outcome]),
    );
    const played = Object.fromEntries(Object.keys(theirs.functions).map((name) => [name, 'ok']));
    expect(outcomes).toEqual({ ...played, slap: 'illegal-move', playRoutes: 'not-allowed', notFound: 'not-found' });
    for (const [name, needs] of Object.entries(stage.needs)) {
      expect(grantsOf(theirs.functions[name].role)).toEqual(expect.arrayContaining([...needs]));
    }
  });
});

describe("a serverless.yml with a project's own functions and resources", () => {
  const SERVICE = `
service: my-games
plugins: [parlour/plugin, serverless-offline]
provider:
  name: aws
  region: us-east-1
  memorySize: 512
  environment:
    GREETING: 'Hello from \${sls:stage}'
    PARLOUR_GAMES_PER_HOUR: 7
    PARLOUR_WEBHOOK_URL: https://cards.example/hook
    PARLOUR_WEBHOOK_SECRET: ${SECRET}
  iam: { role: { statements: [{ Effect: Allow, Action: 'sqs:SendMessage', Resource: !GetAtt Queue.Arn }] } }
package: { patterns: ['!node_modules/**'] }
custom:
  parlour: { config: other games.ts }
  settings: ours
functions:
  bid: { memorySize: 2048 }
  getHint: null
  courier: { environment: { MAIL_FROM: us } }
  listRules: { handler: src/hello.handler }
  hello: { handler: src/hello.handler, events: [httpApi: 'GET /hello'] }
resources:
  - Resources: { Queue: { Type: 'AWS::SQS::Queue', DeletionPolicy: Delete, UpdateReplacePolicy: Delete } }
  - Resources: { Table: { Properties: { DeletionProtectionEnabled: true } } }
`;
  let folder, packaged;

  beforeAll(async () => {
    folder = await projectWith('commonjs', {
      ...SETTINGS,
      'serverless.yml': SERVICE,
      'other games.ts': configOf('{ rules: snap, retired: true }'),
      'src/hello.js': 'exports.handler = async () => ({ statusCode: 200, body: process.env.GREETING });',
      '.parlour/keys': 'secret',
    });
    packaged = await packageFolder(folder, 'prod');
    keepForLinting('own-functions', packaged.template);
  });

  it('wins wherever it speaks, and keeps the rest', () => {
    const { functions, template, output } = packaged;

    expect(output).toContain('(us-east-1)');
    expect(functions.bid).toMatchObject({ MemorySize: 2048, Timeout: 15, Role: { 'Fn::GetAtt': ['PlayRole', 'Arn'] } });
    expect(functions['call-snap'].MemorySize).toBe(512);
    expect(functions).not.toHaveProperty('getHint');
    expect(functions.signUp.Environment.Variables).toMatchObject({ PARLOUR_GAMES_PER_HOUR: '7', PARLOUR_QUOTAS: 'on' });
    expect(functions.signUp.Environment.Variables.PARLOUR_SERVICE).toBe('my-games');
    expect(template.Resources.Table.Properties).toMatchObject({
      DeletionProtectionEnabled: true,
      TableName: 'my-games-prod',
    });
  });

  it.each(['hello', 'listRules'])("packages the project's code for %s, without its data or our build", (name) => {
    const files = Object.keys(packaged.functions[name].files);

    expect(files).toContain('src/hello.js');
    expect(files.filter((file) => /^\.(parlour|stages)/.test(file))).toEqual([]);
    expect(Object.keys(packaged.functions.bid.files).filter((file) => !file.startsWith('.parlour-build/'))).toEqual([]);
  });

  it("lets its own function log, reach this stack's sockets, and do what it was granted", () => {
    const grants = grantsOf(packaged.functions.hello.role);

    expect(grants).toContainEqual(expect.stringMatching(/^logs:PutLogEvents .*my-games-prod/));
    expect(grants.filter((grant) => !grant.startsWith('logs:'))).toEqual([
      'sqs:SendMessage ${Queue.Arn}',
      expect.stringMatching(/^execute-api:ManageConnections .*:\$\{WebsocketsApi\}\/\*$/),
    ]);
  });

  it("deploys its own function singly, and none of Parlour's", async () => {
    const Configuration = { Role: 'arn:aws:iam::1:role/own', State: 'Active', LastUpdateStatus: 'Successful' };
    const sent = {};
    const lambda = await listen(
      createServer(async (request, response) => {
        const body = await bodyOf(request);
        if (request.method === 'PUT') sent[request.url!.split('/functions/')[1]] = JSON.parse(String(body));
        response.end(JSON.stringify({ Configuration }));
      }),
    );
    const options = { cwd: folder, env: { ...process.env, AWS_ENDPOINT_URL: lambda.url } };
    const deploy = (name) =>
      promisify(execFile)(process.execPath, [FRAMEWORK, 'deploy', 'function', '-f', name, '-s', 'prod'], options);

    try {
      await expect(deploy('bid')).rejects.toMatchObject({ stdout: expect.stringContaining('play the same rules') });
      expect(sent).toEqual({});
      await deploy('hello');
    } finally {
      await lambda.close();
    }

    const { files } = await JSZip.loadAsync(sent['my-games-prod-hello/code'].ZipFile, { base64: true });
    expect(files).toHaveProperty(['src/hello.js']);
    expect(sent['my-games-prod-hello/configuration']).not.toHaveProperty('Environment');
  });

  it("keeps the webhook's secret from its own function", () => {
    const { hello, courier } = packaged.functions;

    expect(JSON.stringify(hello.Environment)).not.toContain(SECRET);
    expect(courier.Environment.Variables).toMatchObject({ PARLOUR_WEBHOOK_SECRET: SECRET, MAIL_FROM: 'us' });
  });

  it('runs under serverless offline', async () => {
    for (const made of ['.parlour', '.parlour-build']) rmSync(join(folder, made), { recursive: true });
    const { url, stop } = await startOffline(folder);

    try {
      const ada = await signUp(url);
      const { id } = await ada.post('/games', { rules: 'auction', bots: ['easy'] });
      await playToTheEnd(id, [ada]);

      expect(await ada.get(`/games/${id}/record`)).toMatchObject({ rules: 'auction' });
      expect(await (await fetch(`${url}/hello`)).text()).toBe('Hello from dev');
      expect(await (await fetch(url)).text()).toContain('<script');
      expect(existsSync(join(folder, '.parlour'))).toBe(true);
    } finally {
      await stop();
    }
  });
});

it.each([
  ['Game 2 of the config, auction, is listed twice.', { 'parlour.config.ts': configOf('{ rules: auction }') }],
  ['There is no config file at', { 'serverless.yml': `${SMALLEST}custom: { parlour: { config: none.ts } }` }],
  [
    'statements[0] needs its Action.',
    { 'serverless.yml': `${SMALLEST}custom: { parlour: { statements: [Effect: Allow] } }` },
  ],
  ['Lambda takes no name of over 64 characters', { 'serverless.yml': SMALLEST.replace('my-games', 'a'.repeat(50)) }],
])('stops, without a stack, with "%s"', async (message, files) => {
  const failure = await packageFolder(await projectWith('module', files), 'prod').catch((error) => error.message);

  expect(failure).toContain(message);
  expect(failure).not.toMatch(/^\s+at /m);
});
