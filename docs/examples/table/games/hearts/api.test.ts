import { expect, test } from '@jest/globals';
import { seat, stage } from '../../seating.ts';

test('all four pass on one version, and each is told only what they were given', async () => {
  const { id, players } = await seat(4, { rules: 'hearts' });
  const dealt = await Promise.all(players.map((player) => player.getGame<'hearts'>(id)));
  const passes = dealt.map(({ view }) => view?.hand.filter((_, place) => place % 6 === 0) ?? []);

  await Promise.all(players.map((player, each) => player.move(dealt[each], { move: 'pass', cards: passes[each] })));

  for (const [each, player] of players.entries()) {
    const { events } = await player.getGame<'hearts'>(id, { since: dealt[each].version });
    const told = events.flatMap((event) => (event.type === 'pass' ? event : []));
    expect(told.flatMap(({ cards = [] }) => cards)).toEqual(passes[each]);
    expect(told.flatMap(({ received = [] }) => received)).toEqual(passes.at(each - 1));
  }
});

test('a bot passes for a player who runs out of time', async () => {
  const { id, players } = await seat(4, { rules: 'hearts', turnSeconds: 60 });
  for (const player of players.slice(0, 3)) {
    const game = await player.getGame<'hearts'>(id);
    await player.move(game, game.legalMoves[0]);
  }

  stage.wait(60_000);

  const game = await players[0].getGame<'hearts'>(id);
  expect(game).toMatchObject({ status: 'active', seats: [{}, {}, {}, { out: true }], view: { passing: [] } });
  expect(game.view?.received).toHaveLength(3);
});
