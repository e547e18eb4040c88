import type { JsonSchema, OverrideSchemaContext } from '@valibot/to-json-schema';
import * as v from 'valibot';
import { described, undoableMoves, wholeNumber, type Fields } from '../../engine/contract.ts';
import { defaultMoveFields, eventFields, lifeEventFields, resultSchema } from '../../engine/event.ts';
import { LIFE_EVENTS } from '../../engine/position.ts';
import { fairnessSchema, RECORD_FORMAT, seatHolderSchema } from '../../engine/record.ts';
import type { CompleteRules } from '../../engine/rules.ts';
import { cardSchema } from '../../rules/cards.ts';
import {
  analysisSchema,
  cursorSchema,
  hintFields,
  leaderboardSchema,
  linkSchema,
  messageSchema,
  opponentSchema,
  playerSchema,
  profileSchema,
  sentReportSchema,
  summaryFields,
} from '../../service/answers.ts';
import { blocksSchema, healthSchema, meSchema, problemSchema, rulesListSchema, sessionSchema } from '../answers.ts';
import { tagsOf, withoutOptional } from '../schemaInternals.ts';
import { jsonSchemasOf } from './jsonSchema.ts';
import { noticeSchemas, socketSchemas } from './messages.ts';

export function reference(section: string, name: string): { $ref: string } {
  return { $ref: `#/components/${section}/${name}` };
}

export function noticeName(type: string): string {
  return pascalCase(`${type} notice`);
}

export function componentSchemas(allRules: CompleteRules[]): Record<string, JsonSchema> {
  return jsonSchemasOf(namedSchemas(allRules), {
    overrideRef: ({ referenceId }) => reference('schemas', referenceId).$ref,
    overrideSchema: withDiscriminator,
  });
}

function namedSchemas(allRules: CompleteRules[]): Named {
  const games = allRules.map(gameSchemas);
  const ofEachGame = (part: Part): v.GenericSchema[] => games.map(({ whole }) => whole[part]);
  const summary = unionBy('rules', ofEachGame('summary'));
  const game = unionBy('rules', ofEachGame('game'));
  const move = v.union(ofEachGame('move'));
  return {
    Health: healthSchema,
    RulesList: rulesListSchema,
    OpenApi: v.record(v.string(), v.unknown()),
    Session: sessionSchema,
    Me: meSchema,
    Blocks: blocksSchema,
    Link: linkSchema,
    Profile: profileSchema,
    Leaderboard: leaderboardSchema,
    Opponents: v.object({ opponents: v.array(opponentSchema) }),
    SentReport: v.object({ report: sentReportSchema }),
    Chat: v.object({ messages: v.array(messageSchema) }),
    SentMessage: v.object({ message: messageSchema }),
    Game: game,
    GameList: v.object({ games: v.array(summary), cursor: cursorSchema }),
    Record: unionBy('rules', ofEachGame('record')),
    Hint: v.object({ move, ...hintFields }),
    Analysis: analysisSchema,
    Summary: summary,
    Move: move,
    View: v.union(ofEachGame('view')),
    Event: v.union(ofEachGame('event')),
    LifeEvent: lifeEventSchema,
    Player: playerSchema,
    ChatMessage: messageSchema,
    SeatHolder: seatHolderSchema,
    Result: resultSchema,
    Fairness: fairnessSchema,
    Card: cardSchema,
    Problem: problemSchema,
    GatewayFailure: v.object({ message: v.string() }),
    ...socketSchemas(game, summary),
    ...Object.fromEntries(noticeSchemas(summary).map(([type, schema]) => [noticeName(type), schema])),
    ...Object.fromEntries(games.flatMap(({ named }) => named)),
  };
}

/** OpenAPI can name the field that tells a union's members apart, if each member is a component. */
function withDiscriminator({ valibotSchema, jsonSchema }: OverrideSchemaContext): JsonSchema | undefined {
  const tags = tagsOf(valibotSchema);
  const targets = (jsonSchema.oneOf ?? []).map((member) => (member as JsonSchema).$ref);
  if (!tags || targets.includes(undefined)) return undefined;
  const mapping = Object.fromEntries(tags.words.flatMap((words, index) => words.map((word) => [word, targets[index]])));
  return Object.assign(jsonSchema, { discriminator: { propertyName: tags.key, mapping } });
}

type Named = Record<string, v.GenericSchema>;
type Part = 'game' | 'summary' | 'record' | 'view' | 'move' | 'event';

const lifeEventSchema = v.object({
  type: v.picklist(LIFE_EVENTS),
  ...eventFields,
  ...lifeEventFields,
  seatOptions: v.optional(
    described('On your own `join` at an open table, and on each in a Record.', v.record(v.string(), v.unknown())),
  ),
});

const recordedLifeEvent = v.object({
  ...lifeEventSchema.entries,
  nonces: v.optional(described('On `start`, one for each seat.', v.array(v.string()))),
});

interface EventKind {
  readonly name: string;
  readonly event: v.GenericSchema;
  readonly recorded: v.GenericSchema;
}

interface GameSchemas {
  readonly whole: Record<Part, v.GenericSchema>;
  /** All of those and their parts, under names that start with the game's own. */
  readonly named: [string, v.GenericSchema][];
}

/** A type of event, as players see it and as a Record has it. `played` is a move's schema, if it takes arguments. */
function eventKind(name: string, shows: Fields = {}, more: Fields = {}, played?: v.GenericSchema): EventKind {
  const event = v.object({ type: v.literal(name), ...eventFields, ...shows, ...more });
  const secretsFor = described(
    'By seat, the fields that it alone was shown.',
    v.record(v.string(), v.partial(v.object(shows))),
  );
  const restated: Fields = played ? { played: v.optional(played) } : {};
  return { name, event, recorded: v.object({ ...event.entries, ...restated, secretsFor: v.optional(secretsFor) }) };
}

function gameSchemas({ contract, defaultMove }: CompleteRules): GameSchemas {
  const moves = Object.entries(contract.moves).map(([name, { takes, shows }]) => {
    const move = v.object({ move: v.literal(name), ...takes });
    const played = Object.keys(takes).length > 0 ? move : undefined;
    return { move, ...eventKind(name, shows, defaultMove && defaultMoveFields, played) };
  });
  const kinds = [
    ...moves,
    ...Object.entries(contract.timers ?? {}).map(([name, { shows }]) => eventKind(name, shows)),
    ...(undoableMoves(contract).length > 0 ? [eventKind('undo')] : []),
  ];
  const move = unionBy(
    'move',
    moves.map((kind) => kind.move),
  );
  const event = unionBy('type', [lifeEventSchema, ...kinds.map((kind) => kind.event)]);
  const recordEvent = unionBy('type', [recordedLifeEvent, ...kinds.map((kind) => kind.recorded)]);

  const rules = v.literal(contract.id);
  const options = allStated(contract.options);
  const seatOptions = allStated(contract.seatOptions);
  const view = v.object(contract.view);
  const summary = v.object({
    rules,
    options,
    seatOptions: described('What the caller brought to their seat. Null with no seat.', v.nullable(seatOptions)),
    ...summaryFields,
  });
  const game = v.object({
    ...summary.entries,
    view: described('What the caller may see. Null until play starts.', v.nullable(view)),
    legalMoves: described('Every move that the caller may make now, but only examples of an open move.', v.array(move)),
    events: described('What has happened since the version that was acted on, or `since`.', v.array(event)),
    fairness: fairnessSchema,
  });
  const record = v.object({
    format: v.literal(RECORD_FORMAT),
    id: summaryFields.id,
    rules,
    rulesVersion: wholeNumber(1),
    options,
    seats: contract.seatOptions
      ? v.array(v.nullable(v.object({ ...seatHolderSchema.entries, seatOptions })))
      : summaryFields.seats,
    fairness: fairnessSchema,
    events: v.array(recordEvent),
    result: resultSchema,
    winners: summaryFields.winners,
    ranks: summaryFields.ranks,
    teams: summaryFields.teams,
    oldEndings: v.optional(described('The game began under an earlier release, and has its endings.', v.literal(true))),
  });

  const whole = { game, summary, record, view, move, event };
  const parts: Named = { ...whole, options, recordEvent };
  for (const kind of moves) parts[`${kind.name}Move`] = kind.move;
  for (const kind of kinds) parts[`${kind.name}Event`] = kind.event;
  return {
    whole,
    named: Object.entries(parts).map(([part, schema]) => [pascalCase(`${contract.id} ${part}`), schema]),
  };
}

/** An answer states every option, defaults too. */
function allStated(fields: Fields = {}): v.GenericSchema {
  return v.object(Object.fromEntries(Object.entries(fields).map(([name, schema]) => [name, withoutOptional(schema)])));
}

function unionBy(key: string, members: v.GenericSchema[]): v.GenericSchema {
  return v.variant(key, members as unknown as v.VariantOptions<string>);
}

function pascalCase(words: string): string {
  return words.replace(/(?:^|[^a-z\d]+)([a-z\d])/gi, (_, first: string) => first.toUpperCase());
}
