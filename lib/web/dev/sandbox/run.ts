// Plays a script with the engine. A game here has a time of its own, which only its acts move on.
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { advance } from '../../../engine/advance.ts';
import { botRandomOf, chooseMove, sightOf, type Bots } from '../../../engine/bots.ts';
import type { Contract, Fields, Move } from '../../../engine/contract.ts';
import { decisionOf } from '../../../engine/decisions.ts';
import { misfitOf, placeOfLast } from '../../../engine/dev/guard.ts';
import { legalMovesOf, parseMove, sitDown, startMatch, type MatchSettings } from '../../../engine/match.ts';
import { accept, refuse, type Outcome } from '../../../engine/outcome.ts';
import type { Entry } from '../../../engine/position.ts';
import { pick, seededRandom } from '../../../engine/random.ts';
import type { CompleteRules } from '../../../engine/rules.ts';
import { isOpenTable } from '../../../engine/setup.ts';
import { banksOf, clockOf } from '../../../game/clock.ts';
import { timerWaitsOf, type TimerWait } from '../../../game/due.ts';
import { settled, withStep, type Game } from '../../../game/game.ts';
import { openGame } from '../../../game/lobby.ts';
import { missTurn } from '../../../game/playOn.ts';
import { settingsOf } from '../../../game/settings.ts';
import { attempt, isFault, type Fault } from './faults.ts';
import { oneLine } from './Json.tsx';
import { nameAfter, type Act, type Bot, type Chosen, type Deal, type MoveAct, type Newcomer } from './script.ts';

/** A game as it was dealt and after each act, as far as the acts fit. */
export interface Run {
  /** Each has only the steps that led to it from the one before, or a long game would fill the memory. */
  readonly games: readonly Game[];
  /** Why the next act, or the deal, is not among them. */
  readonly fault?: Fault;
}

const NOUNS = { resign: 'resignation', undo: 'undo', miss: 'missed turn' };

/** Lent to a game that has no clock by default, since a request may give it one. */
const TURN_SECONDS = 60;

/** What `startMatch` takes for that deal. */
export function settingsFor(
  rules: CompleteRules,
  { players, options, seatOptions, seed }: Deal,
): MatchSettings<Contract> {
  return { players, options, ...(seatOptions && !isOpenTable(rules) && { seatOptions }), seed: seedOf(seed) };
}

/** Text that is already a seed stays as it is. */
function seedOf(text: string): string {
  return /^[0-9a-f]{64}$/i.test(text) ? text : bytesToHex(sha256(utf8ToBytes(text)));
}

export function runScript(rules: CompleteRules, deal: Deal, acts: readonly Act[]): Run {
  const title = 'The game could not be dealt';
  const dealt = attempt(title, (): Game | Fault => {
    const { options, seatOptions = [], seated = 0 } = deal;
    const detail = [
      whyUnfit(rules.contract.options, options, 'options'),
      ...seatOptions.map((own, seat) => whyUnfit(rules.contract.seatOptions, own, `seatOptions.${seat}`)),
    ].find(Boolean);
    if (detail) return { title, detail };
    const { setup } = startMatch(rules, settingsFor(rules, deal));
    const settings = { visibility: 'unlisted', hints: false, ...settingsOf(rules.contract) } as const;
    let game = openGame({ setup, settings }, Date.now());
    // As on a server, no timer fires until all who open the table have sat down.
    for (let seat = 0; seat < seated; seat++) {
      const newcomer = { playerId: nameAfter(seat), seatOptions: seatOptions[seat] };
      const next = withNewcomer(game, seat, newcomer, game.match.position.at);
      if (!next.ok)
        return { title: `The rules refused ${describeNewcomer(newcomer)} in seat ${seat}`, detail: next.reason };
      game = next.value;
    }
    return asStored(game);
  });
  if (isFault(dealt)) return { games: [], fault: dealt };
  const games = [dealt];
  for (const [index, act] of acts.entries()) {
    const next = perform(games[index] as Game, act);
    if (isFault(next)) return { games, fault: { ...next, title: `Move ${index + 1} no longer fits. ${next.title}` } };
    games.push(next);
  }
  return { games };
}

function whyUnfit(fields: Fields = {}, chosen: Chosen = {}, name: string): string | undefined {
  const misfit = misfitOf(fields, chosen, name);
  return misfit && `${misfit.replace(/is missing$/, 'has no default in the contract')}.`;
}

export function describeNewcomer(newcomer: Newcomer): string {
  return 'bot' in newcomer ? `the ${newcomer.bot} bot` : newcomer.playerId;
}

function subjectOf(act: Act): string {
  if ('timer' in act) return `the timer ${act.timer}`;
  if ('newcomer' in act) return `${describeNewcomer(act.newcomer)} in seat ${act.seat}`;
  return `seat ${act.seat}’s ${'move' in act ? oneLine(act.move) : 'why' in act ? 'getting up' : NOUNS[act.type]}`;
}

/** `source` is the function that chose the move. A refusal is then a mistake in the code. */
export function perform(before: Game, act: Act, source?: string): Game | Fault {
  const what = subjectOf(act);
  const refusal = (judge: string, detail: string): Fault => {
    const title = `The ${judge} refused ${what}`;
    return source
      ? { title: `${title}, which came from ${source}()`, detail, place: placeOfLast(source) }
      : { title, detail };
  };
  const outcome = (next: Outcome<Game>): Game | Fault =>
    next.ok ? asStored(next.value) : refusal('rules', next.reason);
  return attempt(`The rules failed on ${what}`, () => {
    const { setup, position } = before.match;
    // Rules that change their argument by mistake must not change the past.
    const match = { setup, position: structuredClone(position) };
    const game = { ...before, match, history: { from: position, steps: [] } };
    const at = timeOf(game, act);
    if ('timer' in act) return outcome(withEntry(game, { type: 'timer', seat: null, at, name: act.timer }));
    const { seat } = act;
    if ('move' in act) {
      const posted = parseMove(setup.rules.contract, structuredClone(act.move));
      if (!posted.ok) return refusal('contract', posted.reason);
      return outcome(withEntry(game, { type: 'move', seat, at, move: posted.value }));
    }
    if ('newcomer' in act) {
      const misfit = whyUnfit(setup.rules.contract.seatOptions, act.newcomer.seatOptions, 'seatOptions');
      return misfit ? refusal('contract', misfit) : outcome(withNewcomer(game, seat, act.newcomer, at));
    }
    if ('why' in act) {
      const { why } = act;
      return outcome(withEntry(game, why === 'timeout' ? { type: why, seat, at } : { type: 'resign', seat, at, why }));
    }
    return outcome(act.type === 'miss' ? withMiss(game, seat, at) : withEntry(game, { type: act.type, seat, at }));
  });
}

/** The soonest first. */
export function runningTimers(game: Game): TimerWait[] {
  return timerWaitsOf(game).sort((a, b) => a.deadline - b.deadline);
}

/** The soonest timer fires when it is due. Any act takes a millisecond, since clocks are told apart by their start. */
function timeOf(game: Game, act: Act): number {
  const { at } = game.match.position;
  const [soonest] = runningTimers(game);
  if ('timer' in act && act.timer === soonest?.name) return Math.max(at + 1, soonest.deadline);
  return at + (('move' in act && act.afterMs) || 1);
}

function withEntry(game: Game, entry: Entry): Outcome<Game> {
  const step = advance(game.match.setup, game.match.position, entry);
  return step.ok ? accept(withStep(game, step.value)) : step;
}

function withNewcomer(game: Game, seat: number, newcomer: Newcomer, at: number): Outcome<Game> {
  if (!game.match.position.holders) return refuse('These rules are not an open table.');
  const seated = sitDown(game.match, seat, structuredClone(newcomer), at);
  return seated.ok ? accept(withStep(game, seated.value.step)) : seated;
}

/** It spends the seat's bank and lets no time pass, so that no other clock runs out with this one. */
function withMiss(game: Game, seat: number, at: number): Outcome<Game> {
  const { settings } = game;
  const decision = decisionOf(game.match.position, seat);
  if (!decision) return refuse('That seat is not awaited, so it has no clock running.');
  const spent = {
    ...game,
    settings: { ...settings, turnSeconds: settings.turnSeconds ?? TURN_SECONDS },
    banks: banksOf(game)?.with(seat, 0),
  };
  return accept({ ...missTurn(spent, clockOf(game, decision, 0), at), settings });
}

/** Does what a server does before it stores a game. The views are asked for when they are shown. */
function asStored(from: Game): Game {
  const game = settled(from, from.match.position.at);
  const { storage } = game.match.setup.rules;
  storage?.unpack(storage.pack(game.match.position.state));
  return game;
}

/** A bot's move, and the name of the function that gave it. */
export interface Choice {
  readonly act: MoveAct;
  readonly source: string;
}

/** A level of the game's own bots chooses just what it would on the server. Null if it lets a chance out of turn go. */
export function botChoice({ match }: Game, seat: number, bot: Bot, bots: Bots | undefined): Choice | Fault | null {
  const title = `The ${bot} bot of seat ${seat} could not move`;
  const from = (source: string, move: Move | null | undefined): Choice | null =>
    move ? { act: { seat, move }, source } : null;
  return attempt(title, () => {
    const { setup, position } = match;
    const isAwaited = decisionOf(position, seat) !== undefined;
    const legalMoves = legalMovesOf(match, seat);
    if (legalMoves.length === 0) {
      const detail = `legalMoves() gives seat ${seat} no move, yet the game waits for it.`;
      return isAwaited ? { title, detail, place: placeOfLast('legalMoves') } : null;
    }
    const random = seededRandom(`${setup.seed} ${position.version} ${seat}`);
    if (!bots || bot === 'random') {
      // With no timer to end the chance, random moves out of turn could hold the game up for ever.
      const outOfTurn = position.timers ? [...legalMoves, null] : [null];
      return from('legalMoves', pick(isAwaited ? legalMoves : outOfTurn, random));
    }
    const serversRandom = botRandomOf(match, seat);
    if (isAwaited) return from(bot, chooseMove(bots, bot, sightOf(match, seat), serversRandom));
    return from('outOfTurn', bots.outOfTurn?.(sightOf(match, seat), serversRandom ?? random, bot));
  });
}
