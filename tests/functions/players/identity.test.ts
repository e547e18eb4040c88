import { createHash, randomUUID } from 'node:crypto';
import { createClient } from 'parlour/client';
import { MAX_IDENTITIES_KEPT, readIdentity } from '../../../lib/store/identities.ts';
import { keys } from '../../../lib/store/keys.ts';
import { listUnderPlayer } from '../../../lib/store/listings.ts';
import { deleteItems, openTable, putItem } from '../../../lib/store/table.ts';
import { startProvider } from '../../support/provider.ts';
import { ok, outcome, useStage } from '../../support/stage.ts';

const stage = useStage();
const VOID = '401 unauthenticated';
const TAKEN = '409 identity-taken';

let provider, sign, guest, account;

async function newAccount(claims = {}) {
  const sub = randomUUID();
  const identity = createHash('sha256').update(`${provider.issuer} ${sub}`).digest('base64url').slice(0, 22);
  return { identity, ...stage.caller(await sign({ sub, ...claims })) };
}

const claim = (who, { token }) => who.post('/v1/players/me/identity', { token });
const me = (who) => who.get('/v1/players/me');
const idOf = async (who) => ok(await me(who)).player.id;
const play = (who) => who.post('/v1/games', { rules: 'pig', bots: ['easy'] });
const isNote = ({ isWrite, sk }) => isWrite && sk === 'profile';
const isRow = ({ isWrite, sk }) => isWrite && sk === 'identity';

beforeAll(async () => {
  provider = await startProvider(Date.now());
  sign = await provider.addKey('ES256');
});
afterAll(() => provider.close());
beforeEach(async () => {
  stage.configure({ OIDC_ISSUER: provider.issuer, OIDC_AUDIENCE: 'parlour' });
  [guest, account] = [await stage.signUp('Countess'), await newAccount({ name: 'Ada' })];
});

test('the identity has the guest’s id and games, and a warm move is one read and one write', async () => {
  const { id } = ok(await play(guest));
  expect(ok(await claim(guest, account))).toEqual({ player: { id: guest.id, name: 'Ada' } });

  expect(ok(await account.get('/v1/players/me/games')).games).toMatchObject([{ id, you: 0 }]);
  const calls = await stage.callsOf(async () => ok(await account.post(`/v1/games/${id}/moves/roll`)));
  expect(calls.map(({ operation }) => operation)).toEqual(['GetItem', 'PutItem']);
  const socket = stage.openSocket();
  await socket.send({ action: 'watch', gameId: id, token: account.token });
  expect(socket.messages).toMatchObject([{ game: { you: 0 } }]);
});

test('the name is the provider’s, or stays the guest’s if the provider gives none', async () => {
  const [other, nameless] = [await stage.signUp('Grace'), await newAccount()];
  ok(await claim(guest, account));
  expect(ok(await claim(other, nameless)).player.name).toBe('Grace');
  expect(ok(await play(account)).seats[0].name).toBe('Ada');
  expect(ok(await play(nameless)).seats[0].name).toBe('Grace');
});

test('the guest’s tokens and codes stop working wherever the profile is read', async () => {
  const { id } = ok(await play(guest));
  const { code } = ok(await guest.post('/v1/players/me/link'));
  const open = ok(await (await stage.signUp()).post('/v1/games', { rules: 'pig' }));
  ok(await claim(guest, account));

  const answers = [
    await me(guest),
    await play(guest),
    await guest.post(`/v1/games/${open.id}/join`),
    await guest.post('/v1/quick-match', { rules: 'pig' }),
    await guest.get('/v1/players/me/games'),
    await guest.post('/v1/players/me/token'),
    await guest.post('/v1/players/me/token', { name: 'Mallory' }),
    await guest.post('/v1/players/me/link'),
    await guest.get(`/v1/games/${id}/chat`),
    await guest.post(`/v1/games/${id}/chat`, { text: 'Hello' }),
    await guest.delete('/v1/players/me'),
    await stage.caller().post('/v1/players/link', { code }),
  ];
  expect(answers.map(outcome)).toEqual(answers.map(() => VOID));
  const socket = stage.openSocket();
  await socket.send({ action: 'watchMe', token: guest.token });
  expect(socket.messages).toMatchObject([{ problem: { code: 'unauthenticated' } }]);
  expect(ok(await account.get(`/v1/players/${guest.id}`)).player.name).toBe('Countess');
});

test('only a guest may do it, and only once, though the request may be repeated', async () => {
  const second = await newAccount();
  expect(ok(await claim(guest, account))).toEqual(ok(await claim(guest, account)));
  expect(outcome(await claim(guest, second))).toBe(VOID);
  expect(outcome(await claim(account, second))).toBe('403 not-allowed');
  expect(await idOf(second)).toBe(second.identity);
  expect(outcome(await claim(guest, second))).toBe(VOID);
});

test('a token that is not the provider’s, or not good, is no reason to drop the guest’s', async () => {
  const studios = await stage.server.issueToken({ subject: 'ada', name: 'Ada' });
  for (const bad of [{ token: 'nonsense' }, await newAccount({ exp: 1 }), await stage.signUp(), studios])
    expect(outcome(await claim(guest, bad))).toBe('400 invalid-request');
  stage.configure({ OIDC_ISSUER: '', OIDC_AUDIENCE: '' });
  expect(outcome(await claim(guest, account))).toBe('403 not-allowed');
  expect(await idOf(guest)).toBe(guest.id);
});

test.each([
  ['has been used', () => me(account)],
  ['is another guest', async () => claim(await stage.signUp(), account)],
  ['has only an old profile', ({ table }) => putItem(table, { ...keys.profile(account.identity), name: 'Ada' })],
  ['has only an old value', ({ table }) => putItem(table, keys.value(account.identity, 'coins'))],
  ['has only an old game', ({ table }) => listUnderPlayer(table, '7G2K9QXM4TRB', account.identity, 1)],
])('an identity that %s is taken, and nothing changes', async (_, prepare) => {
  await prepare(stage.database);
  const calls = await stage.callsOf(async () => expect(outcome(await claim(guest, account))).toBe(TAKEN));
  expect(calls.filter(({ isWrite }) => isWrite)).toEqual([]);
  expect(await idOf(account)).not.toBe(guest.id);
  expect(await idOf(guest)).toBe(guest.id);
});

describe.each([
  ['the note', isNote],
  ['the row', isRow],
])('just before %s is written', (_, when) => {
  test.each([
    ['another guest claims the identity', async () => ok(await claim(await stage.signUp(), account))],
    ['the identity is first used', () => me(account)],
  ])('%s, and the guest is left free to claim another', async (_, rival) => {
    stage.interleave(when, rival);
    expect(outcome(await claim(guest, account))).toBe(TAKEN);
    expect(await idOf(account)).not.toBe(guest.id);
    expect(outcome(await guest.post('/v1/players/me/token', { name: 'Still here' }))).toBe('201');
    expect(ok(await claim(guest, await newAccount())).player.id).toBe(guest.id);
  });

  test('the guest claims a second identity, and gets just one of them', async () => {
    const second = await newAccount();
    let rival;
    stage.interleave(when, async () => (rival = await claim(guest, second)));
    const outcomes = [await claim(guest, account), rival].map(outcome);
    expect(outcomes.toSorted()).toEqual(['200', VOID]);
    const ids = [await idOf(account), await idOf(second)];
    expect(ids.map((id) => id === guest.id)).toEqual(outcomes.map((each) => each === '200'));
  });

  test('the request fails, which leaves a guest who can ask again', async () => {
    stage.proxy.intercept = (call) => (when(call) ? 'deny' : undefined);
    expect(outcome(await claim(guest, account))).toBe('500 internal');
    stage.proxy.intercept = null;
    expect(await idOf(guest)).toBe(guest.id);
    expect(ok(await claim(guest, account)).player.id).toBe(guest.id);
    expect(outcome(await me(guest))).toBe(VOID);
  });
});

test('writes whose answers are lost are not taken for a rival’s', async () => {
  const lost = new Set();
  stage.proxy.intercept = ({ isWrite, sk }) => (isWrite && !lost.has(sk) && lost.add(sk) ? 'lose-answer' : undefined);
  expect(ok(await claim(guest, account)).player.id).toBe(guest.id);
  expect([...lost]).toEqual(['profile', 'identity']);
});

test('a first use that the claim overtakes is the guest’s', async () => {
  stage.interleave(isRow, () => claim(guest, account));
  expect(await idOf(account)).toBe(guest.id);
});

test('an erasure that overtakes the claim leaves the identity free', async () => {
  stage.interleave(isNote, () => guest.delete('/v1/players/me'));
  expect(outcome(await claim(guest, account))).toBe(VOID);
  expect(await idOf(account)).toBe(account.identity);
});

test('after an erasure the identity starts afresh, and the guest’s token stays void', async () => {
  const nameless = await newAccount();
  ok(await play(guest));
  ok(await claim(guest, nameless));
  expect(outcome(await nameless.delete('/v1/players/me'))).toBe('204');
  stage.wait(120_000);
  await stage.sweep();

  const { id, seats } = ok(await play(nameless));
  expect(seats[0]).toMatchObject({ playerId: guest.id, name: 'Player' });
  expect(ok(await nameless.get('/v1/players/me/games')).games).toMatchObject([{ id }]);
  expect([await me(guest), await play(guest)].map(outcome)).toEqual([VOID, VOID]);
});

test('a ban follows the guest', async () => {
  await stage.server.ban(guest.id);
  ok(await claim(guest, account));
  expect(outcome(await play(account))).toBe('403 not-allowed');
});

test('a function remembers an identity, until it has met too many others', async () => {
  await me(account);
  await deleteItems(stage.database.table, [keys.identity(account.identity)]);
  expect(await stage.callsOf(() => me(account))).toMatchObject([{ sk: 'profile' }]);

  let reads = 0;
  const table = openTable('counted', { send: async () => ({ Item: { playerId: `player ${++reads}` } }) });
  for (let each = 0; each <= MAX_IDENTITIES_KEPT; each++) await readIdentity(table, String(each));
  expect(await readIdentity(table, '1')).toBe('player 2');
  expect(await readIdentity(table, '0')).toBe(`player ${MAX_IDENTITIES_KEPT + 2}`);
});

test('the client goes on with the provider’s token, unless it is refused', async () => {
  const client = createClient({ url: 'http://stage.test', fetch: stage.fetch, token: guest.token });
  const used = await newAccount();
  await me(used);
  await expect(client.claimIdentity(used.token)).rejects.toMatchObject({ code: 'identity-taken' });
  expect(client.token).toBe(guest.token);

  await client.claimIdentity(async () => account.token);
  expect([(await client.me()).player.id, client.token]).toEqual([guest.id, account.token]);
});
