import * as v from 'valibot';
import {
  described,
  wholeNumber,
  type Contract,
  type MoveOf,
  type OptionsOf,
  type SeatOptionsOf,
  type Values,
  type ViewOf,
} from '../engine/contract.ts';
import { resultSchema, seatSchema, timeSchema, type GameEvent } from '../engine/event.ts';
import { STATUSES } from '../engine/position.ts';
import { seatHolderSchema, type Fairness } from '../engine/record.ts';
import type { Seat } from '../engine/rules.ts';
import { VACATE_REASONS } from '../game/game.ts';
import type { Release } from '../game/outbox.ts';
import { VISIBILITIES } from '../game/settings.ts';

const chance: v.GenericSchema<number> = v.pipe(v.number(), v.minValue(0), v.maxValue(1));

/** The settings for which a contract may have defaults, as a game has them. */
export const settingAnswerFields = {
  turnSeconds: described('The time for each turn. Null for none.', v.nullable(wholeNumber())),
  bankSeconds: described('The reserve with which each person starts. Null for none.', v.nullable(wholeNumber())),
  incrementSeconds: described('Added to a bank after each turn.', wholeNumber()),
  missesAllowed: described('How many turns in a row the clock may play for a person.', wholeNumber()),
  botSeconds: described('How long a bot waits before each move.', v.number()),
  reveal: described('Whether players get the seed and the Record when it is over.', v.boolean()),
};

/** The part of a Game that is the same under all rules. */
export const summaryFields = {
  id: described('Twelve characters, and also the invitation.', v.string()),
  rulesVersion: described('The version of the rules that it began under, and keeps.', wholeNumber(1)),
  visibility: described('Who may watch: `private`, `unlisted` or `public`.', v.picklist(VISIBILITIES)),
  openTable: described('Whether people come and go during play.', v.boolean()),
  hints: described('Whether players may ask for hints.', v.boolean()),
  allowBots: described('Whether bots may sit. Your backend can forbid that.', v.boolean()),
  metadata: described('Any JSON that your backend has set, or null.', v.unknown()),
  quickMatch: described('Whether quick match made it.', v.boolean()),
  queue: described("The name of a quick match's queue, or null.", v.nullable(v.string())),
  rematch: described('Whether it is a rematch.', v.boolean()),
  rated: described('Whether it counts for ratings.', v.boolean()),
  status: described('`waiting`, `active` or `finished`.', v.picklist(STATUSES)),
  version: described('The number of events so far.', wholeNumber()),
  createdAt: timeSchema,
  updatedAt: timeSchema,
  endedAt: described('Null until it is finished.', v.nullable(timeSchema)),
  seats: described(
    'Each is `{playerId, name}`, `{bot, name}`, or null if open. `reserved` marks an invited player, and `out` one who resigned, ran out of time or was knocked out.',
    v.array(v.nullable(seatHolderSchema)),
  ),
  vacated: v.optional(
    described(
      'Before play, the last ten who left, declined or were removed.\n\nThe latest is last, and a bot has no id. A quick match names only a player who called it off.',
      v.array(v.object({ playerId: v.optional(v.string()), name: v.string(), how: v.picklist(VACATE_REASONS) })),
    ),
  ),
  creator: described(
    'The seat that may add bots, unseat and start early.\n\nAt an open table it is the person who has sat longest.',
    seatSchema,
  ),
  scores: described(
    'One for each seat. An empty seat may keep that of its last holder. Null while waiting, and in a game with no score.',
    v.nullable(v.array(v.number())),
  ),
  you: described("The caller's seat; null for a spectator.", v.nullable(seatSchema)),
  teams: v.optional(described('A team number for each seat, in a game that has teams.', v.array(v.number()))),
  turn: described(
    'Null if nobody is awaited. Of several who are awaited: the caller, or else the one awaited the longest.',
    v.nullable(seatSchema),
  ),
  awaiting: described('The seats that the game waits for. Empty unless active.', v.array(seatSchema)),
  canUndo: described('Whether the caller may take back their last move.', v.boolean()),
  ...settingAnswerFields,
  banks: described(
    'The seconds that each seat has left, or had when its running clock started. Null with no banks.',
    v.nullable(v.array(v.number())),
  ),
  timers: described('When each running timer fires, by its name.', v.record(v.string(), timeSchema)),
  dueAt: described(
    'When a timer, a clock or a bot next changes the game. Ask for it then.\n\nIt can move with no new event, as when a bot lets a chance go, or after an outage.',
    v.nullable(timeSchema),
  ),
  deadline: described('When the seat in `turn` runs out of time, its bank included.', v.nullable(timeSchema)),
  firstMoveBy: described(
    'While an awaited player has never moved: the time from which the others may `leave`.',
    v.nullable(timeSchema),
  ),
  now: described("The server's time. Count down from this, not from the device's clock.", timeSchema),
  result: described(
    'Null, or `{winner, reason}`. `winner` is null unless exactly one seat won.',
    v.nullable(resultSchema),
  ),
  winners: described('The seats that won, if any. Null until it is finished.', v.nullable(v.array(seatSchema))),
  ranks: described(
    'One for each seat, from 1, with ties as 1, 1, 3. Null until it is finished, if it was abandoned, and at an open table.',
    v.nullable(v.array(wholeNumber(1))),
  ),
  ratingChanges: described(
    "What the game did to each seat's rating. Null until it has been counted, and in a game that does not count.",
    v.nullable(v.array(v.number())),
  ),
  ratingsAfter: v.optional(
    described(
      "Each seat's rating once the game had counted. Null for one that it left out.",
      v.array(v.nullable(v.number())),
    ),
  ),
  rematchId: described('The next game, once somebody has asked for it.', v.nullable(v.string())),
  erasedMessages: v.optional(
    described('How many chat messages have been erased. When it rises, read the chat again.', wholeNumber(1)),
  ),
};

export const hintFields = {
  winChance: v.optional(described('Exact, with perfect play. Only where the game is solved.', chance)),
};

export const analysisSchema = v.object({
  moves: v.array(
    v.object({
      version: described("The version of the decision's event.", wholeNumber(1)),
      seat: seatSchema,
      played: described('The name of the move that was made.', v.string()),
      best: described('The name of the best move.', v.string()),
      winChance: described("The mover's chance to win before deciding, with perfect play.", chance),
      cost: described('How much of that chance the choice gave away.', chance),
    }),
  ),
});

export const playerSchema = v.object({ id: v.string(), name: v.string() });

const rating = described('A newcomer starts at 1,500.', wholeNumber(Number.MIN_SAFE_INTEGER));
const games = described('How many rated games it rests on.', wholeNumber());

export const profileSchema = v.object({
  player: playerSchema,
  ratings: described(
    'By the id of the rules.',
    v.record(
      v.string(),
      v.object({ rating, games, provisional: described('True until five games are played.', v.boolean()) }),
    ),
  ),
});

/** Of any list, unless the caller gives a `limit`. */
export const PAGE_SIZE = 20;
export const cursorSchema = described('Null on the last page.', v.nullable(v.string()));

export const leaderboardSchema = v.object({
  players: v.array(v.object({ place: wholeNumber(1), player: playerSchema, rating, games })),
  cursor: cursorSchema,
});

export const messageSchema = v.object({
  id: described("A game's messages are numbered from 1.", wholeNumber(1)),
  at: timeSchema,
  seat: described('Where its sender sits now. Null if they have no seat any more.', v.nullable(seatSchema)),
  playerId: v.string(),
  name: v.string(),
  text: v.string(),
});

export const linkSchema = v.object({ code: v.string(), expiresAt: timeSchema });

export const opponentSchema = v.object({
  player: playerSchema,
  gameId: described('Their last game together. It may have been deleted since.', v.string()),
  rules: v.string(),
  at: described('When they parted, or the last event of a game that goes on.', timeSchema),
});

export const REPORT_REASONS = ['abuse', 'cheating', 'name', 'other'] as const;

export const sentReportSchema = v.object({ id: v.string(), at: timeSchema });

/** A report as the studio sees it. Its names and messages are as they were when it was made. */
export const reportSchema = v.object({
  ...sentReportSchema.entries,
  reporter: playerSchema,
  player: playerSchema,
  seatName: described("The name on the player's seat in that game, if it was another.", v.nullable(v.string())),
  reason: v.picklist(REPORT_REASONS),
  text: v.nullable(v.string()),
  gameId: v.nullable(v.string()),
  messages: v.array(v.omit(messageSchema, ['seat'])),
  closedAt: v.nullable(timeSchema),
});

export type Opponent = v.InferOutput<typeof opponentSchema>;
export type ReportReason = (typeof REPORT_REASONS)[number];
export type SentReport = v.InferOutput<typeof sentReportSchema>;
export type Report = v.InferOutput<typeof reportSchema>;
export type Player = v.InferOutput<typeof playerSchema>;
export type PlayerProfile = v.InferOutput<typeof profileSchema>;
export type Leaderboard = v.InferOutput<typeof leaderboardSchema>;
export type ChatMessage = v.InferOutput<typeof messageSchema>;
export type Link = v.InferOutput<typeof linkSchema>;

/** What `onEvent` and a webhook are told. `game` is what a spectator would see when the notice is sent. */
export type Notice = { id: string; timestamp: string } & (
  | { type: 'game.invited' | 'game.turn'; data: { game: GameSummary; playerId: string; seat: Seat } }
  | { type: 'game.started'; data: { game: GameSummary } }
  | { type: 'game.finished'; data: { game: GameSummary; recordPath: string } }
  | { type: 'game.declined'; data: { game: GameSummary; playerId: string } }
  | { type: 'seat.released'; data: Release & { gameId: string; noShow?: true } }
  | { type: 'player.banned' | 'player.erased'; data: { playerId: string } }
  | { type: 'player.reported'; data: { report: Report } }
);

export type GameSummary<C extends Contract = Contract> = Values<typeof summaryFields> & {
  rules: C['id'];
  options: OptionsOf<C>;
  /** The caller's own. Null if they have no seat. */
  seatOptions: SeatOptionsOf<C> | null;
};

export type GameAnswer<C extends Contract = Contract> = GameSummary<C> & {
  view: ViewOf<C> | null;
  legalMoves: MoveOf<C>[];
  events: GameEvent<C>[];
  fairness: Fairness;
};

export type GameList<Summary = GameSummary> = { games: Summary[]; cursor: string | null };
export type Hint<C extends Contract = Contract> = Values<typeof hintFields> & { move: MoveOf<C> };
export type Analysis = v.InferOutput<typeof analysisSchema>;
