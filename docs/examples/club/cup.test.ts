import { expect, test } from '@jest/globals';
import { advanceCup, MAX_ENTRANTS, PRIZE, type Cup } from './cup.ts';
import { member, stage } from './members.ts';

type Member = Awaited<ReturnType<typeof member>>;

/** Read from storage, since asking for the cup would move it on. */
const stored = async () => (await stage.server.storage.get(null, 'cup')) as Cup;

async function enter(count: number) {
  const members: Member[] = [];
  while (members.length < count) members.push(await member());
  for (const each of members) await each.app('POST /cup/entries');
  stage.wait(5 * 60_000);
  return members;
}

/** In each game of the round, the one who entered later resigns. */
async function playRound(members: Member[]) {
  for (const { players, gameId } of (await stored()).rounds.at(-1) ?? []) {
    if (gameId) await members.findLast(({ id }) => players.includes(id))?.resign(gameId);
  }
  await stage.deliver();
}

test('five play three rounds, with no pairing or bye twice, and the best is paid once', async () => {
  const members = await enter(5);
  await members[0].app('GET /cup');
  await expect((await member()).app('POST /cup/entries')).rejects.toThrow('Wait for the next cup.');
  for (let round = 0; round < 3; round++) await playRound(members);

  const { status, rounds } = await stored();
  expect(status).toBe('paid');
  expect(new Set(rounds.flat().map(({ players }) => players.toSorted().join())).size).toBe(9);
  expect((await members[4].app('GET /cup')).standings[0]).toMatchObject({ playerId: members[0].id, points: 3 });
  expect(await Promise.all(members.map(({ coins }) => coins()))).toEqual([PRIZE, 0, 0, 0, 0]);
  expect(await members[4].app('POST /cup/entries')).toMatchObject({ number: 2, entrants: [members[4].id] });
});

test('a player who never moves loses, and is not paired again', async () => {
  const [ada, bo, cy, di] = await enter(4);
  const [, { gameId = '' }] = (await ada.app('GET /cup')).rounds[0];
  await cy.move(await cy.getGame(gameId), { move: 'pass' });

  stage.wait(301_000);
  await stage.sweep();
  await stage.deliver();

  const { rounds } = await stored();
  expect(rounds[0].map(({ noShow }) => noShow)).toEqual([ada.id, di.id]);
  expect(rounds[1]).toMatchObject([{ players: [bo.id, cy.id] }]);
});

test('entrants who are banned or erased drop out, before a round or in it', async () => {
  const [ada, bo, cy, di] = await enter(4);
  await ada.deleteMe();
  expect((await bo.app('GET /cup')).rounds).toMatchObject([[{ players: [di.id] }, { players: [bo.id, cy.id] }]]);

  await stage.server.ban(bo.id);
  await stage.deliver();

  expect((await stored()).rounds[1]).toMatchObject([{ players: [cy.id, di.id] }]);
});

test('a step that dies after it has made its games, or paid, is taken again to no harm', async () => {
  const members = await enter(4);
  const { storage } = stage.server;
  const dieBefore = (isFatal: (cup: Cup) => unknown) => {
    const update: typeof storage.update = (owner, key, change) =>
      storage.update(owner, key, (value: Parameters<typeof change>[0]) => {
        if (key === 'cup' && isFatal(change(value) as Cup)) throw new Error('Died');
        return change(value);
      });
    return expect(advanceCup({ ...stage.server, storage: { ...storage, update } })).rejects.toThrow('Died');
  };

  await dieBefore(({ rounds }) => rounds[0][0].gameId);
  await stage.deliver();
  expect((await members[0].myGames()).games).toHaveLength(1);

  await playRound(members);
  for (const { id } of members.slice(1)) await stage.server.ban(id);
  await dieBefore(({ status }) => status === 'paid');
  await stage.deliver();
  expect([(await stored()).status, await members[0].coins()]).toEqual(['paid', PRIZE]);
});

test('a cup that is full takes nobody more', async () => {
  await enter(MAX_ENTRANTS);

  await expect((await member()).app('POST /cup/entries')).rejects.toThrow('Wait for the next cup.');
});
