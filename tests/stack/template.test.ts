import { readFileSync } from 'node:fs';
import { MOVE_NAMES } from '../../lib/api/routes.ts';
import { grantsOf, packageStage } from './packaged.ts';

let prod;
const manual = readFileSync('docs/deploying.md', 'utf8');

beforeAll(async () => {
  // What a developer may have left in the shell must not weaken a deployed stage.
  const local = { PARLOUR_QUOTAS: 'off', PARLOUR_LOG: 'text', PARLOUR_DYNAMODB_URL: 'http://127.0.0.1:1' };
  prod = await packageStage('prod', { ...local, PARLOUR_ORIGINS: 'https://cards.example', PARLOUR_RATE_LIMIT: '40' });
});

describe('the functions', () => {
  it('run on arm64 and Node 24, each from one small bundle', () => {
    for (const lambda of Object.values(prod.functions)) {
      expect(lambda).toMatchObject({ Runtime: 'nodejs24.x', Architectures: ['arm64'] });
      expect(Object.keys(lambda.files)).toEqual([lambda.Handler.replace(/handler$/, 'mjs')]);
      expect(lambda.zipBytes).toBeLessThan(300_000);
    }
  });

  it("carry Pig's table of chances only if they may play its bots", () => {
    const [piece] = /[\w+/]{60}/.exec(readFileSync('lib/rules/pig/table.ts', 'utf8'))!;
    const without = Object.keys(prod.functions).filter(
      (name) => !Object.values(prod.functions[name].files)[0].includes(piece),
    );

    expect(without.sort()).toEqual(
      [
        ...MOVE_NAMES.filter((move) => !['roll', 'hold'].includes(move)),
        ...['signUp', 'getPlayer', 'renewToken', 'listMyGames', 'listGames'],
        ...['health', 'listRules', 'openapi', 'web', 'notFound'],
      ].sort(),
    );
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

  it('keep their logs for 30 days, in groups that their roles may write to', () => {
    for (const { FunctionName, role } of Object.values(prod.functions)) {
      const LogGroupName = `/aws/lambda/${FunctionName}`;
      const [, prefix] = /^logs:PutLogEvents .*:log-group:([^*]+)\*/m.exec(grantsOf(role).join('\n'))!;

      expect(prod.ofType('AWS::Logs::LogGroup')).toContainEqual({ LogGroupName, RetentionInDays: 30 });
      expect(prefix + FunctionName.split('-').at(-1)).toBe(LogGroupName);
    }
  });
});

describe('the roles', () => {
  it("name each action, and only this stage's resources", () => {
    const roles = prod.ofType('AWS::IAM::Role');

    expect(new Set(Object.values(prod.functions).map(({ role }) => role))).toEqual(new Set(roles));
    for (const role of roles) {
      expect(role).not.toHaveProperty('ManagedPolicyArns');
      for (const grant of grantsOf(role)) {
        expect(grant).toMatch(/^[\w-]+:\w+ .*(\$\{Table\.Arn\}|\$\{WebsocketsApi\}\/prod\/|\/parlour-prod-)/);
        expect(grant).not.toContain('Scan');
      }
    }
  });

  it.each(MOVE_NAMES)('let %s delete nothing', (move) => {
    expect(grantsOf(prod.functions[move].role).join()).not.toMatch(/Delete|BatchWrite/);
  });
});

describe('the table', () => {
  it('is billed on demand, can be restored, and outlives a production stack', () => {
    expect(prod.template.Resources.Table).toMatchObject({
      DeletionPolicy: 'Retain',
      UpdateReplacePolicy: 'Retain',
      Properties: {
        BillingMode: 'PAY_PER_REQUEST',
        PointInTimeRecoverySpecification: { PointInTimeRecoveryEnabled: true },
      },
    });
  });

  it('goes with the dev stage, which may also keep its logs for less time', async () => {
    const dev = await packageStage('dev', { PARLOUR_LOG_DAYS: '7' });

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

  it('leave CORS to the functions', () => {
    expect(prod.template.Resources.HttpApi.Properties).not.toHaveProperty('CorsConfiguration');
  });

  it('have their addresses among the outputs', () => {
    const { HttpApiUrl, ServiceEndpointWebsocket } = prod.template.Outputs;

    expect(JSON.stringify(HttpApiUrl.Value)).toContain('"https://",{"Ref":"HttpApi"}');
    expect(JSON.stringify(ServiceEndpointWebsocket.Value)).toContain('"wss://",{"Ref":"WebsocketsApi"}');
  });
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
      'Parlour SweepLagSeconds',
      'Parlour SweepFailures',
    ]);
    for (const alarm of alarms) expect(alarm.AlarmActions).toEqual([{ Ref: 'AlarmTopic' }]);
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
