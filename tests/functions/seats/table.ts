// What the tests of seats share. The stage's clock is frozen, so nothing happens unless a test waits.
import { verifyRecord } from '../../../lib/engine/index.ts';
import { gamesWith } from '../../support/games.ts';
import { at } from '../../support/play.ts';
import { ok, useStage } from '../../support/stage.ts';

/** Such as `join 0`, `deal`, `resign 1 left` or `leave 1 with 9`. */
export const told = ({ events }) =>
  events.map(({ type, seat, why, score }) =>
    [type, seat, why, score === undefined ? null : `with ${score}`].filter((part) => part != null).join(' '),
  );

export const send = (player, game, action, body?, key?) =>
  player.post(at(game, `/${action}`), body, key && { 'idempotency-key': key });
export const act = async (...request) => ok(await send(...request));
export const look = async (player, game, since = 0) => ok(await player.get(at(game, `?since=${since}`)));

export function useSeats(...entries) {
  const stage = useStage({ games: gamesWith(...entries) });
  const people = {};
  beforeEach(async () => {
    await stage.emptyTable();
    stage.freezeTime();
    for (const name of ['Ada', 'Bo', 'Cy', 'Di']) people[name.toLowerCase()] = await stage.signUp(name);
  });

  /** The first makes it, and the others join in order. */
  async function open([host, ...others], settings = {}) {
    let game = ok(await host.post('/v1/games', { rules: 'stakes', ...settings }));
    for (const player of others) game = await act(player, game, 'join');
    return game;
  }

  async function verdict(player, game) {
    return verifyRecord(ok(await player.get(at(game, '/record'))), stage.games.findRules).verdict;
  }

  return { stage, people, open, verdict };
}
