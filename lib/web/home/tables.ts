import type { Game, NewGame } from 'parlour/client';
import { startAction } from '../game/seatActions.ts';
import { withBots, type Action } from '../state/actions.ts';
import type { RulesEntry } from '../state/catalogue.ts';
import { optionsOf } from '../ui/options.tsx';

/** Bots that come with a new table bring the default seat options. If the player brings others, each is added with those. */
export function openTableAction(rules: RulesEntry, request: NewGame & { players: number }): Action<Game> {
  const { bots = [], players, seatOptions } = request;
  const own: Record<string, unknown> = seatOptions ?? {};
  const bringsOther = optionsOf(rules.seatOptions).some(
    ([name, schema]) => name in own && own[name] !== schema.default,
  );
  if (!bringsOther) return startAction('your new game', request);
  return withBots(
    startAction('your new game', { ...request, bots: [] }),
    bots.map((level, place) => ({ level, seat: players - bots.length + place, seatOptions })),
  );
}
