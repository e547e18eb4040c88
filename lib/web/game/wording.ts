import type { GameEvent, Summary } from 'parlour/client';
import type { AnyGame, Board } from '../boards/board.ts';
import { isolated, lookalikeKey } from '../ui/names.ts';
import { duration, listed, spelledOut } from '../ui/words.ts';
import { leaversIn } from './departures.ts';
import { isByClock, isUndo, missesOf } from './events.ts';
import type { Seating } from './seats.ts';

/** The lookalike keys of the names that the app itself shows, which no player may imitate. */
const RESERVED_NAME = /^(you|nobody|openseat|deletedplayer|(easy|medium|hard)bot)\d*$/;
/** The server gives this one, and lets nobody choose it. */
const DELETED_NAME = 'Deleted player';

/**
 * "You", or a name that is nobody else's at the table.
 *
 * It is safe in a sentence. One that could be taken for another's, such as a second "Easy bot", ends in its seat's
 * number.
 */
export function nameAt({ seats, you }: Seating, seat: number | null): string {
  if (seat === null) return 'Nobody';
  if (seat === you) return 'You';
  if (!seats[seat]) return 'Open seat';
  const names = seats.map(ownName);
  const name = names[seat] ?? '';
  const key = lookalikeKey(name);
  const isShared = names
    .map(lookalikeKey)
    .some((theirs, other) => other !== seat && [theirs, `${theirs}${other + 1}`].includes(key));
  return isShared ? `${name} ${seat + 1}` : name;
}

/** A person whose name shows nothing, or would pass for the viewer or a bot, is known by their seat. */
function ownName(holder: Seating['seats'][number], seat: number): string {
  if (!holder || holder.bot || holder.name === DELETED_NAME) return holder?.name ?? 'Open seat';
  const key = lookalikeKey(holder.name);
  if (!key) return `Player ${seat + 1}`;
  return RESERVED_NAME.test(key) ? `Player ${seat + 1} “${isolated(holder.name)}”` : isolated(holder.name);
}

/** The same care for a name away from any table. */
export function nameOf({ name }: { name: string }): string {
  if (name === DELETED_NAME) return name;
  const key = lookalikeKey(name);
  if (!key) return 'A player';
  return RESERVED_NAME.test(key) ? `Player “${isolated(name)}”` : isolated(name);
}

/** Such as "You, Ada and Grace". */
export function namesAt(game: Seating, seats: readonly number[]): string {
  const youFirst = seats.toSorted((a, b) => Number(b === game.you) - Number(a === game.you));
  return listed(youFirst.map((seat) => nameAt(game, seat)));
}

/** Rules may number their teams from 0 or from 1, so the page gives them letters. */
export function teamName({ teams = [] }: Pick<AnyGame, 'teams'>, team: number): string {
  const place = [...new Set(teams)].sort((a, b) => a - b).indexOf(team);
  return `Team ${'ABCDEFGHIJKLMNOPQRSTUVWXYZ'[place] ?? team}`;
}

/** Undefined in a game without teams, or with only one. */
export function teamAt(game: Pick<AnyGame, 'teams'>, seat: number): string | undefined {
  const team = game.teams?.[seat];
  return team === undefined || new Set(game.teams).size < 2 ? undefined : teamName(game, team);
}

const ORDINALS: Record<string, string> = { one: 'st', two: 'nd', few: 'rd', other: 'th' };

/** Such as "2nd". */
export function placeName(rank: number): string {
  return `${rank}${ORDINALS[new Intl.PluralRules('en', { type: 'ordinal' }).select(rank)]}`;
}

export function headlineOf(game: AnyGame): string {
  const { seats, result } = game;
  const winners = game.winners ?? [];
  const isAlone = seats.length === 1;
  if (game.openTable) return 'The table has closed';
  if (winners.length > 0) return `${winningSide(game, winners)} won`;
  if (result?.reason === 'abandoned') return 'Abandoned';
  if (result?.reason === 'lost') return `${isAlone ? nameAt(game, 0) : 'Everybody'} lost`;
  return isAlone ? 'Game over' : 'A draw';
}

function winningSide(game: AnyGame, winners: readonly number[]): string {
  const [team, ...otherTeams] = new Set(winners.map((seat) => teamAt(game, seat)));
  if (team && otherTeams.length === 0) return winners.includes(game.you ?? -1) ? 'Your team' : team;
  return winners.length > 1 && winners.length === game.seats.length ? 'Everybody' : namesAt(game, winners);
}

/** Such as "Ada left with 230." */
export function leftWith(who: string, score: number | null | undefined): string {
  return `${who} left${typeof score === 'number' ? ` with ${score.toLocaleString('en')}` : ''}.`;
}

/**
 * A line of the log, for the game as it was seated then. Joining and leaving have one only at an open table, because
 * other games' seats are renumbered when they start early.
 */
export function logLineFor(event: GameEvent, game: Summary, board: Board): string | null {
  const who = nameAt(game, event.seat);
  if (game.openTable) {
    if (event.type === 'start') return 'The table opened.';
    if (event.type === 'abandon') return 'The table closed.';
    if (event.type === 'join') return `${who} sat down.`;
    if (event.type === 'leave') return leftWith(who, event.score);
    if (event.type === 'resign' && event.why !== 'removed') return `${who} got up.`;
    if (event.type === 'resign') return `${who} ${event.seat === game.you ? 'were' : 'was'} removed.`;
  }
  switch (event.type) {
    case 'join':
    case 'leave':
      return null;
    case 'start':
      return 'The game began.';
    case 'resign':
      return `${who} resigned.`;
    case 'timeout':
      return `${namesAt(game, leaversIn(event))} ran out of time.`;
    case 'abandon':
      return event.seat === null ? 'The game was abandoned.' : `${who} called the game off.`;
    case 'rematch':
      return `${who} asked for a rematch.`;
  }
  if (isUndo(event, game)) return `${who} took back a move.`;
  const line = board.describeEvent(event, (seat) => nameAt(game, seat), game);
  return line && isByClock(event, game) ? `Time ran out. ${line}` : line;
}

/** Said to a player for whom the clock has moved, until they move again. */
export function missedAdvice(game: AnyGame, events: readonly GameEvent[]): string | undefined {
  const misses = missesOf(game, events);
  if (misses === 0 || game.seats[game.you ?? -1]?.out) return undefined;
  return `Time ran out, so the clock moved for you.${misses < game.missesAllowed ? '' : ' Next time you are out.'}`;
}

/** Each option's label and value. A game has no value for an option that was added after it began. */
export function optionsInWords(
  options: readonly [name: string, schema: { description: string }][],
  values: Record<string, unknown>,
): [label: string, value: string][] {
  return options.flatMap(([name, { description }]) => {
    const value = values[name];
    const parts: unknown[] = [value].flat();
    const isPlain = value !== undefined && parts.every((part) => part !== Object(part));
    return isPlain ? [[description, String(value)]] : [];
  });
}

type TimeTerms = Pick<AnyGame, 'turnSeconds' | 'bankSeconds' | 'incrementSeconds'>;

/** Such as "0:20 a turn · 1:00 bank + 0:02 a turn". Empty with no clock. */
export function timeTerms({ turnSeconds, bankSeconds, incrementSeconds }: TimeTerms): string {
  const turn = turnSeconds && `${duration(turnSeconds)} a turn`;
  const increment = incrementSeconds ? ` + ${duration(incrementSeconds)} a turn` : '';
  return [turn, bankSeconds && `${duration(bankSeconds)} bank${increment}`].filter(Boolean).join(' · ');
}

/** A game with no clock of its own gets one. */
export function quickMatchTime(usual: TimeTerms): string {
  return timeInWords(usual) || timeInWords({ ...usual, turnSeconds: 60 });
}

/** Such as "1 minute for each turn". Empty with no clock. */
export function timeInWords({ turnSeconds: turn, bankSeconds, incrementSeconds }: TimeTerms): string {
  const increment = incrementSeconds ? `, which gains ${spelledOut(incrementSeconds)} a turn` : '';
  const bank = bankSeconds && `a bank of ${spelledOut(bankSeconds)}${increment}`;
  return [turn && `${spelledOut(turn)} for each turn`, bank].filter(Boolean).join(' and ');
}

/** Who has gone from a waiting game, and how. `viewer` is a player's id, since one who has gone has no seat. */
export function describeVacated({ vacated = [] }: Summary, viewer: string | undefined): string[] {
  return vacated.map(({ playerId, name, how }) => {
    const isViewer = !!playerId && playerId === viewer;
    const who = isViewer ? 'You' : playerId ? nameOf({ name }) : name;
    return how === 'removed' ? `${who} ${isViewer ? 'were' : 'was'} removed.` : `${who} ${how}.`;
  });
}

/** Players change seats in a rematch. A name may end in a seat number, so it is taken from the game on the screen. */
export function nameOnScreen(onScreen: Seating, game: Seating, seat: number | null): string {
  const playerId = game.seats[seat ?? -1]?.playerId;
  const place = onScreen.seats.findIndex((holder) => playerId && holder?.playerId === playerId);
  return place < 0 ? nameAt(game, seat) : nameAt(onScreen, place);
}

/** Why a game ended before it began. On the page of the one `before`, players have the names that they have there. */
export function whyCalledOff(game: Summary, events: readonly GameEvent[], before?: Seating): string {
  const seat = events.findLast(({ type }) => type === 'abandon')?.seat ?? null;
  const who = nameOnScreen(before ?? game, game, seat);
  const wasUnanswered = game.seats.some((holder) => holder?.reserved);
  const offer = game.rematch ? 'offer of a rematch' : 'invitation';
  if (seat === null) return wasUnanswered ? `The ${offer} lapsed.` : 'Its seats were not filled in time.';
  if (game.seats[seat]?.reserved) return `${who} declined the ${game.rematch ? 'rematch' : 'invitation'}.`;
  return wasUnanswered ? `${who} withdrew the ${offer}.` : `${who} called it off before play began.`;
}
