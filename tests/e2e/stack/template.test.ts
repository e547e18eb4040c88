import { readdirSync, readFileSync } from 'node:fs';
import { mostMoveNames } from '../../../lib/build/moveNames.ts';
import { pig } from '../../../lib/rules/pig/rules.ts';
import { MOVE_NAMES } from '../../support/games.ts';
import { packOutbox } from '../../../lib/store/outbox.ts';
import { grantsOf, packageStage } from './packaged.ts';

let prod, dev;
const manual = ['deploying', 'operating'].map((page) => readFileSync(`docs/${page}.md`, 'utf8')).join();

/** As an editor on Windows might save it. */
const DEV_SETTINGS = [
  '\ufeff# Members only',
  'PARLOUR_REGION=ap-south-1',
  'PARLOUR_GUESTS=off # Until the launch',
  '',
  'export PARLOUR_OIDC_ISSUER="https://id.example/"',
  '  PARLOUR_OIDC_AUDIENCE = 123456789012345678901',
  'PARLOUR_LOG_DAYS=90',
  'PARLOUR_RATE_LIMIT=',
  'PARLOUR_BURST_LIMIT=50',
].join('\r\n');

beforeAll(async () => {
  // What a developer may have left in the shell must not weaken a deployed stage.
  const local = { PARLOUR_QUOTAS: 'off', PARLOUR_LOG: 'text', PARLOUR_DYNAMODB_URL: 'http://127.0.0.1:1' };
  const shell = { PARLOUR_ORIGINS: 'https://cards.example', PARLOUR_RATE_LIMIT: '40', AWS_REGION: 'eu-west-1' };
  prod = await packageStage('prod', { ...local, ...shell, PARLOUR_BURST_LIMIT: '', PARLOUR_LOG_DAYS: ' ' });

  const files = { '.stages/dev.env': DEV_SETTINGS, '.stages/prod.env': 'PARLOUR_RETENTION_DAYS=1' };
  dev = await packageStage('dev', { PARLOUR_LOG_DAYS: '7', PARLOUR_GUESTS: '' }, files);
});

describe('the functions', () => {
  it('run on arm64 and Node 24, each from one small bundle and the games', () => {
    for (const lambda of Object.values(prod.functions)) {
      expect(lambda).toMatchObject({ Runtime: 'nodejs24.x', Architectures: ['arm64'] });
      const games = readdirSync('dist/games').map((file) => `dist/games/${file}`);
      const app = lambda === prod.functions.web ? ['dist/web.json'] : [];
      const bundle = lambda.Handler.replace(/handler$/, 'mjs');
      expect(Object.keys(lambda.files).sort()).toEqual([bundle, ...games, ...app].sort());
      expect(lambda.zipBytes).toBeLessThan(300_000);
    }
  });

  it('have no game in their own bundle', () => {
    const withPig = Object.entries(prod.functions).filter(([, { files, Handler }]) =>
      files[Handler.replace(/handler$/, 'mjs')].includes(pig.contract.summary.slice(0, 30)),
    );
    expect(withPig).toEqual([]);
    expect(Object.values(prod.functions.roll.files).join()).toContain(pig.contract.summary.slice(0, 30));
  });

  it('leave room in the stack for as many move names as a config may have', () => {
    const room = 500 - Object.keys(prod.template.Resources).length;
    expect(mostMoveNames()).toBe(MOVE_NAMES.length + Math.floor(room / 5));
  });

  it("take their settings from the deploying shell, but never a local run's", () => {
    const { Variables } = prod.functions.signUp.Environment;

    expect(Variables).toMatchObject({
      PARLOUR_ORIGINS: 'https://cards.example',
      PARLOUR_QUOTAS: 'on',
      PARLOUR_LOG: 'json',
      PARLOUR_STAGE: 'prod',
      PARLOUR_TABLE: { Ref: 'Table' },
      PARLOUR_SOCKET_URL: { 'Fn::Sub': expect.stringMatching(/^wss:\/\/\$\{WebsocketsApi\}\..*\/prod$/) },
      PARLOUR_SOCKET_ENDPOINT: { 'Fn::Sub': expect.stringMatching(/^https:\/\/\$\{WebsocketsApi\}\..*\/prod$/) },
    });
    expect(Variables).not.toHaveProperty('PARLOUR_DYNAMODB_URL');
  });

  it('are not packaged with a setting that would fail every request', async () => {
    await expect(packageStage('prod', { PARLOUR_OIDC_ISSUER: 'https://id.example' })).rejects.toThrow(
      'PARLOUR_OIDC_AUDIENCE is not set',
    );
  });

  it('leave a sweep that failed or was throttled to the next one', () => {
    expect(prod.ofType('AWS::Lambda::EventInvokeConfig')).toMatchObject([
      { FunctionName: { Ref: 'SweepLambdaFunction' }, MaximumRetryAttempts: 0, MaximumEventAgeInSeconds: 60 },
    ]);
  });

  it('keep their logs for 30 days, in groups that their roles may write to', () => {
    for (const { FunctionName, role } of Object.values(prod.functions)) {
      const LogGroupName = `/aws/lambda/${FunctionName}`;
      const [, prefix] = /^logs:PutLogEvents .*:log-group:([^*]+)\*/m.exec(grantsOf(role).join('\n'))!;

      expect(prod.ofType('AWS::Logs::LogGroup')).toContainEqual({ LogGroupName, RetentionInDays: 30 });
      expect(prefix + FunctionName.split('-').at(-1)).toBe(LogGroupName);
    }
  });
});

describe("a stage's settings file", () => {
  it('holds where the shell says nothing, for that stage alone', () => {
    expect(dev.functions.signUp.Environment.Variables).toMatchObject({
      PARLOUR_GUESTS: 'off',
      PARLOUR_OIDC_ISSUER: 'https://id.example/',
      PARLOUR_OIDC_AUDIENCE: '123456789012345678901',
      PARLOUR_RETENTION_DAYS: '',
    });
    expect(dev.template.Resources.HttpApiStage.Properties.DefaultRouteSettings).toMatchObject({
      ThrottlingRateLimit: 500,
      ThrottlingBurstLimit: '50',
    });
  });

  it('is named by the packaging, with what the shell adds', () => {
    expect(dev.output).toContain('Settings come from .stages/dev.env. The shell sets PARLOUR_LOG_DAYS.');
    expect(prod.output).toContain('There is no .stages/prod.env.');
  });

  it('may name the region, which is otherwise AWS_REGION', () => {
    expect(dev.output).toContain('(ap-south-1)');
    expect(prod.output).toContain('(eu-west-1)');
    expect(prod.output).toMatch(/The shell sets .*AWS_REGION\./);
  });

  it.each([
    ['PARLOUR_GEUSTS=off', 'Line 2 of .stages/prod.env sets PARLOUR_GEUSTS, which is none of'],
    ['PARLOUR_GUESTS: off', 'Line 2 of .stages/prod.env must have the form NAME=value'],
    ['PARLOUR_GAMES_PER_HOUR=many', 'PARLOUR_GAMES_PER_HOUR must be a whole number above 0, not "many"'],
    ['PARLOUR_RATE_LIMIT=fast', 'PARLOUR_RATE_LIMIT must be a number, 0 or more, not "fast"'],
  ])('is not packaged with %s', async (line, why) => {
    const files = { '.stages/prod.env': `# Ours\n${line}\n` };
    await expect(packageStage('prod', { PARLOUR_QUOTAS: 'off' }, files)).rejects.toThrow(why);
  });
});

describe('the roles', () => {
  it("name each action, and only this stage's resources", () => {
    const roles = prod.ofType('AWS::IAM::Role');

    expect(new Set(Object.values(prod.functions).map(({ role }) => role))).toEqual(new Set(roles));
    for (const role of roles) {
      expect(role).not.toHaveProperty('ManagedPolicyArns');
      // AWS has no narrower resource for that one, which only names the account's streams.
      for (const grant of grantsOf(role).filter((each) => each !== 'dynamodb:ListStreams *')) {
        expect(grant).toMatch(/^[\w-]+:\w+ .*(\$\{Table\.(Stream)?Arn\}|\$\{WebsocketsApi\}\/prod\/|\/parlour-prod-)/);
        expect(grant).not.toContain('Scan');
      }
    }
  });

  it.each(MOVE_NAMES)('let %s delete nothing', (move) => {
    expect(grantsOf(prod.functions[move].role).join()).not.toMatch(/Delete|BatchWrite/);
  });
});

describe('the table', () => {
  it('is billed on demand, can be restored, and outlives a production stack unless its first deploy failed', () => {
    expect(prod.template.Resources.Table).toMatchObject({
      DeletionPolicy: 'RetainExceptOnCreate',
      UpdateReplacePolicy: 'Retain',
      Properties: {
        BillingMode: 'PAY_PER_REQUEST',
        PointInTimeRecoverySpecification: { PointInTimeRecoveryEnabled: true },
      },
    });
  });

  it('goes with the dev stage, which may also keep its logs for less time', () => {
    expect(dev.template.Resources.Table.DeletionPolicy).toBe('Delete');
    expect(dev.template.Resources.RollLogGroup.Properties.RetentionInDays).toBe(7);
  });
});

describe('the gateways', () => {
  it('are both throttled, and trace no messages', () => {
    const limits = prod
      .ofType('AWS::ApiGatewayV2::Stage')
      .map(({ DefaultRouteSettings }) => Object.entries(DefaultRouteSettings).map((entry) => entry.join(' ')));

    expect(limits).toEqual(Array(2).fill(['ThrottlingRateLimit 40', 'ThrottlingBurstLimit 1000']));
  });

  it('hold the OpenAPI document to a lower rate, once its route exists', () => {
    const { DependsOn, Properties } = prod.template.Resources.HttpApiStage;
    const awaited = DependsOn.map((name) => prod.template.Resources[name].Properties.RouteKey);

    expect(Properties.RouteSettings).toEqual({
      'GET /v1/openapi.json': { ThrottlingRateLimit: 5, ThrottlingBurstLimit: 20 },
      'HEAD /v1/openapi.json': { ThrottlingRateLimit: 5, ThrottlingBurstLimit: 20 },
    });
    expect(awaited).toEqual(Object.keys(Properties.RouteSettings));
  });

  it("are the only ones that may invoke this stage's functions", () => {
    const permissions = prod.ofType('AWS::Lambda::Permission').filter(({ Principal }) => /^apigateway/.test(Principal));
    const sources = permissions.map(({ SourceArn }) => /HttpApi|WebsocketsApi/.exec(JSON.stringify(SourceArn))?.[0]);

    expect(new Set(sources)).toEqual(new Set(['HttpApi', 'WebsocketsApi']));
  });

  it('leave CORS to the functions', () => {
    expect(prod.template.Resources.HttpApi.Properties).not.toHaveProperty('CorsConfiguration');
  });

  it('have their addresses among the outputs', () => {
    const { HttpApiUrl, ServiceEndpointWebsocket } = prod.template.Outputs;

    expect(JSON.stringify(HttpApiUrl.Value)).toContain('"https://",{"Ref":"HttpApi"}');
    expect(JSON.stringify(ServiceEndpointWebsocket.Value)).toContain('"wss://",{"Ref":"WebsocketsApi"}');
  });
});

it('wakes the courier, under a role of its own, only for a game with a new debt, and never blocks the stream', () => {
  const [mapping] = prod.ofType('AWS::Lambda::EventSourceMapping');
  const { wake } = packOutbox([{ to: 'webhook', type: 'game.started', seat: null, version: 3, at: 0, retryAt: null }]);

  expect(mapping).toMatchObject({ EventSourceArn: { 'Fn::GetAtt': ['Table', 'StreamArn'] }, MaximumRetryAttempts: 0 });
  expect(mapping.FilterCriteria.Filters.map(({ Pattern }) => JSON.parse(Pattern))).toEqual([
    { dynamodb: { NewImage: { wake: { S: [wake] } } } },
  ]);
  expect(prod.template.Resources.Table.Properties.StreamSpecification).toEqual({ StreamViewType: 'NEW_IMAGE' });
  expect(Object.values(prod.functions).filter(({ role }) => role === prod.functions.courier.role)).toHaveLength(1);
});

it.each([
  ['', 'PARLOUR_WEBHOOK_SECRET is not'],
  ['whsec_hunter2', 'PARLOUR_WEBHOOK_SECRET must be whsec_'],
])('does not package a webhook with the secret "%s"', async (PARLOUR_WEBHOOK_SECRET, cause) => {
  const env = { PARLOUR_WEBHOOK_URL: 'https://cards.example/hook', PARLOUR_WEBHOOK_SECRET };
  const { message } = await packageStage('prod', env).catch((error) => error);
  expect(message).toContain(cause);
  expect(message).not.toContain('hunter2');
});

describe('the alarms', () => {
  it('watch errors, throttles and the sweep, and all tell one topic', () => {
    const alarms = prod.ofType('AWS::CloudWatch::Alarm');

    expect(alarms.map(({ Namespace, MetricName }) => `${Namespace} ${MetricName}`)).toEqual([
      'Parlour Errors',
      'Parlour Unavailable',
      'AWS/ApiGateway 5xx',
      'AWS/Lambda Throttles',
      'AWS/DynamoDB ReadThrottleEvents',
      'AWS/DynamoDB WriteThrottleEvents',
      ...Array(2).fill(['AWS/DynamoDB ReadThrottleEvents', 'AWS/DynamoDB WriteThrottleEvents']).flat(),
      'Parlour SweepLagSeconds',
      'Parlour SweepFailures',
      'Parlour NoticeBacklogSeconds',
      'Parlour NoticesDropped',
      'Parlour PushFailures',
      'AWS/Lambda Errors',
    ]);
    for (const alarm of alarms) expect(alarm.AlarmActions).toEqual([{ Ref: 'AlarmTopic' }]);
  });

  it('watch the reads and writes of every index', () => {
    const watched = prod.ofType('AWS::CloudWatch::Alarm').map(({ MetricName, Dimensions }) => [MetricName, Dimensions]);

    for (const { IndexName } of prod.template.Resources.Table.Properties.GlobalSecondaryIndexes) {
      const dimensions = [
        { Name: 'TableName', Value: { Ref: 'Table' } },
        { Name: 'GlobalSecondaryIndexName', Value: IndexName },
      ];
      expect(watched).toContainEqual(['ReadThrottleEvents', dimensions]);
      expect(watched).toContainEqual(['WriteThrottleEvents', dimensions]);
    }
  });

  it("watch the socket function, whose crashes are not among the HTTP API's", () => {
    const [{ Name, Value }] = prod.template.Resources.SocketCrashesAlarm.Properties.Dimensions;

    expect(Name).toBe('FunctionName');
    expect(prod.template.Resources[Value.Ref].Properties.FunctionName).toBe(prod.functions.socket.FunctionName);
  });

  it('take a silent sweep for a late one', () => {
    expect(prod.template.Resources.SweepLagAlarm.Properties.TreatMissingData).toBe('breaching');
  });
});

it('has every alarm and setting explained in the manual', () => {
  const alarms = Object.keys(prod.template.Resources).filter((name) => name.endsWith('Alarm'));
  const settings = readFileSync('serverless.yml', 'utf8').match(/PARLOUR_\w+/g)!;

  expect([...alarms, ...settings].filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
});
