import { readdirSync, readFileSync } from 'node:fs';
import { readSettings, SETTING_NAMES } from '../../../lib/api/settings.ts';
import { mostMoveNames } from '../../../lib/build/moveNames.ts';
import { bundleOf } from '../../../lib/build/stack.ts';
import { startMatch } from '../../../lib/engine/match.ts';
import { openGame } from '../../../lib/game/lobby.ts';
import { pig } from '../../../lib/rules/pig/rules.ts';
import { encodeGame } from '../../../lib/store/codec.ts';
import { MOVE_NAMES } from '../../support/games.ts';
import { SECRET } from '../../support/receiver.ts';
import { grantsOf, packageStage } from './packaged.ts';

let prod, dev;
const manual = ['reference/settings', 'operating'].map((page) => readFileSync(`docs/${page}.md`, 'utf8')).join();

const RESTORED = 'arn:aws:dynamodb:ap-south-1:123456789012:table/parlour-dev/stream/2026-12-24T18:30:00.000';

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
  'PARLOUR_WEBHOOK_URL=https://cards.example/hook',
  'PARLOUR_COURIER_LANES=10',
  `PARLOUR_STREAM_ARN=${RESTORED}`,
].join('\r\n');

beforeAll(async () => {
  // What a developer may have left in the shell must not weaken a deployed stage.
  const local = { PARLOUR_QUOTAS: 'off', PARLOUR_LOG: 'text', PARLOUR_DYNAMODB_URL: 'http://127.0.0.1:1' };
  const shell = { ...local, PARLOUR_WEBHOOK_SECRET: SECRET, PARLOUR_LOG_DAYS: ' ', AWS_REGION: 'eu-west-1' };
  const params = ['--param', 'PARLOUR_ORIGINS=https://cards.example', '--param', 'PARLOUR_RATE_LIMIT=40'];
  prod = await packageStage('prod', shell, {}, params);

  const files = { '.stages/dev.env': DEV_SETTINGS, '.stages/prod.env': 'PARLOUR_RETENTION_DAYS=1' };
  dev = await packageStage('dev', shell, files, ['--param', 'PARLOUR_LOG_DAYS=7']);
});

describe('the functions', () => {
  it('run on arm64 and Node 24, each from one small bundle and the games', () => {
    for (const lambda of Object.values(prod.functions)) {
      expect(lambda).toMatchObject({ Runtime: 'nodejs24.x', Architectures: ['arm64'] });
      const games = readdirSync('dist/games').map((file) => `dist/games/${file}`);
      const app = lambda === prod.functions.web ? ['dist/web.json'] : [];
      const routes = lambda === prod.functions.notFound ? ['dist/functions/routes.mjs'] : [];
      const bundle = bundleOf(lambda.Handler);
      expect(Object.keys(lambda.files).sort()).toEqual([bundle, ...games, ...app, ...routes].sort());
      expect(lambda.zipBytes).toBeLessThan(350_000);
    }
  });

  it('have no game in their own bundle', () => {
    const withPig = Object.entries(prod.functions).filter(([, { files, Handler }]) =>
      files[bundleOf(Handler)].includes(pig.contract.summary.slice(0, 30)),
    );
    expect(withPig).toEqual([]);
    expect(Object.values(prod.functions.roll.files).join()).toContain(pig.contract.summary.slice(0, 30));
  });

  it("have no other route's use case in the bundle of a move, or of a preflight", () => {
    const textOf = ({ files, Handler }) => files[bundleOf(Handler)];

    for (const words of ['This server takes no guests', 'Play whoever else asks']) {
      expect(textOf(prod.functions.signUp)).toContain(words);
      for (const name of ['roll', 'notFound']) expect(textOf(prod.functions[name])).not.toContain(words);
    }
  });

  it('leave room in the stack for as many move names as a config may have', () => {
    const room = 500 - Object.keys(prod.template.Resources).length;
    expect(room).toBeGreaterThan(150);
    expect(mostMoveNames()).toBe(MOVE_NAMES.length + Math.floor(room / 5));
  });

  it("take their settings from --param, and never a local run's", () => {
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

  it("hold the webhook's secret only if they sign, and all know of the webhook", () => {
    const holds = (name) => JSON.stringify(dev.functions[name].Environment).includes(SECRET);
    const holders = Object.keys(dev.functions).filter(holds);

    expect(holders).toEqual(['sweep', 'courier']);
    expect(JSON.stringify(prod.template)).not.toContain(SECRET);
    for (const [name, { Environment }] of Object.entries(dev.functions)) {
      const plain = Object.entries(Environment.Variables).map(([key, value]) => [key, String(value)]);
      const secrets = holders.includes(name) ? [SECRET] : [];
      expect(readSettings(Object.fromEntries(plain)).webhook).toEqual({ url: 'https://cards.example/hook', secrets });
    }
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
  it('holds where no flag says otherwise, for that stage alone', () => {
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

  it('is named by the packaging, with what is added to it', () => {
    expect(dev.output).toContain(
      'Settings come from .stages/dev.env. The flags set PARLOUR_LOG_DAYS. The shell sets PARLOUR_WEBHOOK_SECRET.',
    );
    expect(prod.output).toContain('There is no .stages/prod.env.');
  });

  it('names the region, which AWS_REGION does not', () => {
    expect(dev.output).toContain('(ap-south-1)');
    expect(prod.output).toContain('(us-east-1)');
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
        expect(grant).toMatch(
          /^[\w-]+:\w+ .*(\$\{Table\.(Stream)?Arn\}|\$\{WebsocketsApi\}\/prod\/|[/:]parlour-prod-)/,
        );
        // That index holds only keys. The sweep alone reads the table too, for the profiles of earlier releases.
        const isForProfiles = role === prod.functions.sweep.role && grant === 'dynamodb:Scan ${Table.Arn}';
        if (grant.includes('Scan') && !isForProfiles) expect(grant).toBe('dynamodb:Scan ${Table.Arn}/index/lists');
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

  it('outlives the dev stage too, which is the default one and may keep its logs for less time', () => {
    expect(dev.template.Resources.Table.DeletionPolicy).toBe('RetainExceptOnCreate');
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

it('wakes the courier, under a role of its own, only for a game with a new job, and never blocks the stream', () => {
  const [mapping] = prod.ofType('AWS::Lambda::EventSourceMapping');
  const { setup } = startMatch(pig, { seed: '0'.repeat(64) });
  const outbox = [{ to: 'webhook', type: 'game.started', seat: null, version: 3, at: 0, retryAt: null }];
  const { wake } = encodeGame({ ...openGame({ setup, settings: {} }, 0), outbox });

  expect(mapping).toMatchObject({ EventSourceArn: { 'Fn::GetAtt': ['Table', 'StreamArn'] }, MaximumRetryAttempts: 0 });
  expect(mapping.FilterCriteria.Filters.map(({ Pattern }) => JSON.parse(Pattern))).toEqual([
    { dynamodb: { NewImage: { wake: { S: [wake] } } } },
  ]);
  expect(prod.template.Resources.Table.Properties.StreamSpecification).toEqual({ StreamViewType: 'NEW_IMAGE' });
  expect(Object.values(prod.functions).filter(({ role }) => role === prod.functions.courier.role)).toHaveLength(1);
});

it('runs one courier for each shard, unless the stage asks for more', () => {
  const lanesOf = ({ ofType }) => ofType('AWS::Lambda::EventSourceMapping')[0].ParallelizationFactor;

  expect([prod, dev].map(lanesOf)).toEqual([1, 10]);
});

it("has the courier follow a restored table's stream, and lets it read that", () => {
  expect(dev.ofType('AWS::Lambda::EventSourceMapping')).toMatchObject([{ EventSourceArn: RESTORED }]);
  expect(grantsOf(dev.functions.courier.role)).toContain(`dynamodb:GetRecords ${RESTORED}`);
  expect(JSON.stringify(dev.template)).not.toContain('StreamArn');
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

  it("watch only this service's metrics, of this stage", () => {
    const own = prod.ofType('AWS::CloudWatch::Alarm').filter(({ Namespace }) => Namespace === 'Parlour');
    const dimensions = own.map(({ Dimensions }) => Dimensions.map(({ Name, Value }) => `${Name} ${Value}`).join(', '));

    expect(new Set(dimensions)).toEqual(new Set(['Service parlour, Stage prod']));
  });

  it('take a silent sweep for a late one', () => {
    expect(prod.template.Resources.SweepLagAlarm.Properties.TreatMissingData).toBe('breaching');
  });
});

it('has every alarm and setting explained in the manual', () => {
  const alarms = Object.keys(prod.template.Resources).filter((name) => name.endsWith('Alarm'));
  const settings = [...SETTING_NAMES, ...Object.keys(dev.functions.courier.Environment.Variables)];

  expect([...alarms, ...settings].filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
});
