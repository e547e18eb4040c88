import * as v from 'valibot';
import { LEVELS } from '../engine/setup.ts';
import type { Context } from '../service/context.ts';
import { readKeyring } from '../store/keyring.ts';
import type { Health, RulesList } from './answers.ts';
import { jsonSchemaOf } from './openapi/jsonSchema.ts';
import { socketUrlFor } from './settings.ts';
import type { RequestContext } from './stage.ts';

export async function checkHealth({ table, stage }: RequestContext, host?: string): Promise<Health> {
  await readKeyring(table);
  return { ok: true, socketUrl: socketUrlFor(stage.settings, host) };
}

export function listRules({ games }: Context): RulesList {
  const rules = games.contracts().map(({ id, name, summary, players, hasBots, options, moves }) => ({
    id,
    name,
    summary,
    players,
    bots: hasBots ? [...LEVELS] : [],
    ...(games.isRetired(id) && { retired: true as const }),
    options: jsonSchemaOf(v.strictObject(options)),
    moves: Object.fromEntries(
      Object.entries(moves).map(([move, { takes }]) => [move, jsonSchemaOf(v.strictObject(takes))]),
    ),
    openMoves: Object.keys(moves).filter((move) => moves[move]?.open),
  }));
  return { rules };
}
