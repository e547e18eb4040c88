import type { Game, NewGame } from 'parlour/client';
import { startAction } from '../game/seatActions.ts';
import { calling, type Action } from '../state/actions.ts';
import type { RulesEntry } from '../state/catalogue.ts';
import { optionsOf } from '../ui/options.tsx';

/** Bots that come with a new table bring the default seat options. If the player brings others, each is added with those. */
export function openTableAction(rules: RulesEntry, request: NewGame & { players: number }): Action<Game> {
  const { bots = [], players, seatOptions } = request;
  const own: Record<string, unknown> = seatOptions ?? {};
  const bringsOther = optionsOf(rules.seatOptions).some(
    ([name, schema]) => name in own && own[name] !== schema.default,
  );
  const start = startAction('your new game', { ...request, bots: bringsOther ? [] : bots });
  async function send(signal: AbortSignal): Promise<Game> {
    const table = await start.send(signal);
    for (const [place, level] of bots.entries()) {
      const bot = { level, seat: players - bots.length + place, seatOptions };
      await calling('', 'addBot', table.id, bot, {}).send(signal);
    }
    return table;
  }
  return bringsOther ? { ...start, send } : start;
}
