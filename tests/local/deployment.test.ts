import { defineConfig } from '../../lib/index.ts';
import { deploymentOf } from '../../lib/local/deployment.ts';
import { lambda } from './gateway.ts';

it("adds a function for each move that has no route, with the stack's own time limit", () => {
  const roll = lambda({ httpApi: 'POST /v1/games/{id}/moves/roll' }, () => null);

  const { functions } = deploymentOf({ functions: [roll], timeoutMs: 7000 }, defineConfig({ games: ['pig'] }));

  expect(functions).toMatchObject([
    roll,
    { name: 'hold', timeoutMs: 7000, triggers: [{ type: 'http', key: 'POST /v1/games/{id}/moves/hold' }] },
  ]);
});
