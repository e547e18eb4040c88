// What goes over the socket and to the webhook. The tables are typed by the messages, so none can be left out.
import * as v from 'valibot';
import { described, wholeNumber } from '../../engine/contract.ts';
import { seatSchema, timeSchema } from '../../engine/event.ts';
import { messageSchema, reportSchema, type Notice } from '../../service/answers.ts';
import { problemSchema, type ServerMessage } from '../answers.ts';
import { socketMessage } from '../requests.ts';

/** When it is sent, and a schema for each of its fields. */
type Kind<Value> = readonly [string, Record<Exclude<keyof Value, 'type'>, v.GenericSchema>];
type ServerMessages = { [Type in ServerMessage['type']]: Kind<ServerMessage & { type: Type }> };
type Notices = { [Type in Notice['type']]: Kind<(Notice & { type: Type })['data']> };

const [gameId, playerId, seat] = [v.string(), v.string(), seatSchema];

export function socketSchemas(game: v.GenericSchema, summary: v.GenericSchema): Record<string, v.GenericSchema> {
  const kinds: ServerMessages = {
    game: ['Answers a `watch`, and comes with each change.', { game }],
    changed: ['In place of a game that is too large for a socket. Fetch it.', { gameId, version: wholeNumber() }],
    chat: ['For a player whose `watch` has `chat`.', { gameId, message: messageSchema }],
    presence: [
      'The seats that are watching, for a player whose `watch` has `presence`.',
      { gameId, online: v.array(seat) },
    ],
    mine: ["After a `watchMe`: news of one of the player's games.", { game: summary }],
    listening: ['Confirms a `watchMe` that has `list`.', {}],
    error: ['A message is refused, or a watch has ended.', { gameId: v.nullable(gameId), problem: problemSchema }],
    pong: ['Answers a `ping`.', {}],
  };
  const members = Object.entries(kinds).map(([type, [when, fields]]) =>
    v.object({ type: described(when, v.literal(type)), ...fields }),
  );
  return { ClientMessage: socketMessage, ServerMessage: v.variant('type', members) };
}

/** By type. */
export function noticeSchemas(game: v.GenericSchema): [string, v.GenericSchema][] {
  const kinds: Notices = {
    'game.invited': ['A seat is reserved for someone.', { game, playerId, seat }],
    'game.started': ['Play starts.', { game }],
    'game.turn': [
      'A person becomes awaited. It is dropped if their turn ends before it is sent.',
      { game, playerId, seat },
    ],
    'game.finished': [
      'A game that had started ends. `recordPath` gives its Record to whoever holds it.',
      { game, recordPath: described("After the stage's address, it gives the Record with no token.", v.string()) },
    ],
    'game.declined': ['An invited player says no.', { game, playerId }],
    'seat.released': [
      'A seat that `beforeSeat` was asked for is over.',
      {
        seatId: v.string(),
        playerId,
        gameId,
        played: described('Whether the game started with this player seated.', v.boolean()),
        score: v.nullable(v.number()),
        rank: v.nullable(wholeNumber(1)),
        noShow: v.optional(described('The game was abandoned because this player never moved.', v.literal(true))),
      },
    ],
    'player.banned': ['A player is banned.', { playerId }],
    'player.erased': ['A player is deleted.', { playerId }],
    'player.reported': ['A player reports another.', { report: reportSchema }],
  };
  const heading = {
    id: described('The same on every try.', v.string()),
    timestamp: described('When it happened.', timeSchema),
  };
  return Object.entries(kinds).map(([type, [when, fields]]) => [
    type,
    described(when, v.object({ type: v.literal(type), ...heading, data: v.object(fields) })),
  ]);
}
