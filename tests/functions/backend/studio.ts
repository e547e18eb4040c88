// A stage whose hooks and `onEvent` a test sets as it goes. Its clock is frozen.
import { catalogueOf } from '../../../lib/engine/catalogue.ts';
import { defineConfig } from '../../../lib/index.ts';
import { HOOK_NAMES } from '../../../lib/service/backend/types.ts';
import { useStage } from '../../support/stage.ts';

export function useStudio(...games) {
  const [code, people, asked, notices] = [{}, {}, [], []];
  const hookOf = (name) => (input, server) => {
    if (name === 'beforeSeat') asked.push(input.seatId);
    return code[name]?.(input, server);
  };
  const config = defineConfig({
    games: ['pig', 'holdem', ...games],
    hooks: Object.fromEntries(HOOK_NAMES.map((name) => [name, hookOf(name)])),
    async onEvent(notice, server) {
      await code.onEvent?.(notice, server);
      notices.push(notice);
    },
  });
  const stage = useStage({ games: catalogueOf(config) });
  beforeEach(async () => {
    for (const name of Object.keys(code)) delete code[name];
    asked.length = notices.length = 0;
    await stage.emptyTable();
    stage.freezeTime();
    for (const name of ['Ada', 'Bo', 'Cy']) people[name.toLowerCase()] = await stage.signUp(name);
  });

  /** The data of the notices of that type, once all that is due has been delivered. */
  async function heard(type) {
    await stage.deliver();
    return notices.filter((notice) => notice.type === type).map(({ data }) => data);
  }
  return { stage, code, people, asked, heard };
}

export const refusal = ({ status, body }) => `${status} ${body.code}: ${body.detail}`;
