// The answers that are not about a game. The client's types come from here, so nothing of the server may be imported.
import * as v from 'valibot';
import { described, wholeNumber } from '../engine/contract.ts';
import { timeSchema } from '../engine/event.ts';
import { LEVELS } from '../engine/setup.ts';
import {
  playerSchema,
  settingAnswerFields,
  type ChatMessage,
  type GameAnswer,
  type GameSummary,
} from '../service/answers.ts';
import { REFUSAL_CODES } from '../service/refusals.ts';

const jsonSchema = v.record(v.string(), v.unknown());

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
      retired: v.optional(described('Its games can be finished, and no new one started.', v.literal(true))),
      options: described('JSON Schema.', jsonSchema),
      seatOptions: described('What each player brings, as JSON Schema.', jsonSchema),
      openTable: described('Whether people come and go during play.', v.boolean()),
      allowBots: described(
        'Whether a new game takes bots, unless your backend says otherwise of that game.',
        v.boolean(),
      ),
      moves: described("Each move's arguments, as JSON Schema.", v.record(v.string(), jsonSchema)),
      openMoves: described('The moves of which `legalMoves` lists only examples.', v.array(v.string())),
      undoableMoves: v.array(v.string()),
      timers: described('Their names, which are types of events too.', v.array(v.string())),
      hasDefaultMove: described('Whether the clock plays for a person who runs out of time.', v.boolean()),
      defaults: described("A new game's settings, where its request gives none.", v.object(settingAnswerFields)),
      queues: described(
        'Its named queues for quick match.',
        v.record(
          v.string(),
          v.object({
            players: described('Null if each player says.', v.nullable(wholeNumber())),
            options: jsonSchema,
            rated: v.boolean(),
            ...settingAnswerFields,
          }),
        ),
      ),
      endsRound: v.optional(described('An event with this field, if not null or false, ends a round.', v.string())),
      standIns: described('Whether a bot plays on for a player who leaves.', v.boolean()),
      marked: described(
        'JSON Schemas in which `x-mark` says what a part is: card, rank, seat, team, die or per-seat.',
        v.object({
          view: jsonSchema,
          takes: described("Each move's arguments.", v.record(v.string(), jsonSchema)),
          shows: described("What each move's or timer's event adds.", v.record(v.string(), jsonSchema)),
        }),
      ),
    }),
  ),
});

export type Health = v.InferOutput<typeof healthSchema>;
export type RulesList = v.InferOutput<typeof rulesListSchema>;

export const blocksSchema = v.object({ players: described('The latest first.', v.array(playerSchema)) });
export const meSchema = v.object({ player: playerSchema });
export const sessionSchema = v.object({ player: playerSchema, token: v.string(), expiresAt: timeSchema });
export type Session = v.InferOutput<typeof sessionSchema>;

/** RFC 9457. */
export const problemSchema = v.object({
  title: v.string(),
  status: wholeNumber(400, 599),
  code: v.picklist(REFUSAL_CODES),
  detail: described('The cause and the way out, in a sentence that a player could be shown.', v.string()),
  requestId: v.string(),
  version: v.optional(described('With a 409 about a game, its current version.', wholeNumber())),
});

export type Problem = v.InferOutput<typeof problemSchema>;

export type ServerMessage<Game = GameAnswer, Summary = GameSummary> =
  | { type: 'game'; game: Game }
  /** In place of a game that is too large for a socket. */
  | { type: 'changed'; gameId: string; version: number }
  | { type: 'chat'; gameId: string; message: ChatMessage }
  | { type: 'presence'; gameId: string; online: number[] }
  | { type: 'mine'; game: Summary }
  /** Confirms a `watchMe` that has `list`. */
  | { type: 'listening' }
  | { type: 'error'; gameId: string | null; problem: Problem }
  | { type: 'pong' };

export type { Config, Server } from '../service/backend/types.ts';
