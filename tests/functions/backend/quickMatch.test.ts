import { Refusal } from '../../../lib/index.ts';
import { writeRating } from '../../../lib/store/ratings.ts';
import { ok, outcome } from '../../support/stage.ts';
import { useStudio } from './studio.ts';

const { stage, code, people, heard } = useStudio();
const ask = (player, body?) => player.post('/v1/quick-match', { rules: 'pig', ...body });

test('quick matches that `beforeCreate` makes private still bring distant ratings together, and are not listed', async () => {
  const { ada, bo } = people;
  code.beforeCreate = () => ({ visibility: 'private' });
  const skill = { mu: 40, sigma: 3, games: 9, pending: {}, revision: null };
  await writeRating(stage.database.table, { playerId: ada.id, rules: 'pig', ...skill }, false);
  const { id } = ok(await ask(ada));
  expect(ok(await bo.get('/v1/games')).games).toEqual([]);
  stage.wait(15_000);
  expect(ok(await ask(bo))).toMatchObject({ id, status: 'active', visibility: 'private' });
});

test('a player whose table size `beforeCreate` refuses can ask for another at once', async () => {
  code.beforeCreate = ({ settings }) => {
    if (settings.players > 2) throw new Refusal('Two only.');
  };
  expect(outcome(await ask(people.ada, { players: 3 }))).toBe('403 not-allowed');
  expect(ok(await ask(people.ada, { players: 2 })).seats).toHaveLength(2);
});

describe('a player who can pay one stake', () => {
  /** Refuses a second `seatId` to anyone, since no refund can come within a request. */
  function allowOneStake() {
    const stakes = new Map();
    code.beforeSeat = ({ player, seatId }) => {
      if ((stakes.get(player.id) ?? seatId) !== seatId) throw new Refusal('You have no coins left.');
      stakes.set(player.id, seatId);
    };
    return stakes;
  }

  /** Runs `race` once, after the next call of the hook and before its seat is stored. */
  function overtake(race) {
    const { beforeSeat } = code;
    code.beforeSeat = async (input) => {
      code.beforeSeat = beforeSeat;
      beforeSeat(input);
      await race(input.game);
    };
  }

  async function expectOneRelease(stakes, player, game) {
    stage.wait(10_000);
    expect(await heard('seat.released')).toEqual([]);
    await stage.server.endGame(game.id);
    await stage.deliver();
    stage.wait(120_000);
    await stage.sweep();
    expect((await heard('seat.released')).filter(({ playerId }) => playerId === player.id)).toMatchObject([
      { seatId: stakes.get(player.id), gameId: game.id },
    ]);
  }

  test('sits down when somebody else opens their table first', async () => {
    const stakes = allowOneStake();
    overtake(async () => ok(await ask(people.bo)));
    const game = ok(await ask(people.ada));
    expect(game.status).toBe('active');
    await expectOneRelease(stakes, people.ada, game);
  });

  test('takes it to the next table when the first fills up', async () => {
    const stakes = allowOneStake();
    const first = ok(await ask(people.bo));
    overtake(async () => ok(await people.cy.post(`/v1/games/${first.id}/join`)));
    const game = ok(await ask(people.ada));
    expect(game.id).not.toBe(first.id);
    await expectOneRelease(stakes, people.ada, game);
  });

  test('takes it along when the queue moves them', async () => {
    const { ada, bo } = people;
    const stakes = allowOneStake();
    const skill = { mu: 40, sigma: 3, games: 9, pending: {}, revision: null };
    await writeRating(stage.database.table, { playerId: bo.id, rules: 'pig', ...skill }, false);
    const first = ok(await ask(bo));
    stage.wait(1000);
    expect(ok(await ask(ada)).id).not.toBe(first.id);
    stage.wait(20_000);
    const game = ok(await ask(ada));
    expect(game).toMatchObject({ id: first.id, status: 'active' });
    await expectOneRelease(stakes, ada, game);
  });

  test('stakes anew at a table that has other terms', async () => {
    allowOneStake();
    code.beforeCreate = ({ player }) => ({ metadata: { price: player.name } });
    overtake(async () => ok(await ask(people.bo)));
    expect((await ask(people.ada)).body.detail).toBe('You have no coins left.');
    expect(await heard('seat.released')).toMatchObject([{ played: false }, { played: false }]);
  });
});

test('a stake that a second request has used up is not staked again after a lost answer', async () => {
  const { ada, bo, cy } = people;
  const first = ok(await ask(bo));
  code.beforeSeat = async () => {
    delete code.beforeSeat;
    ok(await cy.post(`/v1/games/${first.id}/join`));
    const next = ok(await ask(await stage.signUp('Di')));
    const isArrival = ({ isWrite, pk, input }) =>
      isWrite && pk === `mailbox#${ada.id}#${next.id}` && !input.Item.contents.S.includes('moving');
    stage.proxy.intercept = (call) => {
      if (!isArrival(call)) return;
      stage.interleave(isArrival, async () => {
        ok(await ada.post(`/v1/games/${next.id}/join`));
        await stage.server.endGame(next.id);
        await stage.deliver();
      });
      return 'lose-answer';
    };
  };
  const game = ok(await ask(ada));
  await stage.server.endGame(game.id);
  await stage.deliver();
  stage.wait(120_000);
  await stage.sweep();
  const released = (await heard('seat.released')).filter(({ playerId }) => playerId === ada.id);
  expect(released).toHaveLength(2);
  expect(released[0].seatId).not.toBe(released[1].seatId);
});
