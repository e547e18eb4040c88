import { Refusal } from '../../../lib/index.ts';
import { writeRating } from '../../../lib/store/ratings.ts';
import { ok, outcome } from '../../support/stage.ts';
import { useStudio } from './studio.ts';

const { stage, code, people } = useStudio();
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
