// All that a game does by itself: timers fire, clocks run out, bots move, and seats that wait lapse.
import type { FindBots } from '../engine/bots.ts';
import { fireTimer, playDefaultMove } from '../engine/match.ts';
import { unwrap } from '../engine/outcome.ts';
import { timeoutOf } from '../engine/position.ts';
import type { Seat } from '../engine/rules.ts';
import { MAX_IN_A_ROW } from '../engine/timers.ts';
import { playBotMove, withBotsToAsk } from './bots.ts';
import { endsClock, type Clock } from './clock.ts';
import { waitsOf, type Wait } from './due.ts';
import { gameStatus, settled, stepsAfter, withEntry, withStep, type Game } from './game.ts';
import { abandon, firstLapse, freeLapsedSeats } from './lobby.ts';
import { hasClock } from './settings.ts';

/** 200 moves of 1 KB and a state of 64 KB still fit in one item. */
const MAX_BOT_MOVES = 200;

/**
 * Does all that is due, the earliest first, and gives the same game if nothing is. It all happens at `now`, so what it
 * starts gets its full time. Bots always make one move. Those for which there is no time or room stay due.
 */
export function playOn(from: Game, findBots: FindBots, now: number, hasTime = (): boolean => true): Game {
  if (gameStatus(from) === 'waiting') return now < firstLapse(from) ? from : freeLapsedSeats(from, now);
  let game = settled(from, now);
  for (let botMoves = 0; ;) {
    game = withBotsToAsk(game, findBots);
    const mayThink = botMoves === 0 || (botMoves < MAX_BOT_MOVES && hasTime());
    const wait = waitsOf(game).find(({ kind }) => kind !== 'bots' || mayThink);
    if (!wait || now < wait.deadline) return game.fellDueAt ? { ...game, fellDueAt: undefined } : game;
    if (wait.kind === 'bots') botMoves++;
    if (game.settings.bankSeconds !== null)
      game = { ...game, fellDueAt: Math.max(wait.deadline, from.match.position.at) };
    game = settled(endWait(game, wait, findBots, now), now);
  }
}

function endWait(game: Game, wait: Wait, findBots: FindBots, now: number): Game {
  switch (wait.kind) {
    case 'timer':
      return withTimerFired(game, wait.name, now);
    case 'clock':
      return missTurn(game, wait, now);
    case 'bots':
      return playBotMove(game, findBots, now);
    case 'idle':
      return abandon(game, now);
  }
}

export function withTimerFired(game: Game, name: string, now: number): Game {
  return withStep(game, unwrap(fireTimer(game.match, name, now)).step);
}

/** Plays default moves for as long as that clock runs, which is one miss. With none to play, the seat goes out. */
export function missTurn(from: Game, { seat }: Clock, now: number): Game {
  if (!mayMiss(from, seat)) return timeOut(from, seat, now);
  const misses = from.match.setup.seats.map((_, each) => (from.misses?.[each] ?? 0) + Number(each === seat));
  let game: Game = { ...from, misses };
  for (let count = 0; count < MAX_IN_A_ROW; count++) {
    const played = playDefaultMove(game.match, seat, now);
    if (!played.ok) break;
    game = settled(withStep(game, played.value.step), now);
    if (stepsAfter(game, from.match.position.version).some((step) => endsClock(step, seat))) return game;
  }
  return timeOut(game, seat, now);
}

function mayMiss({ match: { setup, position }, settings, misses }: Game, seat: Seat): boolean {
  const hasMissLeft = hasClock(settings) && (misses?.[seat] ?? 0) < settings.missesAllowed;
  return hasMissLeft && Boolean(setup.rules.defaultMove?.(position.state, seat));
}

/** The others who are overdue go out in the same event, unless they have a default move or a timer ends before them. */
function timeOut(game: Game, first: Seat, now: number): Game {
  const together = new Set([first]);
  for (const wait of waitsOf(game)) {
    if (wait.kind === 'timer' || now < wait.deadline) break;
    if (wait.kind === 'clock' && !mayMiss(game, wait.seat)) together.add(wait.seat);
  }
  return withEntry(game, timeoutOf([...together], now));
}
