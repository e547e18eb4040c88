// docs/examples/club as it is deployed.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { mostMoveNames } from '../../../lib/build/moveNames.ts';
import { bundleOf } from '../../../lib/build/stack.ts';
import { scratch } from '../scratch.ts';
import { packageFolder } from '../stack/packaged.ts';
import { startRecordedStage } from '../stack/recordedStage.ts';
import { callerOf, deliver, namesOf, refusedCalls } from './calls.ts';
import { projectLike } from './projects.ts';
import { keepForLinting } from './services.ts';

jest.setTimeout(600_000);

let functions, template;

beforeAll(async () => {
  // The starter's install lacks the word filter, which is then found in the folder above the project.
  cpSync('node_modules/obscenity', join(scratch, 'node_modules/obscenity'), { recursive: true });
  ({ functions, template } = await packageFolder(await projectLike('docs/examples/club'), 'prod'));
  keepForLinting('club', template);
});

it('has its code only in the zips of the functions that run it', () => {
  const holding = (words) => namesOf(functions, ({ files }) => Object.values(files).join().includes(words));
  const callers = ['app', 'joinGame', 'quickMatch', 'rematchGame', 'renewToken', 'sendChat', 'signUp', 'startGame'];

  for (const words of ['You sit at too many tables', 'Wait for the next cup', 'whitelistedTerms'])
    expect(holding(words)).toEqual([...callers, 'courier', 'sweep'].sort());
  expect(namesOf(functions, ({ Role }) => Role['Fn::GetAtt'][0] === 'BackendRole')).toEqual(callers);
});

it("has nothing of `server`, or of what runs hooks and routes, in a move's zip", () => {
  for (const words of ['lists a player twice', 'takes no more calls', 'The answer does not fit its schema']) {
    expect(functions.app.files[bundleOf(functions.app.Handler)]).toContain(words);
    expect(Object.values(functions.raise.files).join()).not.toContain(words);
  }
  expect(functions.raise.files['.parlour-build/functions/moves/raise.mjs']).toHaveLength(
    readFileSync('dist/functions/moves/raise.mjs', 'utf8').length,
  );
});

it('leaves room in the stack for as many move names as its config may have', () => {
  const resources = Object.values(template.Resources);
  const moves = resources.filter(({ Properties }) => Properties?.RouteKey?.includes('/moves/'));

  expect(mostMoveNames({ routes: { 'GET /cup': {} } })).toBe(moves.length + Math.floor((500 - resources.length) / 5));
});

it('has zips that filter a name, take a stake, pay out and run a cup, within their roles', async () => {
  const stage = await startRecordedStage(functions);
  const call = callerOf(stage);
  let log;
  try {
    const refused = await call('signUp', undefined, { name: 'Sh1t' });
    expect(refused).toMatchObject({ statusCode: 403, detail: 'Please choose another name.' });
    const members = [];
    for (const name of ['Ada', 'Bo', 'Cy']) members.push(await call('signUp', undefined, { name }));
    const [ada] = members;

    const table = { rules: 'holdem', seatOptions: { chips: 200 } };
    expect(await call('startGame', ada, table)).toMatchObject({ detail: expect.stringContaining('You have 0 coins') });
    await call('POST /bonus', ada);
    const { id } = await call('startGame', ada, table);
    await deliver(stage);
    expect(await call('GET /wallet', ada)).toMatchObject({ coins: 300 });
    expect(JSON.stringify(await call('sendChat', ada, { id, text: 'Oh shit' }))).toContain('Oh ****');
    await call('leaveGame', ada, { id });
    await deliver(stage);
    expect(await call('GET /wallet', ada)).toMatchObject({ coins: 500 });

    for (const member of members) {
      await call('POST /bonus', member);
      expect(await call('quickMatch', member, table)).toMatchObject({ status: 'active' });
      await call('POST /cup/entries', member);
    }
    stage.wait(300);
    const [first] = (await call('GET /cup', ada)).rounds[0].filter(({ gameId }) => gameId);
    const [one, other] = first.players.map((each) => members.find(({ player }) => player.id === each));
    for (const member of [one, other]) await call('pass', member, { id: first.gameId });
    await call('resignGame', other, { id: first.gameId });
    await deliver(stage);
    // Asking for the cup would make the round too, so this asks for the games.
    const lists = [];
    for (const member of members) lists.push(...(await call('listMyGames', member)).games);
    expect(lists).toContainEqual(expect.objectContaining({ status: 'active', metadata: { cup: 1, round: 2 } }));

    await call('deletePlayer', ada);
    stage.wait(120);
    await stage.invoke('sweep', {});
    expect((await call('openapi')).paths).toHaveProperty(['/v1/app/wallet', 'get']);
    expect(await call('notFound')).toMatchObject({ statusCode: 404 });
  } finally {
    log = await stage.stop();
  }

  expect(log.flatMap(({ faults = [] }) => faults)).toEqual([]);
  expect(refusedCalls(stage, functions)).toEqual([]);
});
