// A project whose code needs variables, rights, a table and a function of its own.
import { rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { signUp } from '../../support/players.ts';
import { startServer } from '../../support/server.ts';
import { grantsOf, packageFolder } from '../stack/packaged.ts';
import { startRecordedStage } from '../stack/recordedStage.ts';
import { callerOf, deliver, namesOf, refusedCalls } from './calls.ts';
import { keepForLinting, projectWith, SMALLEST, startOffline } from './services.ts';

jest.setTimeout(600_000);

const SERVICE = `${SMALLEST}
custom:
  parlour:
    environment:
      TITLE: Dame of \${sls:stage}
      VISITS: !Ref Visits
    statements:
      - { Effect: Allow, Action: 'dynamodb:UpdateItem', Resource: !GetAtt Visits.Arn }
functions:
  courier: { environment: { MAIL_FROM: us } }
  pairing: { handler: src/pairing.handler, role: BackendRole, events: [httpApi: 'GET /pairing'] }
  count: { handler: src/visits.count, environment: { VISITS: !Ref Visits }, events: [httpApi: 'GET /count'] }
resources:
  Resources:
    Visits:
      Type: AWS::DynamoDB::Table
      DeletionPolicy: Delete
      UpdateReplacePolicy: Delete
      Properties:
        BillingMode: PAY_PER_REQUEST
        AttributeDefinitions: [{ AttributeName: id, AttributeType: S }]
        KeySchema: [{ AttributeName: id, KeyType: HASH }]
    NoticePolicy:
      Type: AWS::IAM::Policy
      Properties:
        PolicyName: notices
        Roles: [!Ref CourierRole, !Ref SweepRole]
        PolicyDocument: { Version: '2012-10-17', Statement: [{ Effect: Allow, Action: 'ses:SendEmail', Resource: '*' }] }
`;

const CONFIG = `
  import { defineConfig, type Server } from 'parlour';
  import * as v from 'valibot';
  import { visit } from './src/visits.ts';

  /** Makes each call that there is, with players who are rated, and at an open table. */
  async function useEverything(server: Server, watched: string) {
    const seats: string[] = [];
    for (const name of ['Bo', 'Cy']) seats.push((await server.issueToken({ subject: watched + name, name })).player.id);
    for (const rules of ['pig', 'holdem']) {
      const { id } = await server.createGame({ rules, seats, rated: rules === 'pig', key: watched + rules });
      await server.removePlayer(id, seats[0]);
      await Promise.all([server.getGame(id), server.chat(id)]);
    }
    await server.createGame({ rules: 'pig', seats, rated: true });
    await server.endGame(watched);
    await server.record(watched);
    await server.storage.update(seats[1], 'coins', () => 1);
    await server.storage.delete(null, 'coins');
    await Promise.all([server.findPlayers('C'), server.reports()]);
    await server.silence(seats[1], 1);
    await server.rename(seats[1], 'Cyril');
    for (const call of [server.getPlayer, server.ban, server.unban, server.erase]) await call(seats[1]);
  }

  export default defineConfig({
    games: ['pig', 'holdem'],
    hooks: { beforeName: ({ name }) => name + ', ' + process.env.TITLE },
    routes: {
      'POST /everything': { body: v.object({ game: v.string() }), handle: ({ body }, server) => useEverything(server, body.game) },
      'POST /visits': () => visit(),
      'GET /heard': async (_, server) => ({ heard: await server.storage.get(null, 'heard') }),
    },
    async onEvent({ type, data }, server) {
      if (type !== 'game.started' || data.game.turnSeconds !== 77) return;
      await useEverything(server, data.game.id);
      await server.storage.update(null, 'heard', () => process.env.TITLE);
    },
  });`;

// The starter's install has no client for DynamoDB.
const VISITS = `
  import { DynamoDB } from ${JSON.stringify(resolve('node_modules/@aws-sdk/client-dynamodb'))};
  const table = new DynamoDB();
  export async function visit(): Promise<number> {
    const { Attributes } = await table.updateItem({ TableName: process.env.VISITS, Key: { id: { S: 'all' } },
      UpdateExpression: 'ADD visits :one', ExpressionAttributeValues: { ':one': { N: '1' } }, ReturnValues: 'ALL_NEW' });
    return Number(Attributes.visits.N);
  }
  export const count = async () => ({ statusCode: 200, body: String(await visit()) });`;

const PAIRING = `
  import { connect } from 'parlour/server';
  import config from '../parlour.config.ts';
  export async function handler(): Promise<object> {
    const server = connect(config, { table: process.env.PARLOUR_TABLE });
    const { player } = await server.issueToken({ subject: 'own', name: process.env.TITLE! });
    return { statusCode: 200, body: JSON.stringify(await server.createGame({ rules: 'pig', seats: [player.id], bots: ['easy'] })) };
  }`;

const WISH = { rules: 'pig', bots: ['easy'] };
const OWN_RIGHT = 'dynamodb:UpdateItem ${Visits.Arn}';
let folder, functions, template;

beforeAll(async () => {
  const files = { 'parlour.config.ts': CONFIG, 'src/visits.ts': VISITS, 'src/pairing.ts': PAIRING };
  folder = await projectWith('module', { ...files, 'serverless.yml': SERVICE });
  rmSync(join(folder, 'parlour.lock'));
  ({ functions, template } = await packageFolder(folder, 'prod'));
  keepForLinting('backend', template);
});

it('gives the variables and the rights to the functions that run its code, and to no other', () => {
  const runners = ['app', 'courier', 'pairing', 'renewToken', 'signUp', 'sweep'];

  expect(namesOf(functions, ({ Environment }) => Environment.Variables.TITLE === 'Dame of prod')).toEqual(runners);
  expect(namesOf(functions, ({ role }) => grantsOf(role).includes(OWN_RIGHT))).toEqual(runners);
  expect(functions.courier.Environment.Variables).toMatchObject({ VISITS: { Ref: 'Visits' }, MAIL_FROM: 'us' });
  expect(['courier', 'sweep'].map((name) => ({ Ref: functions[name].Role['Fn::GetAtt'][0] }))).toEqual(
    template.Resources.NoticePolicy.Properties.Roles,
  );
});

it('has one small file in the zip of a function of its own', () => {
  for (const name of ['pairing', 'count']) {
    expect(Object.keys(functions[name].files)).toEqual([`.parlour-build/own/${name}.mjs`]);
    expect(functions[name].zipBytes).toBeLessThan(1_000_000);
  }
});

it('allows the calls that `server` makes, wherever it runs, and no others', async () => {
  const stage = await startRecordedStage(functions);
  const call = callerOf(stage);
  async function watchedGame(ada, more = {}) {
    const { id: gameId } = await call('startGame', ada, { ...WISH, ...more });
    const body = JSON.stringify({ action: 'watch', gameId, token: ada.token });
    await stage.invoke('socket', { requestContext: { connectionId: gameId, eventType: 'MESSAGE' }, body });
    return gameId;
  }

  let log;
  try {
    const ada = await call('signUp', undefined, { name: 'Ada' });
    expect(ada.player.name).toBe('Ada, Dame of prod');
    await call('POST /everything', ada, { game: await watchedGame(ada) });
    await watchedGame(ada, { turnSeconds: 77 });
    await deliver(stage);
    expect(await call('GET /heard', ada)).toMatchObject({ heard: 'Dame of prod' });
    await watchedGame(ada, { turnSeconds: 77 });
    stage.wait(60);
    await stage.invoke('sweep', {});
    expect(JSON.parse((await stage.invoke('pairing', {})).body)).toMatchObject({ status: 'active' });

    const { requestBody } = (await call('openapi')).paths['/v1/app/everything'].post;
    expect(requestBody.content['application/json'].schema.required).toEqual(['game']);
  } finally {
    log = await stage.stop();
  }

  expect(log.flatMap(({ faults = [] }) => faults)).toEqual([]);
  expect(refusedCalls(stage, functions)).toEqual([]);
  const granted = grantsOf(functions.app.role).filter((grant) => !grant.startsWith('logs:'));
  expect(granted.sort()).toEqual([...stage.needs.app, OWN_RIGHT].sort());
});

it('runs under serverless offline and then under `parlour serve`, with one table of its own', async () => {
  async function expectCodeToRun(url, visits) {
    const ada = await signUp(url);
    expect(await ada.get('/players/me')).toMatchObject({ player: { name: 'Ada, Dame of dev' } });
    expect(await ada.post('/app/visits')).toBe(visits);
    return ada;
  }

  const offline = await startOffline(folder);
  try {
    const ada = await expectCodeToRun(offline.url, 1);
    const get = async (path) => (await fetch(offline.url + path)).json();
    expect(await get('/count')).toBe(2);
    expect((await get('/pairing')).seats[0].name).toBe('Dame of dev');
    await ada.post('/games', { ...WISH, turnSeconds: 77 });
    let heard;
    while (!heard) ({ heard } = await ada.get('/app/heard'));
    expect(heard).toBe('Dame of dev');
  } finally {
    await offline.stop();
  }

  const server = await startServer({ cwd: folder });
  await expectCodeToRun(server.url, 3).finally(server.stop);
});
