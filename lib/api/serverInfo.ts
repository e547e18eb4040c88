import * as v from 'valibot';
import type { Catalogue } from '../engine/catalogue.ts';
import { undoableMoves } from '../engine/contract.ts';
import type { CompleteRules } from '../engine/rules.ts';
import { isOpenTable, LEVELS } from '../engine/setup.ts';
import { settingsOf } from '../game/settings.ts';
import { allowsBots } from '../service/backend/plans.ts';
import type { Context } from '../service/context.ts';
import { termsOf } from '../service/lobby/queue.ts';
import { readKeyring } from '../store/keyring.ts';
import type { Health, RulesList } from './answers.ts';
import { jsonSchemaOf, markedSchemaOf } from './openapi/jsonSchema.ts';
import { socketUrlFor } from './settings.ts';
import type { RequestContext } from './stage.ts';

export async function checkHealth({ table, stage }: RequestContext, { host }: { host?: string }): Promise<Health> {
  await readKeyring(table);
  return { ok: true, socketUrl: socketUrlFor(stage.settings, host) };
}

export function listRules({ games }: Context): RulesList {
  return { rules: games.allRules().map((rules) => describeRules(rules, games)) };
}

function describeRules(rules: CompleteRules, games: Catalogue): RulesList['rules'][0] {
  const { contract, remove, defaultMove } = rules;
  const {
    id,
    name,
    summary,
    players,
    hasBots,
    options,
    seatOptions = {},
    moves,
    timers = {},
    view,
    endsRound,
  } = contract;
  return {
    id,
    name,
    summary,
    players,
    bots: hasBots ? [...LEVELS] : [],
    allowBots: allowsBots({ games }, rules),
    ...(games.isRetired(id) && { retired: true as const }),
    options: jsonSchemaOf(v.strictObject(options)),
    seatOptions: jsonSchemaOf(v.strictObject(seatOptions)),
    openTable: isOpenTable(rules),
    moves: byName(moves, ({ takes }) => jsonSchemaOf(v.strictObject(takes))),
    openMoves: Object.keys(moves).filter((move) => moves[move]?.open),
    undoableMoves: undoableMoves(contract),
    timers: Object.keys(timers),
    hasDefaultMove: defaultMove !== undefined,
    defaults: settingsOf(contract),
    queues: byName(games.queuesOf(id), (queue) => ({ players: queue.players ?? null, ...termsOf(rules, queue) })),
    ...(endsRound && { endsRound }),
    standIns: !remove,
    marked: {
      view: markedSchemaOf(v.object(view), 'output'),
      takes: byName(moves, ({ takes }) => markedSchemaOf(v.strictObject(takes), 'input')),
      shows: byName({ ...moves, ...timers }, ({ shows = {} }) => markedSchemaOf(v.object(shows), 'output')),
    },
  };
}

function byName<Part, T>(parts: Readonly<Record<string, Part>>, make: (part: Part) => T): Record<string, T> {
  return Object.fromEntries(Object.entries(parts).map(([name, part]) => [name, make(part)]));
}
