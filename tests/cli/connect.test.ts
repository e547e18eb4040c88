import { CreateTableCommand, DynamoDBClient } from '@aws-sdk/client-dynamodb';
import { connect } from '../../lib/server/index.ts';
import { keys } from '../../lib/store/keys.ts';
import { NO_ACCOUNT } from '../../lib/store/noAccount.ts';
import { getItem, putItem } from '../../lib/store/table.ts';
import config from '../../parlour.config.ts';
import { at, seatedGame } from '../support/play.ts';
import { useReceiver } from '../support/receiver.ts';
import { ok, useStage } from '../support/stage.ts';

const stage = useStage();
const receiver = useReceiver(stage);
const connected = (table = stage.database.table.name) => connect(config, { table, dynamodb: stage.proxy.url });

afterEach(() => jest.restoreAllMocks());

it("acts on the stage, which tells of it, and leaves this process's AWS account alone", async () => {
  const account = { ...process.env, AWS_PROFILE: 'studio', AWS_REGION: 'eu-west-1', AWS_USE_FIPS_ENDPOINT: 'true' };
  jest.replaceProperty(process, 'env', { ...account });
  const server = await connected();
  const { player, token } = await server.issueToken({ subject: 'ada', name: 'Ada' });
  const game = await server.createGame({ rules: 'pig', seats: [player.id], bots: ['easy'] });
  expect(process.env).toEqual(account);
  jest.restoreAllMocks();

  expect(ok(await stage.caller(token).get(at(game)))).toMatchObject({ you: 0, status: 'active' });
  stage.wait(60_000);
  await stage.sweep();
  expect(receiver.taken.map(({ type }) => type)).toContain('game.started');
  expect(stage.errors).toEqual([]);
});

it("takes its database and its sockets from a function's environment, for that function's table", async () => {
  const { players, game } = await seatedGame(stage, { rules: 'basic-rummy', players: 3 });
  const socket = stage.openSocket();
  await socket.send({ action: 'watch', gameId: game.id, token: players[0].token });
  // As on AWS, where a watcher's row does not say where its gateway is.
  const { table } = stage.database;
  const { gateway, ...row } = await getItem(table, keys.watcher(game.id, socket.id));
  await putItem(table, row);
  const own = { PARLOUR_TABLE: table.name, PARLOUR_DYNAMODB_URL: stage.proxy.url, PARLOUR_SOCKET_ENDPOINT: gateway };

  jest.replaceProperty(process, 'env', { ...process.env, ...own, PARLOUR_TABLE: 'another' });
  await connected().removePlayer(game.id, players[1].id);
  expect(socket.messages).toHaveLength(1);

  jest.replaceProperty(process, 'env', { ...process.env, ...own });
  await connect(config, { table: table.name }).endGame(game.id);
  expect(socket.messages.at(-1).game.result.reason).toBe('abandoned');
});

it('gives each call its own time', async () => {
  const server = connected();
  await server.storage.update(null, 'calls', () => 1);
  const now = performance.now.bind(performance);
  jest.spyOn(performance, 'now').mockImplementation(() => now() + 3_600_000);
  expect(await server.storage.update(null, 'calls', (calls) => calls + 1)).toBe(2);
});

it('outlives an outage at its first call', async () => {
  const server = connected();
  stage.proxy.intercept = () => 'fail';
  await expect(server.storage.get(null, 'none')).rejects.toMatchObject({ code: 'unavailable' });
  stage.proxy.intercept = ({ operation }) => (operation === 'Query' ? 'deny' : undefined);
  expect(await server.storage.get(null, 'none')).toBeUndefined();
});

it("names a table that is missing or is not a stage's, and writes nothing to it", async () => {
  const client = new DynamoDBClient({ ...NO_ACCOUNT, endpoint: stage.database.url });
  await client.send(
    new CreateTableCommand({
      TableName: 'wallets',
      BillingMode: 'PAY_PER_REQUEST',
      AttributeDefinitions: ['pk', 'sk'].map((AttributeName) => ({ AttributeName, AttributeType: 'S' })),
      KeySchema: [
        { AttributeName: 'pk', KeyType: 'HASH' },
        { AttributeName: 'sk', KeyType: 'RANGE' },
      ],
    }),
  );
  client.destroy();
  const write = (table) => connected(table).storage.update(null, 'coins', () => 1);

  await expect(write('misspelt')).rejects.toThrow('Cannot use the table misspelt (there is none of that name');
  // moto answers for a missing index as it does for a missing table.
  const words = process.env.TEST_DYNAMODB_URL
    ? 'Cannot use the table wallets'
    : "wallets is not a Parlour stage's table";
  await expect(write('wallets')).rejects.toThrow(words);
  expect(stage.proxy.calls.filter(({ isWrite }) => isWrite)).toEqual([]);
});

it.each([
  [config, { table: undefined }, 'needs `table`'],
  [config, { dynamodb: 'http://127.0.0.1:1', data: '.' }, 'not both'],
  [{ default: config }, { table: 'parlour' }, 'what defineConfig gives'],
])('refuses bad arguments at once (%#)', (given, options, words) => {
  expect(() => connect(given, options)).toThrow(words);
});
