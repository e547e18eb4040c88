import { verifyRecord } from '../../../lib/engine/index.ts';
import { at } from '../../support/play.ts';
import { ok, outcome } from '../../support/stage.ts';
import { act, look, send } from '../seats/table.ts';
import { useStudio } from './studio.ts';

const { stage, code, people, asked, heard } = useStudio();
const pairing = (more = {}) => stage.server.createGame({ rules: 'pig', seats: [people.ada.id, people.bo.id], ...more });

describe('createGame', () => {
  test('seats the players at once, past the hooks and the quotas', async () => {
    stage.configure({ QUOTAS: 'on', GAMES_PER_HOUR: 1 });
    code.beforeCreate = () => Promise.reject(new Error('Asked.'));
    await pairing();
    const game = await pairing({ metadata: { round: 2 }, turnSeconds: 30, rated: true, options: { target: 10 } });
    const shown = {
      id: game.id,
      status: 'active',
      metadata: { round: 2 },
      turnSeconds: 30,
      rated: true,
      rematch: false,
    };
    expect(game).toMatchObject({ ...shown, you: null, seats: [{ name: 'Ada' }, { name: 'Bo' }] });
    expect(ok(await people.bo.get('/v1/players/me/games')).games).toContainEqual(expect.objectContaining(shown));
    await act(people.ada, game, 'resign');
    expect(await heard('game.finished')).toMatchObject([{ game: { metadata: { round: 2 }, winners: [1] } }]);
    expect([asked, await heard('seat.released')]).toEqual([[], []]);
  });

  test('gives one game for one key, in a race and after a ban', async () => {
    const made = await Promise.all([1, 2, 3].map(() => pairing({ key: 'final' })));
    await stage.server.ban(people.bo.id);
    expect(new Set([...made, await pairing({ key: 'final' })].map(({ id }) => id)).size).toBe(1);
    await expect(pairing({ key: 'other' })).rejects.toThrow('The player in "seats[1]" is banned.');
  });

  test('opens an empty table, at which those who come are staked', async () => {
    const table = await stage.server.createGame({ rules: 'holdem', seats: [], visibility: 'public' });
    expect(table).toMatchObject({ status: 'active', allowBots: false, seats: Array(9).fill(null) });
    expect([ok(await people.ada.post('/v1/quick-match', { rules: 'holdem' })).id, asked.length]).toEqual([table.id, 1]);
  });

  test.each([
    [() => ({ rules: 'chess' }), '"rules" must be "pig" or "holdem".'],
    [({ ada }) => ({ seats: [ada.id] }), '"players" must be at least 2.'],
    [({ ada }) => ({ seats: [ada.id, ada.id] }), '"seats" lists a player twice.'],
    [({ ada }) => ({ seats: [ada.id, 'nobody'] }), '"seats[1]" is the id of no player.'],
    [() => ({ players: 2, bots: ['easy'] }), 'list more than the 2 "players"'],
    [() => ({ turnSecond: 5 }), '"turnSecond" is not a field'],
    [({ ada }) => ({ rules: 'holdem', seats: [{ playerId: ada.id, seatOptions: { chips: 1 } }] }), 'at least 40 chips'],
  ])('names what is wrong (%#)', (fieldsOf, words) => expect(pairing(fieldsOf(people))).rejects.toThrow(words));
});

test('a private game is shown as to a spectator, with its chat, and its Record even if that is not revealed', async () => {
  const { server } = stage;
  const game = await pairing({ rules: 'holdem' });
  await act(people.ada, game, 'chat', { text: 'Hello' });
  expect(await server.getGame(game.id.toLowerCase())).toMatchObject({
    you: null,
    view: { hand: [], street: 'preflop' },
  });
  expect(await server.chat(game.id)).toMatchObject([{ text: 'Hello', seat: 0 }]);
  await expect(server.record(game.id)).rejects.toMatchObject({ code: 'game-not-finished' });
  expect(await server.endGame(game.id)).toMatchObject({ result: { reason: 'abandoned' }, fairness: { seed: null } });
  expect(verifyRecord(await server.record(game.id), stage.games.findRules).verdict).toBe('verified');
  await expect(server.getGame('0'.repeat(12))).rejects.toMatchObject({ code: 'not-found' });
});

test('bans and erasures are told, whoever makes them', async () => {
  const [{ server }, { ada, bo, cy }] = [stage, people];
  const game = await pairing();
  expect(await server.ban(ada.id)).toEqual({ left: [game.id], failed: [] });
  expect(await server.getPlayer(ada.id)).toEqual({ id: ada.id, name: 'Ada', banned: true });
  await server.unban(ada.id);
  expect((await server.getPlayer(ada.id)).banned).toBe(false);
  await server.erase(bo.id);
  await expect(server.getPlayer(bo.id)).rejects.toMatchObject({ code: 'not-found' });
  await expect(server.ban('A'.repeat(16))).rejects.toMatchObject({ code: 'not-found' });
  expect([await heard('player.banned'), await heard('player.erased')]).toEqual([
    [{ playerId: ada.id }],
    [{ playerId: bo.id }],
  ]);

  // The request is cut off once the profile is written.
  stage.proxy.intercept = ({ sk }) => (sk === 'mailbox' ? 'fail' : undefined);
  expect(outcome(await cy.delete('/v1/players/me'))).toBe('503 unavailable');
  stage.proxy.intercept = null;
  stage.wait(91_000);
  await stage.sweep();
  expect(await heard('player.erased')).toEqual([{ playerId: bo.id }, { playerId: cy.id }]);
});

test('an invitation that is declined is told, and one that is withdrawn is not', async () => {
  const { ada, bo, cy } = people;
  const game = ok(await ada.post('/v1/games', { rules: 'pig', players: 4, invite: [bo.id, cy.id] }));
  await act(bo, game, 'leave');
  await act(ada, game, 'unseat', { seat: 2 });
  const duel = ok(await ada.post('/v1/games', { rules: 'pig', invite: [cy.id] }));
  await stage.deliver();
  await act(cy, duel, 'leave');
  expect(await heard('game.declined')).toMatchObject([
    { game: { id: game.id }, playerId: bo.id },
    { game: { id: duel.id, status: 'finished' }, playerId: cy.id },
  ]);
});

test('onEvent gets the server', async () => {
  code.onEvent = ({ type, data }, server) =>
    type === 'game.finished' && server.storage.update(null, 'last', () => data.game.id);
  const game = await act(people.ada, await pairing(), 'resign');
  await stage.deliver();
  expect(await stage.server.storage.get(null, 'last')).toBe(game.id);
});

test('issueToken signs a subject in for a day, with guests off too, and its token can neither renew nor link', async () => {
  stage.configure({ GUESTS: 'off' });
  const first = await stage.server.issueToken({ subject: people.ada.id, name: 'Eve' });
  const { player, token, expiresAt } = await stage.server.issueToken({ subject: people.ada.id, name: 'Evie' });
  expect(player).toEqual({ id: first.player.id, name: 'Evie' });
  const other = await stage.server.issueToken({ subject: 'other', name: 'Eve' });
  expect(new Set([player.id, other.player.id, people.ada.id]).size).toBe(3);

  const eve = stage.caller(token);
  const game = await stage.server.createGame({ rules: 'pig', seats: [player.id], bots: ['easy'] });
  expect((await look(eve, game)).you).toBe(0);
  for (const path of ['token', 'link'])
    expect(outcome(await eve.post(`/v1/players/me/${path}`))).toBe('403 not-allowed');
  expect(outcome(await people.ada.get(at(game)))).toBe('401 unauthenticated');
  stage.wait(Date.parse(expiresAt) - stage.now());
  expect(Date.parse(expiresAt) - Date.parse(game.createdAt)).toBeCloseTo(86_400_000, -4);
  expect(outcome(await send(eve, game, 'resign'))).toBe('401 unauthenticated');
});
