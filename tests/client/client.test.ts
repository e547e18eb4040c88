import { createClient, ParlourError } from 'parlour/client';
import { DAY_MS } from '../../lib/game/clock.ts';
import { gamesWith } from '../support/games.ts';
import { plainMove } from '../support/play.ts';
import { lengthen } from '../support/shortcuts.ts';
import { useStage } from '../support/stage.ts';
import { timedAs } from '../support/timed.ts';

const stage = useStage({ games: gamesWith(timedAs('timed')) });
const connect = (settings = {}) => createClient({ url: 'http://parlour.test', fetch: stage.fetch, ...settings });

async function signedUp(name?) {
  const parlour = connect();
  await parlour.signUp({ name });
  return parlour;
}

describe('calls', () => {
  it('play a game against a bot through to its Record, analysis and rematch', async () => {
    const ada = await signedUp('Ada');
    let game = await ada.startGame({ rules: 'pig', bots: ['easy'] });
    game = await ada.move(game, (await ada.hint(game.id)).move);
    while (game.status === 'active') game = await ada.move(game, plainMove(game));

    expect((await ada.record(game.id)).events).toHaveLength(game.version);
    expect((await ada.analysis(game.id)).moves).toHaveLength(game.version - 3);
    expect((await ada.getGame(game.id, { since: -2 })).events).toHaveLength(2);
    const next = await ada.rematch(game.id, { nonce: 'again' });
    expect(next.fairness.nonces).toContain('again');
    expect((await ada.resign(next.id)).result.reason).toBe('resigned');
  });

  it('fill a table, list it and start it early', async () => {
    const [ada, bo] = [await signedUp('Ada'), await signedUp('Bo')];
    const { id } = await ada.startGame({ rules: 'basic-rummy', players: 4, visibility: 'public' });
    expect((await connect().publicGames({ rules: 'basic-rummy' })).games).toMatchObject([{ id }]);
    expect((await bo.joinGame(id)).you).toBe(1);
    expect((await bo.leave(id)).you).toBeNull();
    await ada.addBot(id, { level: 'easy' });
    expect((await ada.startPlay(id)).seats).toMatchObject([{ name: 'Ada' }, { bot: 'easy' }]);

    const match = await ada.quickMatch({ rules: 'rummy' });
    const first = await ada.myGames({ status: ['waiting', 'active'], limit: 1, cursor: null });
    const second = await ada.myGames({ status: ['waiting', 'active'], limit: 1, cursor: first.cursor });
    expect([...first.games, ...second.games]).toMatchObject([{ id: match.id }, { id }]);
  });

  it('take back one move, even if the answer is lost', async () => {
    const ada = await signedUp();
    let game = await ada.startGame({ rules: 'timed', bots: ['easy'] });
    for (let steps = 0; steps < 2; steps++) game = await ada.move(game, { move: 'step' });
    const fetch = jest.fn(stage.fetch).mockImplementationOnce(async (...call) => {
      await stage.fetch(...call);
      throw new TypeError('fetch failed');
    });
    const undone = await connect({ token: ada.token, fetch, backoffMs: 1 }).undo(game);
    expect(undone).toMatchObject({ scores: [1, 0], canUndo: true, events: [{ type: 'undo', seat: 0 }] });
    expect(fetch).toHaveBeenCalledTimes(2);
  });

  it("raise the server's problem", async () => {
    const ada = await signedUp();
    const game = await ada.startGame({ rules: 'pig', bots: ['easy'] });
    const { version } = await ada.move(game, { move: 'hold' });
    const error = await ada.move(game, { move: 'roll' }).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(ParlourError);
    expect(error).toMatchObject({ code: 'stale-version', status: 409, problem: { version } });
    expect(error.message).toBe(error.problem.detail);
  });

  it('let a watcher catch up on more events than one answer holds', async () => {
    const [ada, bo] = [await signedUp(), await signedUp()];
    const game = await bo.joinGame((await ada.startGame({ rules: 'pig' })).id);
    await lengthen(stage, game, 1100);
    let watch;
    const { events } = await new Promise((onGame, onError) => {
      watch = ada.watch(game.id, { since: 0, pollMs: 1e6, onGame, onError });
    });
    watch.stop();
    expect(events.map(({ version }) => version)).toEqual(Array.from({ length: 1100 }, (_, index) => index + 1));
  });
});

describe('tokens', () => {
  /** The client reads the time for itself, so here it passes for the client and the stage alike. */
  function wait(ms) {
    const later = Date.now() + ms;
    jest.spyOn(Date, 'now').mockReturnValue(later);
  }
  afterEach(() => jest.restoreAllMocks());

  it('are handed to onToken on signing up and on renaming', async () => {
    const onToken = jest.fn();
    const parlour = connect({ token: 'not a token', onToken });
    expect((await parlour.rules()).rules.length).toBeGreaterThan(0);
    const sessions = [await parlour.signUp(), await parlour.renewToken({ name: 'Zoë' })];
    expect(onToken.mock.calls.flat()).toEqual(sessions);
    expect(parlour.token).toBe(sessions[1].token);
    expect(await parlour.me()).toEqual({ player: { id: sessions[0].player.id, name: 'Zoë' } });
  });

  it('are renewed once when they are a month old', async () => {
    const { token } = await signedUp('小明 ???>>>');
    const onToken = jest.fn();
    const parlour = connect({ token, onToken });
    wait(29 * DAY_MS);
    await parlour.me();
    expect(onToken).not.toHaveBeenCalled();
    wait(2 * DAY_MS);
    const [{ player }] = await Promise.all([parlour.me(), parlour.me(), parlour.myGames()]);
    expect(onToken.mock.calls).toMatchObject([[{ player, token: parlour.token }]]);
    wait(360 * DAY_MS);
    expect(await parlour.me()).toEqual({ player });
  });

  it('go on working when renewal fails', async () => {
    const { token } = await signedUp('Ada');
    wait(40 * DAY_MS);
    const renew = jest.fn(() => Promise.reject(new Error()));
    const fetch = (url, init) => (url.endsWith('/token') ? renew() : stage.fetch(url, init));
    expect((await connect({ token, fetch }).me()).player.name).toBe('Ada');
    expect(renew).toHaveBeenCalled();
  });

  it('are refused once they have expired, and nobody is signed up in their place', async () => {
    const { token } = await signedUp();
    wait(366 * DAY_MS);
    const parlour = connect({ token });
    await expect(parlour.me()).rejects.toMatchObject({ code: 'unauthenticated' });
    expect(parlour.token).toBe(token);
  });

  it.each([null, 'corrupt', 'expired'])('are replaced by ensureGuest, once, if they are %s', async (kind) => {
    const token = kind === 'expired' ? (await signedUp()).token : kind;
    wait(366 * DAY_MS);
    const onToken = jest.fn();
    const parlour = connect({ token, onToken });
    await Promise.all([parlour.ensureGuest({ name: 'Ada' }), parlour.ensureGuest()]);
    await parlour.ensureGuest();
    expect(onToken.mock.calls).toMatchObject([[{ token: parlour.token, player: { name: 'Ada' } }]]);
  });

  it.each([
    ['no answer', () => Promise.reject(new Error())],
    ['a 503', async () => new Response('', { status: 503 })],
    ["a proxy's 401", async () => new Response('Log in', { status: 401 })],
  ])('are kept by ensureGuest after %s', async (_, fail) => {
    const { token } = await signedUp();
    const parlour = connect({ token, fetch: (url, init) => (url.endsWith('/me') ? fail() : stage.fetch(url, init)) });
    await parlour.ensureGuest();
    expect(parlour.token).toBe(token);
  });

  it('are kept by ensureGuest if they come while it signs up', async () => {
    const { token } = await signedUp();
    const onToken = jest.fn();
    const parlour = connect({ onToken });
    const ensuring = parlour.ensureGuest();
    parlour.token = token;
    await ensuring;
    expect([parlour.token, onToken.mock.calls]).toEqual([token, []]);
  });

  it("are kept by ensureGuest if they are a sign-in's, even refused", async () => {
    const tokenWith = (claims) => `e30.${Buffer.from(JSON.stringify(claims)).toString('base64url')}.x`;
    const onToken = jest.fn();
    for (const token of [tokenWith({ iss: 'https://id.test' }), tokenWith({ guest: false }), () => null])
      await connect({ token, onToken }).ensureGuest();
    expect(onToken).not.toHaveBeenCalled();
  });

  it("are left alone if they are a provider's", async () => {
    const claims = Buffer.from(JSON.stringify({ iss: 'https://id.test', iat: 1 })).toString('base64url');
    const fetch = jest.fn(async () => Response.json({}));
    await connect({ token: `e30.${claims}.x`, fetch }).me();
    expect(fetch.mock.calls.map(([url]) => url)).toEqual(['http://parlour.test/v1/players/me']);
  });

  it('are asked for before each call if they come from a function', async () => {
    const tokens = [(await signedUp('Ada')).token, (await signedUp('Bo')).token];
    const parlour = connect({ token: async () => tokens.shift() ?? Promise.reject(new Error('signed out')) });
    expect([await parlour.me(), await parlour.me()].map(({ player }) => player.name)).toEqual(['Ada', 'Bo']);
    await expect(parlour.me()).rejects.toMatchObject({ name: 'ParlourError', cause: { message: 'signed out' } });
  });
});
