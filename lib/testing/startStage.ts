// The server behind a stage is loaded only when one is started.
import type { Config } from '../api/answers.ts';
import type { StageOptions, TestStage } from './stage/types.ts';

/**
 * The real handlers, called with API Gateway's events, on a table of their own in memory.
 *
 * @example
 * const stage = await startStage(config);
 * const { token } = await stage.signUp('Ada');
 * const { status, body } = await stage.request('POST', '/v1/games', { token, body: { rules: 'ferry' } });
 */
export async function startStage<R>(config: Config<R, unknown>, options: StageOptions = {}): Promise<TestStage> {
  if (!Array.isArray(config?.games) || !config.games.every((game) => game?.id && game.rules)) {
    throw new TypeError('startStage takes what defineConfig gives, such as the default export of parlour.config.ts.');
  }
  const { startInMemory } = await import('./stage/main.ts');
  return startInMemory(config as Config, options);
}
