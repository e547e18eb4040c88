// What belongs to a person stays theirs when their seat goes to another.
import { listUnderPlayer } from '../../../lib/store/listings.ts';
import { ScanCommand } from '@aws-sdk/client-dynamodb';
import { at } from '../../support/play.ts';
import { ok, outcome } from '../../support/stage.ts';
import { stakesAs } from '../../support/stakes.ts';
import { act, look, send, told, useSeats } from './table.ts';

const { stage, people, open, verdict } = useSeats(stakesAs('stakes'));
const cardsIn = (answers) =>
  new Set(
    JSON.stringify(answers)
      .match(/(?<="card":)\d+/g)
      ?.map(Number),
  );

async function watch(player, game) {
  const socket = stage.openSocket();
  await socket.send({ action: 'watch', gameId: game.id, token: player.token, since: 0, chat: true });
  return socket;
}

test.each([0, 40])("nobody sees the card of a seat's former or next holder, %i events later", async (later) => {
  const { ada, bo, cy } = people;
  const game = await open([ada, bo], { players: 2, hints: true });
  const bosSocket = await watch(bo, game);
  const turn = await act(ada, game, 'moves/stay');
  const { view: bos } = await act(bo, game, 'moves/peek', { version: turn.version }, 'peek');
  await act(bo, game, 'leave');
  const cysSocket = await watch(cy, game);
  const { view: cys } = await act(cy, game, 'join');
  await act(ada, game, 'moves/stay');
  for (let count = 0; count <= later; count++) await act(cy, game, 'moves/peek');

  async function tryEverything(player, socket) {
    const answers = [
      await player.get(at(game, '?since=0')),
      await player.get(at(game, '/hint')),
      await player.get(at(game, '/record')),
      await player.get('/v1/players/me/games'),
      await send(player, game, 'moves/peek', { version: turn.version }),
      await send(player, game, 'undo', { version: turn.version }),
      await send(player, game, 'join'),
    ];
    return cardsIn([answers, socket.messages, (await watch(player, game)).messages]);
  }
  expect(await tryEverything(bo, bosSocket)).toEqual(new Set([bos.card]));
  expect(await tryEverything(cy, cysSocket)).toEqual(new Set([cys.card]));
  expect(bosSocket.messages.at(-1).game).toMatchObject({ you: null, version: (await look(ada, game)).version });
});

test('chat is heard only while one sits at the table', async () => {
  const { ada, bo, cy } = people;
  const game = await open([ada, bo], { options: { seconds: 60 } });
  const socket = await watch(bo, game);
  await act(bo, game, 'chat', { text: 'I had a six' });
  await act(bo, game, 'leave');
  await act(cy, game, 'join');
  await act(cy, game, 'chat', { text: 'I have a nine' });

  expect(ok(await cy.get(at(game, '/chat'))).messages).toMatchObject([{ text: 'I have a nine' }]);
  expect(ok(await ada.get(at(game, '/chat'))).messages).toMatchObject([{ seat: null }, { seat: 1 }]);
  expect(outcome(await bo.get(at(game, '/chat')))).toBe('403 not-a-player');
  expect(socket.messages.filter(({ type }) => type === 'chat')).toMatchObject([{ message: { text: 'I had a six' } }]);
});

test('an erasure takes a player off the table, and their name out of every join', async () => {
  const { ada, bo } = people;
  const eve = await stage.signUp('Forgettable');
  const game = await open([ada, eve, bo]);
  await act(eve, game, 'leave');
  for (let count = 0; count < 40; count++) await act(ada, game, 'moves/peek');
  await act(ada, game, 'moves/stay');
  const { version } = await act(eve, game, 'join');

  ok(await eve.delete('/v1/players/me'));
  expect(told(await look(ada, game, version))).toEqual(['resign 1 removed', 'leave 1 with 10']);
  const { Items } = await stage.database.client.send(new ScanCommand({ TableName: stage.database.table.name }));
  expect(Items.filter((item) => Buffer.from(item.data?.B ?? []).includes('Forgettable'))).toEqual([]);

  for (const player of [ada, bo]) await act(player, game, 'leave');
  const { events } = ok(await bo.get(at(game, '/record')));
  expect(events.flatMap(({ name }) => name ?? [])).toEqual(['Ada', 'Deleted player', 'Bo', 'Deleted player']);
  expect(await verdict(bo, game)).toBe('verified');
  expect(outcome(await eve.get(at(game)))).toBe('403 not-a-player');
});

test('a closed table is among the finished games of all who sat there', async () => {
  const { ada, bo, cy } = people;
  const listed = async (player, query = '') => ok(await player.get(`/v1/players/me/games${query}`)).games;
  const game = await open([ada, bo], { options: { seconds: 60 } });
  await act(bo, game, 'leave');
  expect(await listed(bo)).toEqual([]);
  // As a join that lost its race leaves behind.
  await listUnderPlayer(stage.database.table, game.id, cy.id, stage.now());

  await act(ada, game, 'leave');
  await stage.deliver();
  for (const player of [ada, bo])
    expect(await listed(player, '?status=finished')).toMatchObject([{ id: game.id, result: { reason: 'closed' } }]);
  expect(await listed(cy)).toEqual([]);
});
