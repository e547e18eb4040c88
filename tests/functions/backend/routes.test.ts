import { catalogueOf } from '../../../lib/engine/catalogue.ts';
import { defineConfig } from '../../../lib/index.ts';
import { useStage } from '../../support/stage.ts';

const config = defineConfig({ games: ['pig'], routes: { 'POST /cups/{id}': (request) => request } });
const stage = useStage({ games: catalogueOf(config) });

it('gives a route its player, parameters, query and body', async () => {
  const ada = await stage.signUp('Ada');
  const { body } = await ada.post('/v1/app/cups/a%2Fb?c=d', { e: 1 });
  expect(body).toEqual({
    player: { id: ada.id, name: 'Ada' },
    params: { id: 'a/b' },
    query: { c: 'd' },
    body: { e: 1 },
  });
});
