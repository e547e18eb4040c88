import { keys } from '../../../lib/store/keys.ts';
import { putItem } from '../../../lib/store/table.ts';
import { at, gameAmong, send } from '../../support/play.ts';
import { ok, useStage } from '../../support/stage.ts';

const stage = useStage();
const hold = { move: 'hold' };
const YEAR = 365 * 86_400_000;
let ada, bob, eve;
beforeEach(async () => {
  stage.freezeTime();
  [ada, bob, eve] = await stage.signUpMany(3);
});

async function open(message, player) {
  const socket = stage.openSocket();
  await socket.send({ token: player?.token, ...message });
  return socket;
}
const watch = (game, player?, presence = true) => open({ action: 'watch', gameId: game.id, presence }, player);
const listen = (player, more = {}) => open({ action: 'watchMe', ...more }, player);
const online = ({ messages }) => messages.filter(({ type }) => type === 'presence').map((each) => each.online.join());
const news = ({ messages }) =>
  messages.splice(0).map(({ type, game, problem }) => problem?.code ?? game?.status ?? type);
const callsOf = async (action) => (await stage.callsOf(action)).map(({ operation }) => operation);

/** A token that ends in a minute, so within a socket's life. */
async function expiring(player) {
  stage.wait(60_000 - YEAR);
  const { token } = ok(await player.post('/v1/players/me/token'));
  stage.wait(YEAR - 60_000);
  return { token };
}

describe('presence', () => {
  test('comes at once and when it changes, and adds no event', async () => {
    const game = await gameAmong([ada, bob, eve]);
    const own = await watch(game, eve);
    expect(own.messages.at(-1)).toEqual({ type: 'presence', gameId: game.id, online: [2] });
    const [first, second] = [await watch(game, ada, false), (stage.wait(1), await watch(game, ada))];
    ok(await send(ada, game, hold));
    await first.close();
    await second.send({ action: 'unwatch' });
    expect([online(own), online(first), online(second)]).toEqual([['2', '0,2', '2'], [], ['0,2']]);
    expect(ok(await ada.get(at(game))).version).toBe(game.version + 1);
  });

  test('is for those who sit: not spectators, the invited, or those who only listen', async () => {
    const game = ok(await ada.post('/v1/games', { rules: 'pig', players: 3, invite: [bob.id], visibility: 'public' }));
    await listen(ada);
    const sockets = [await watch(game, bob), await watch(game, eve), await watch(game)];
    expect(sockets.map(online)).toEqual([[], [], []]);
    ok(await eve.post(at(game, '/join')));
    ok(await eve.post(at(game, '/leave')));
    await watch(game, ada);
    expect(sockets.map(online)).toEqual([[], ['2'], []]);
  });

  test('follows the seats when they close up', async () => {
    const game = ok(await ada.post('/v1/games', { rules: 'pig', players: 4 }));
    ok(await bob.post(at(game, '/join'), { seat: 3 }));
    const socket = await watch(game, bob);
    ok(await ada.post(at(game, '/start')));
    expect(online(socket)).toEqual(['3', '1']);
  });

  test('drops a socket that is found gone, and ends with the token', async () => {
    const game = await gameAmong([ada, bob, eve]);
    const [own, lost, ending] = [
      await watch(game, ada),
      await watch(game, bob),
      await watch(game, await expiring(eve)),
    ];
    lost.state = 'gone';
    stage.wait(60_000);
    ok(await send(ada, game, hold));
    expect([online(own).at(-1), online(ending), news(ending).at(-1)]).toEqual(['0', ['0,1,2'], 'unauthenticated']);
  });

  test('drops the sockets of a server that was killed, once one player is back', async () => {
    const game = await gameAmong([ada, bob]);
    for (const lost of [await watch(game, ada), await watch(game, bob)]) lost.state = 'gone';
    stage.wait(1);
    expect(online(await watch(game, ada)).at(-1)).toBe('0');
  });

  test('is right in the end when a slower watch is overtaken', async () => {
    const game = await gameAmong([ada, bob]);
    let [queries, other] = [0];
    stage.interleave(
      ({ operation }) => operation === 'Query' && ++queries === 3,
      async () => (other = await watch(game, bob)),
    );
    const own = await watch(game, ada);
    expect([online(own).at(-1), online(other).at(-1)]).toEqual(['0,1', '0,1']);
  });
});

describe('watchMe', () => {
  test('tells of an invitation, the start, each turn, the end and a rematch', async () => {
    const [host, guest] = [await listen(ada), await listen(bob)];
    const heard = () => [news(host), news(guest)];
    const invited = ok(await ada.post('/v1/games', { rules: 'pig', invite: [bob.id] }));
    expect(guest.messages).toEqual([{ type: 'mine', game: ok(await bob.get('/v1/players/me/games')).games[0] }]);
    expect(heard()).toEqual([[], ['waiting']]);
    const game = ok(await bob.post(at(invited, '/join')));
    expect(heard()).toEqual([['active'], ['active']]);
    ok(await send(ada, game, hold));
    expect(heard()).toEqual([[], ['active']]);
    ok(await bob.post(at(game, '/resign')));
    expect(heard()).toEqual([['finished'], ['finished']]);

    await stage.deliver();
    const late = await listen(bob);
    const next = ok(await ada.post(at(game, '/rematch')));
    expect(late.messages.map((each) => [each.game.id, each.game.rematchId])).toEqual([
      [next.id, null],
      [game.id, next.id],
    ]);
  });

  test('tells the host of a refusal, and one who has left of nothing more', async () => {
    const game = ok(await ada.post('/v1/games', { rules: 'pig', players: 3, invite: [bob.id, eve.id] }));
    const [host, guest] = [await listen(ada), await listen(bob)];
    ok(await bob.post(at(game, '/leave')));
    expect([host.messages[0].game.vacated[0].how, news(host), news(guest)]).toEqual([
      'declined',
      ['waiting'],
      ['waiting'],
    ]);
    ok(await eve.post(at(game, '/join')));
    ok(await ada.post(at(game, '/start')));
    expect([news(host), news(guest)]).toEqual([['active'], []]);
  });

  test('with `list`, confirms, and also tells when a turn is over', async () => {
    const game = await gameAmong([ada, bob]);
    const socket = await listen(ada, { list: true });
    ok(await send(ada, game, hold));
    expect(socket.messages).toMatchObject([{ type: 'listening' }, { type: 'mine', game: { turn: 1 } }]);
  });

  test('with `list`, takes back an invitation to a private game that starts without the player', async () => {
    const body = { rules: 'pig', players: 3, invite: [bob.id], bots: ['easy'], visibility: 'private' };
    const game = ok(await ada.post('/v1/games', body));
    const socket = await listen(bob, { list: true });
    ok(await ada.post(at(game, '/start')));
    expect(socket.messages.slice(1)).toMatchObject([{ game: { id: game.id, you: null, version: game.version } }]);
  });

  test('tells a socket that has become another player nothing of a game that had ended', async () => {
    // Until then, a player's unfinished games are sought among all of theirs.
    await putItem(stage.database.table, { ...keys.migration(), isDone: true });
    const game = await gameAmong([ada, bob]);
    const socket = await listen(bob);
    ok(await ada.post(at(game, '/resign')));
    await stage.deliver();
    await socket.send({ action: 'watchMe', token: eve.token });
    ok(await ada.post(at(game, '/rematch')));
    expect(news(socket)).toEqual(['finished']);
  });

  test('shows no cards, and shares its socket with a watch that may end', async () => {
    const [game, other] = [await gameAmong([ada, bob], { rules: 'rummy' }), await gameAmong([ada, bob])];
    const socket = await listen(bob);
    await socket.send({ action: 'watch', gameId: game.id, token: bob.token });
    await socket.send({ action: 'unwatch' });
    socket.messages.length = 0;
    ok(await ada.post(at(game, '/resign')));
    ok(await send(ada, other, hold));
    expect(socket.messages.map(({ type, game }) => [type, game.id])).toEqual(
      [game, other].map(({ id }) => ['mine', id]),
    );
    expect(Object.keys(socket.messages[0].game)).not.toEqual(
      expect.arrayContaining([expect.stringMatching(/view|events|fairness|legalMoves/)]),
    );
  });

  test('costs a move one query, and nothing once the socket has closed or gone', async () => {
    let game = await gameAmong([ada, bob]);
    const move = () => callsOf(async () => (game = ok(await send([ada, bob][game.turn], game, hold))));
    const socket = await listen(bob);
    expect(await move()).toEqual(['GetItem', 'PutItem', 'Query']);
    await socket.close();
    expect(await move()).toEqual(['GetItem', 'PutItem']);
    (await listen(bob)).state = 'gone';
    await move();
    expect(await move()).toEqual(['GetItem', 'PutItem']);
  });

  test('misses no game that is made while it begins', async () => {
    let socket;
    stage.interleave(
      ({ isWrite, sk }) => isWrite && sk === 'game',
      async () => (socket = await listen(ada)),
    );
    const game = ok(await ada.post('/v1/games', { rules: 'pig' }));
    ok(await bob.post(at(game, '/join')));
    expect(news(socket)).toEqual(['active']);
  });

  test('needs a good token, and ends with it, with an erasure, or when the socket becomes another player', async () => {
    const game = await gameAmong([ada, bob, eve]);
    expect([news(await listen()), news(await listen({ token: 'x' }))]).toEqual([
      ['invalid-request'],
      ['unauthenticated'],
    ]);
    const [ending, handedOn, erased] = [await listen(await expiring(bob)), await listen(bob), await listen(eve)];
    await handedOn.send({ action: 'watchMe', token: (await stage.signUp()).token });
    stage.wait(60_000);
    ok(await send(ada, game, hold));
    await eve.delete('/v1/players/me');
    ok(await ada.post('/v1/games', { rules: 'pig', invite: [bob.id] }));
    expect([news(ending), news(handedOn)]).toEqual([['unauthenticated'], []]);
    ok(await ada.post(at(game, '/resign')));
    expect([news(erased), news(await listen(eve))]).toEqual([['unauthenticated'], ['unauthenticated']]);
  });

  test('keeps ten sockets for a player, the newest, and takes no place of a spectator', async () => {
    const game = await gameAmong([ada, bob], { visibility: 'public' });
    const sockets = [];
    while (sockets.length < 11) sockets.push((stage.wait(1), await listen(bob)));
    const spectators = [];
    while (spectators.length < 50) spectators.push(await watch(game));
    ok(await send(ada, game, hold));
    expect(sockets.map(news)).toEqual([['too-many-watchers'], ...Array(10).fill(['active'])]);
    expect(news(spectators.at(-1))).toEqual(['active', 'active']);
  });
});
