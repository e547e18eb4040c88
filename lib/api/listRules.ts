import * as v from 'valibot';
import { LEVELS } from '../engine/setup.ts';
import type { RulesList } from './answers.ts';
import { jsonSchemaOf } from './jsonSchema.ts';
import { contracts } from './requests.ts';

export function listRules(): RulesList {
  const rules = contracts.map(({ id, name, summary, players, hasBots, options, moves }) => ({
    id,
    name,
    summary,
    players,
    bots: hasBots ? [...LEVELS] : [],
    options: jsonSchemaOf(v.strictObject(options)),
    moves: Object.fromEntries(
      Object.entries(moves).map(([move, { takes }]) => [move, jsonSchemaOf(v.strictObject(takes))]),
    ),
  }));
  return { rules };
}
