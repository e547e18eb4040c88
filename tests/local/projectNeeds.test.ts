import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { projectTablesOf, readService, setVariables } from '../../lib/local/projectNeeds.ts';

const folder = mkdtempSync(join(tmpdir(), 'parlour-needs-'));
afterAll(() => rmSync(folder, { recursive: true }));
afterEach(() => jest.restoreAllMocks());

function read(yaml: string) {
  writeFileSync(join(folder, 'serverless.yml'), yaml);
  return readService(join(folder, 'parlour.config.ts'));
}

it('sets the variables that need no deploy, and names the others', () => {
  const env = { MINE: 'from the shell' };
  jest.replaceProperty(process, 'env', env);
  const said = jest.spyOn(console, 'error').mockImplementation();
  const service = read(`
    service: club
    custom:
      orders: &orders !Ref Orders
      parlour:
        environment:
          LIMIT: 5
          MINE: from the file
          ORDERS: *orders
          NAMED: { Ref: Named }
          GAMES: !Ref Table
          KEY: \${ssm:/key}
          QUEUE: !If [IsProd, !Ref Queue, none]
          AWS_PROFILE: live
    resources:
      - Resources: { Orders: { Type: 'AWS::DynamoDB::Table', Properties: {} } }
      - Resources: { Named: { Type: 'AWS::DynamoDB::Table', Properties: { TableName: '\${self:service}-\${sls:stage}-x' } } }`);

  setVariables(service, projectTablesOf(service));

  expect(env).toEqual({
    LIMIT: '5',
    MINE: 'from the shell',
    ORDERS: 'local-Orders',
    NAMED: 'club-dev-x',
    GAMES: 'parlour',
  });
  expect(said.mock.calls).toEqual([[expect.stringContaining('no plain text for KEY, QUEUE.')]]);
});

it.each([
  ['custom: { parlour: { enviroment: {} } }', 'custom.parlour has "enviroment"'],
  ['custom: [', /serverless\.yml is not YAML: .* line 1/],
])('stops at %s', (yaml, line) => expect(() => read(yaml)).toThrow(line));
