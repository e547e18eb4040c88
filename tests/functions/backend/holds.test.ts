// Every `seatId` that `beforeSeat` is given is released in the end, and none while its seat may yet be taken.
import * as v from 'valibot';
import { Refusal } from '../../../lib/index.ts';
import { pig } from '../../../lib/rules/pig/index.ts';
import { keys } from '../../../lib/store/keys.ts';
import { getItem, putItem } from '../../../lib/store/table.ts';
import { isGameWrite } from '../../support/play.ts';
import { sealed, sealedAs } from '../../support/sealed.ts';
import { ok, outcome } from '../../support/stage.ts';
import { act, look, send } from '../seats/table.ts';
import { useStudio } from './studio.ts';

const wager = {
  ...pig,
  contract: { ...pig.contract, id: 'wager', hasBots: false, seatOptions: { coins: v.optional(v.number(), 1) } },
};
/** The third seat is awaited only once the first has bid. */
const staggered = sealedAs('staggered', {
  awaiting: (state) => sealed.awaiting(state).filter((seat) => seat < 2 || state.bids[0] !== null),
});
const { stage, code, people, asked, heard } = useStudio(wager, staggered);
const [MINUTE, DAY] = [60_000, 86_400_000];
const create = async (player, body = {}) =>
  ok(await player.post('/v1/games', { rules: 'holdem', turnSeconds: 0, bankSeconds: 0, ...body }));

/** By the order in which the hook first saw each `seatId`: `held`, `unplayed`, or the score and the rank. */
async function fates() {
  const released = await heard('seat.released');
  return [...new Set(asked)].map((id) => {
    const told = released
      .filter(({ seatId }) => seatId === id)
      .map(({ played, score, rank }) => (played ? `${score} ${rank}` : 'unplayed'));
    return [...new Set(told)].join() || 'held';
  });
}

async function later(ms = MINUTE) {
  stage.wait(ms);
  await stage.sweep();
}

test('a seat at an open table is released when it is freed, with the score that its player leaves with', async () => {
  const { ada, bo } = people;
  code.beforeSeat = jest.fn();
  const game = await create(ada);
  await act(bo, game, 'join', { seatOptions: { chips: 50 } });
  expect(code.beforeSeat.mock.calls.map(([input]) => input)).toMatchObject([
    { player: { id: ada.id, name: 'Ada' }, game: { id: game.id, rules: 'holdem' }, seatOptions: { chips: 200 } },
    { game: { seats: { 0: { name: 'Ada' } } }, seatOptions: { chips: 50 } },
  ]);
  await later();
  expect(await fates()).toEqual(['held', 'held']);

  await act(ada, game, 'leave');
  expect(await heard('seat.released')).toEqual([
    { seatId: asked[0], playerId: ada.id, gameId: game.id, played: true, score: 199, rank: null },
  ]);
  await act(ada, game, 'join');
  await stage.server.endGame(game.id);
  expect(await fates()).toEqual(['199 null', '51 null', '200 null']);
});

test('a game with fixed players releases its seats at the end, with their ranks', async () => {
  const { ada, bo, cy } = people;
  const game = await create(ada, { rules: 'pig', players: 3 });
  for (const player of [bo, cy]) await act(player, game, 'join');
  await act(ada, game, 'resign');
  expect(await fates()).toEqual(['held', 'held', 'held']);
  await act(cy, game, 'resign');
  expect(await fates()).toEqual(['0 3', '0 1', '0 2']);
});

test.each(['runs out of time', 'is given up on', 'is ended'])(
  '`noShow` blames only a player who kept the game waiting: %s',
  async (how) => {
    const { ada, bo } = people;
    const { id } = await create(ada, { rules: 'pig', turnSeconds: how === 'runs out of time' ? 30 : 0 });
    const { turn } = await act(bo, { id }, 'join');
    const [absent, present] = turn === 0 ? [ada, bo] : [bo, ada];
    await later(3 * MINUTE);
    if (how === 'is given up on') await act(present, { id }, 'leave');
    if (how === 'is ended') await stage.server.endGame(id);

    const released = await heard('seat.released');
    expect(await fates()).toEqual(['0 null', '0 null']);
    expect(released.filter(({ noShow }) => noShow).map(({ playerId }) => playerId)).toEqual(
      how === 'is ended' ? [] : [absent.id],
    );
  },
);

test('`noShow` spares a player who still had time when another was given up on', async () => {
  const { ada, bo, cy } = people;
  const game = await create(ada, { rules: 'staggered', players: 3 });
  for (const player of [bo, cy]) await act(player, game, 'join');
  await later(3 * MINUTE);
  await act(ada, game, 'moves/bid', { amount: 1 });
  await act(ada, game, 'leave');
  const released = await heard('seat.released');
  expect(released).toHaveLength(3);
  expect(released.filter(({ noShow }) => noShow).map(({ playerId }) => playerId)).toEqual([bo.id]);
});

test('before play, leaving and calling off release unplayed, and moving to another seat does not', async () => {
  const { ada, bo } = people;
  const game = await create(ada, { rules: 'pig', players: 4 });
  await act(bo, game, 'join');
  await act(bo, game, 'join', { seat: 3 });
  expect(await fates()).toEqual(['held', 'held']);
  await act(bo, game, 'leave');
  expect(await fates()).toEqual(['held', 'unplayed']);
  await later(8 * DAY);
  expect(await fates()).toEqual(['unplayed', 'unplayed']);
});

test('other seat options are another stake, and a refusal of them leaves the first in place', async () => {
  const game = await create(people.ada, { rules: 'wager' });
  const bring = (coins) => send(people.ada, game, 'join', { seatOptions: { coins } });
  code.beforeSeat = ({ seatOptions }) => (seatOptions.coins > 5 ? Promise.reject(new Refusal('No.')) : null);
  for (const coins of [1, 5, 5]) ok(await bring(coins));
  expect(outcome(await bring(6))).toBe('403 not-allowed');
  expect([(await look(people.ada, game)).seatOptions, await fates()]).toEqual([
    { coins: 5 },
    ['unplayed', 'held', 'unplayed'],
  ]);
});

test('a refusal, by the hook or by the rules, is released at once', async () => {
  const game = await create(people.ada);
  expect(outcome(await send(people.bo, game, 'join', { seatOptions: { chips: 5 } }))).toBe('422 illegal-move');
  code.beforeSeat = () => Promise.reject(new Refusal('No.'));
  expect(outcome(await people.bo.post('/v1/games', { rules: 'pig' }))).toBe('403 not-allowed');
  expect(await fates()).toEqual(['held', 'unplayed', 'unplayed']);
});

test('after a hook fails, a repeat has the same seatId, and without one the sweep releases it', async () => {
  const { ada, bo, cy } = people;
  const game = await create(ada);
  code.beforeSeat = () => Promise.reject(new Error('Down.'));
  for (const player of [bo, cy]) expect(outcome(await send(player, game, 'join'))).toBe('503 unavailable');
  delete code.beforeSeat;
  await act(bo, game, 'join');
  expect([asked[3], await fates()]).toEqual([asked[1], ['held', 'held', 'held']]);
  await later();
  expect(await fates()).toEqual(['held', 'held', 'unplayed']);
  await act(cy, game, 'join');
  expect(await fates()).toEqual(['held', 'held', 'unplayed', 'held']);
});

test('copies of a request that race take one stake', async () => {
  const game = await create(people.ada);
  for (const answer of await Promise.all([1, 2, 3, 4].map(() => send(people.bo, game, 'join')))) ok(answer);
  await later();
  expect(await fates()).toEqual(['held', 'held']);
});

test('a copy that read the game before the first was seated takes no stake', async () => {
  const game = await create(people.ada);
  stage.interleave(
    ({ sk }) => sk === 'mailbox',
    () => act(people.bo, game, 'join'),
  );
  expect([(await act(people.bo, game, 'join')).you, await fates()]).toEqual([1, ['held', 'held']]);
});

test('a stake for one game does not pay for another that is asked for under the same key', async () => {
  const ask = (chips) =>
    people.ada.post('/v1/games', { rules: 'holdem', options: { maxChips: chips } }, { 'idempotency-key': 'k' });
  code.beforeSeat = () => Promise.reject(new Error('Down.'));
  await ask(200);
  delete code.beforeSeat;
  ok(await ask(900));
  await later();
  expect(await fates()).toEqual(['unplayed', 'held']);
});

test('a hook that ignores a write in doubt fails, and its release waits', async () => {
  const game = await create(people.ada);
  stage.proxy.intercept = ({ isWrite, sk }) => (isWrite && sk === 'value' ? 'fail' : undefined);
  code.beforeSeat = (_, { storage }) => void storage.update(null, 'stake', () => 1).catch(() => null);
  expect(outcome(await send(people.bo, game, 'join', { seatOptions: { chips: 5 } }))).toBe('503 unavailable');
  expect(await fates()).toEqual(['held', 'held']);
});

test('a host cannot remove a player who has a stake', async () => {
  const game = await act(people.bo, await create(people.ada), 'join');
  expect(outcome(await send(people.ada, game, 'unseat', { seat: 1 }))).toBe('403 not-allowed');
});

test('of two who race for the last seat, the loser is released', async () => {
  const { ada, bo, cy } = people;
  const game = await create(ada, { players: 2 });
  stage.interleave(isGameWrite, () => act(cy, game, 'join'));
  expect(outcome(await send(bo, game, 'join'))).toBe('409 game-full');
  expect(await fates()).toEqual(['held', 'unplayed', 'held']);
});

test('a release waits for a slow copy of the request that is still in the hook', async () => {
  const { ada, bo } = people;
  const game = await create(ada, { players: 3 });
  await act(ada, game, 'moves/sitOut', { away: true });
  let meanwhile;
  code.beforeSeat = async () => {
    delete code.beforeSeat;
    await act(bo, game, 'join');
    await act(bo, game, 'leave');
    meanwhile = await fates();
  };
  await act(bo, game, 'join');
  expect(meanwhile).toEqual(['held', 'held']);
  await later();
  expect(await fates()).toEqual(['held', '200 null', 'held']);
});

test.each(['fail', 'fail-after', 'lose-answer'])(
  'whichever write of a join meets the fault %s, the seat is held if and only if it is taken',
  async (fault) => {
    for (let from = 1, writes = from; writes >= from; from++) {
      const [host, guest] = await stage.signUpMany(2);
      const game = await create(host);
      asked.length = writes = 0;
      stage.proxy.intercept = ({ isWrite }) =>
        isWrite && ++writes >= from ? (writes === from ? fault : 'fail') : undefined;
      await send(guest, game, 'join');
      stage.proxy.intercept = null;
      await later();
      const isSeated = Boolean((await look(host, game)).seats[1]);
      expect([from, await fates()]).toEqual([from, isSeated ? ['held'] : asked.map(() => 'unplayed')]);
    }
  },
  60_000,
);

test.each([
  ['a ban', ({ bo }) => stage.server.ban(bo.id)],
  ['an erasure', ({ bo }) => bo.delete('/v1/players/me')],
  ['the studio', ({ bo }, game) => stage.server.removePlayer(game.id, bo.id)],
])('%s takes a player off the table with their score', async (_, remove) => {
  const game = await create(people.ada);
  await act(people.bo, game, 'join');
  await remove(people, game);
  await act(people.ada, game, 'moves/raise', { to: 10 });
  expect(await fates()).toEqual(['held', '198 null']);
});

test('onEvent gets a release whatever PARLOUR_EVENTS lists, however long it fails, and when the game is gone', async () => {
  stage.configure({ EVENTS: 'game.turn' });
  const game = await create(people.ada);
  code.onEvent = () => Promise.reject(new Error('Down.'));
  await act(people.ada, game, 'leave');
  await stage.deliver();
  for (let turns = 0; turns < 2; turns++) await later(400 * DAY);
  expect(await stage.load(game.id)).toBeNull();
  expect(stage.errors.map(({ message }) => message)).toContainEqual(
    expect.stringMatching(/is kept, having failed for three days/),
  );
  delete code.onEvent;
  await later(DAY);
  expect(await fates()).toEqual(['200 null']);
});

test('deleting a game that no longer replays releases its seats with their last scores', async () => {
  const game = await create(people.ada);
  await act(people.bo, game, 'join');
  await act(people.ada, game, 'moves/fold');
  const { table } = stage.database;
  await putItem(table, { ...(await getItem(table, keys.game(game.id))), data: Buffer.from('damaged') });
  for (let turns = 0; turns < 2; turns++) await later(400 * DAY);
  expect([await getItem(table, keys.game(game.id)), await fates()]).toEqual([undefined, ['199 null', '201 null']]);
});

test('while onEvent is down, a player who keeps being refused is stopped', async () => {
  const game = await create(people.ada);
  code.beforeSeat = () => Promise.reject(new Refusal('No.'));
  const outcomes = [];
  while (outcomes.length < 21) outcomes.push(outcome(await send(people.bo, game, 'join')));
  expect(outcomes.slice(-2)).toEqual(['403 not-allowed', '429 rate-limited']);
});
