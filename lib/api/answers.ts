import * as v from 'valibot';
import { described, wholeNumber } from '../engine/contract.ts';
import { timeSchema } from '../engine/event.ts';
import { LEVELS } from '../engine/setup.ts';

const jsonSchema = v.record(v.string(), v.unknown());

export const playerSchema = v.object({ id: v.string(), name: v.string() });
export const meSchema = v.object({ player: playerSchema });
export const sessionSchema = v.object({ player: playerSchema, token: v.string(), expiresAt: timeSchema });

export const healthSchema = v.object({
  ok: v.literal(true),
  socketUrl: described('Where to connect for live updates; null where there are none.', v.nullable(v.string())),
});

export const rulesListSchema = v.object({
  rules: v.array(
    v.object({
      id: v.string(),
      name: v.string(),
      summary: described('How to play, in a few lines.', v.string()),
      players: v.object({ min: wholeNumber(), max: wholeNumber() }),
      bots: described('The levels that can play it.', v.array(v.picklist(LEVELS))),
      options: described('JSON Schema.', jsonSchema),
      moves: described("Each move's arguments, as JSON Schema.", v.record(v.string(), jsonSchema)),
    }),
  ),
});

export type Player = v.InferOutput<typeof playerSchema>;
export type Session = v.InferOutput<typeof sessionSchema>;
export type Health = v.InferOutput<typeof healthSchema>;
export type RulesList = v.InferOutput<typeof rulesListSchema>;
