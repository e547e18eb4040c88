import { verifyRecord } from '../../../lib/engine/index.ts';
import { findRules } from '../../../lib/rules/games.ts';
import { at, seatedGame, send } from '../../support/play.ts';
import { lengthen } from '../../support/shortcuts.ts';
import { ok, useStage } from '../../support/stage.ts';

const stage = useStage();

/** Each sets a scene and gives a request of several writes, its sender, and how many games they then have. */
const USE_CASES = {
  async 'starting a game'() {
    const player = await stage.signUp();
    return { player, games: 1, request: () => player.post('/v1/games', { rules: 'pig' }, { 'idempotency-key': 'k' }) };
  },
  async joining() {
    const [ada, player] = await stage.signUpMany(2);
    const game = ok(await ada.post('/v1/games', { rules: 'pig' }));
    return { player, games: 1, request: () => player.post(at(game, '/join')) };
  },
  async 'asking for a rematch'() {
    const { players, game } = await seatedGame(stage, { rules: 'pig' });
    const [player] = players;
    await player.post(at(game, '/resign'));
    const check = async (next) => expect(ok(await players[1].get(at(game))).rematchId).toBe(next.id);
    return { player, games: 2, request: () => player.post(at(game, '/rematch')), check };
  },
  async 'accepting a rematch'() {
    const { players, game } = await seatedGame(stage, { rules: 'pig' });
    await players[0].post(at(game, '/resign'));
    await players[0].post(at(game, '/rematch'));
    const check = (next) => expect(next.status).toBe('active');
    return { player: players[1], games: 2, request: () => players[1].post(at(game, '/rematch')), check };
  },
  'opening a quick match': () => quickMatchAfter(2),
  'joining a quick match': () => quickMatchAfter(3),
  async 'a move that writes a page'() {
    const { players, game } = await seatedGame(stage, { rules: 'pig' });
    const before = await lengthen(stage, game, 31);
    const player = players[before.turn];
    async function check(after) {
      expect(after.version).toBe(32);
      await player.post(at(game, '/resign'));
      expect(verifyRecord(ok(await player.get(at(game, '/record'))), findRules).verdict).toBe('verified');
    }
    return { player, games: 1, request: () => send(player, before, { move: 'hold' }), check };
  },
};

async function quickMatchAfter(earlier) {
  await stage.emptyTable();
  const [player, ...others] = await stage.signUpMany(1 + earlier);
  for (const other of others) ok(await other.post('/v1/quick-match', { rules: 'pig' }));
  const check = (game) => expect(game.you).toBe(earlier % 2);
  return { player, games: 1, request: () => player.post('/v1/quick-match', { rules: 'pig' }), check };
}

test.each(Object.keys(USE_CASES))('%s can be cut off at any write and sent again', async (name) => {
  let cuts = 0;
  for (let allowed = 0; ; allowed++) {
    const { player, games, request, check } = await USE_CASES[name]();
    const myGames = async () => ok(await player.get('/v1/players/me/games')).games;
    let writes = 0;
    stage.proxy.intercept = (call) => (call.isWrite && ++writes > allowed ? 'fail' : undefined);
    const cutOff = await request();
    stage.proxy.intercept = null;
    if (cutOff.status < 300) break;
    cuts++;

    expect(cutOff.status).toBe(503);
    for (const { seats } of await myGames()) expect(seats.map((seat) => seat?.playerId)).toContain(player.id);
    // Or a quick match would wait this long for the draw that was cut off.
    stage.wait(5000);
    const answer = ok(await request());
    expect(await myGames()).toHaveLength(games);
    expect((await myGames()).map(({ id }) => id)).toContain(answer.id);
    await check?.(answer);
  }
  expect(cuts).toBeGreaterThan(1);
});
