// Plays the games that go into the lock.
import * as v from 'valibot';
import { jsonSchemaOf } from '../../api/openapi/jsonSchema.ts';
import { chooseMove, sightOf, type Bots } from '../../engine/bots.ts';
import {
  defaultOptions,
  defaultSeatOptions,
  undoableMoves,
  type CompleteContract,
  type Move,
} from '../../engine/contract.ts';
import { awaitingOf, legalMovesOf, moversOf } from '../../engine/decisions.ts';
import { remainingOf } from '../../engine/endings.ts';
import { playDefaultMove, sitDown, tryMove, type Match } from '../../engine/match.ts';
import { emptySeatsOf, pendingEntry } from '../../engine/openTable.ts';
import { unwrap } from '../../engine/outcome.ts';
import type { Entry } from '../../engine/position.ts';
import { pick, seededRandom, shuffle, type Random } from '../../engine/random.ts';
import { WHYS, type CompleteRules, type Seat } from '../../engine/rules.ts';
import { isOpenTable } from '../../engine/setup.ts';
import { instantTimer, timersOf } from '../../engine/timers.ts';
import { canUndo } from '../../engine/undo.ts';
import type { LockedGame, LockedVersion } from './file.ts';
import { after, digestOf, replay, start, type Deal } from './replay.ts';
import { arrivalAt, readSteps, writeSteps } from './steps.ts';

/** Of table sizes, of values for one option, and of favourite moves. */
const MOST_VARIANTS = 6;
/** A short game is played more often, until it has this many steps or that many games. */
const ENOUGH_STEPS = 1000;
const ENOUGH_GAMES = 16;
/** A game that is not over by then has no ending to show, so only its first steps are kept. */
const MOST_STEPS = 2000;
const UNFINISHED_STEPS = 200;
/** A timer fires at one step in this many. The games take these in turn, or one that ends the game would cut all short. */
const PATIENCE = [3, 20, 1000];
/** At an open table, somebody comes at one step in this many, and somebody goes at half as many. */
const ARRIVALS = 8;

/** How the seats play. Unless it says otherwise, each makes any legal move. */
interface Style {
  /** They make most moves, and so steer the game to its end. */
  readonly bots?: Bots;
  readonly hasLeavers?: boolean;
  /** A move that is made whenever it can be. That reaches rules such as one for a table where everyone passes. */
  readonly favourite?: string;
}

type Values = Deal['options'];
type Plan = Omit<Deal, 'seed'> & Style;

interface Played {
  readonly entries: Entry[];
  /** What cut it short. The server would have stored nothing of that step, so the game up to there counts. */
  readonly error?: unknown;
}

function movesOf({ moves }: CompleteContract): LockedVersion['moves'] {
  return Object.fromEntries(Object.entries(moves).map(([name, { takes }]) => [name, Object.keys(takes)]));
}

/** All that stored games name in the rules. */
export function namesIn({ contract, defaultMove }: CompleteRules): Omit<LockedVersion, 'games'> {
  const [timers, undoable] = [Object.keys(contract.timers ?? {}).sort(), undoableMoves(contract).sort()];
  const seatOptions = JSON.parse(JSON.stringify(defaultSeatOptions(contract))) as Values;
  return {
    moves: movesOf(contract),
    ...(timers.length > 0 && { timers }),
    ...(undoable.length > 0 && { undoable }),
    ...(defaultMove && { hasDefaultMove: true }),
    ...(Object.keys(seatOptions).length > 0 && { seatOptions }),
  };
}

/** Their seeds count up from `firstSeed`. Throws what the rules threw if not one move could be made. */
export function recordGames(rules: CompleteRules, bots: Bots | undefined, firstSeed: number): LockedGame[] {
  const plans = plansFor(rules, bots);
  const moves = movesOf(rules.contract);
  const games: LockedGame[] = [];
  let firstError: unknown;
  let total = 0;
  for (let index = 0; index < plans.length || (total < ENOUGH_STEPS && index < ENOUGH_GAMES); index++) {
    const { players, options, seatOptions, ...style } = plans[index % plans.length] as Plan;
    const deal = { seed: firstSeed + index, players, options, ...(seatOptions && { seatOptions }) };
    const { entries, error } = play(rules, deal, style);
    firstError ??= error;
    total += entries.length;
    if (entries.length === 0) continue;
    const steps = writeSteps(entries, moves);
    games.push({ ...deal, digest: digestOf(replay(rules, deal, readSteps(steps, moves))), steps });
  }
  if (games.length === 0) throw firstError ?? new Error('It is over before the first move.');
  return games;
}

function plansFor(rules: CompleteRules, bots: Bots | undefined): Plan[] {
  const { contract } = rules;
  const { min, max } = contract.players;
  const options = defaultOptions(contract);
  const smaller = Array.from({ length: Math.min(max - min, MOST_VARIANTS - 1) }, (_, more) => min + more);
  const withLeavers = max > 1 ? new Set([Math.min(Math.max(min, 3), max), max]) : [];
  const varied = Object.entries(contract.options).flatMap(([name, schema]) =>
    otherValues(schema, options[name])
      .map((value) => ({ ...options, [name]: value }))
      .filter((other) => !contract.checkOptions?.(other)),
  );
  const brought = isOpenTable(rules) ? [] : otherSeatOptions(contract, options);
  const names = Object.keys(contract.moves);
  const favourites = names.length > 1 ? names.slice(0, MOST_VARIANTS) : [];
  return [
    { players: min, options },
    ...[...smaller, max].map((players) => ({ players, options, bots })),
    ...[...withLeavers].map((players) => ({ players, options, bots, hasLeavers: true })),
    ...varied.map((other) => ({ players: min, options: other, bots })),
    ...brought.map((other) => ({ players: min, options, seatOptions: [other], bots })),
    ...favourites.map((favourite) => ({ players: min, options, favourite })),
  ];
}

function otherValues(schema: v.GenericSchema, usual: unknown): unknown[] {
  const { enum: choices, minimum } = jsonSchemaOf(schema) as { enum?: unknown[]; minimum?: number };
  const isOther = (value: unknown): boolean => value !== undefined && value !== usual && v.is(schema, value);
  if (choices) return choices.filter(isOther).slice(0, MOST_VARIANTS);
  return [minimum, !usual, Number(usual) + 1].filter(isOther).slice(0, 1);
}

/** Each changes one seat option. The table's own options are tried too, since they often bound a stake. */
function otherSeatOptions(contract: CompleteContract, options: Values): Values[] {
  const defaults = defaultSeatOptions(contract);
  return Object.entries(contract.seatOptions ?? {}).flatMap(([name, schema]) => {
    const usual = defaults[name];
    const near = typeof usual === 'number' ? [usual - 1, ...Object.values(options)] : [];
    return [...new Set([...otherValues(schema, usual), ...near])]
      .filter((value) => value !== undefined && value !== usual && v.is(schema, value))
      .map((value) => ({ [name]: value }));
  });
}

function play(rules: CompleteRules, deal: Deal, style: Style): Played {
  const random = seededRandom(String(deal.seed));
  const isOpen = isOpenTable(rules);
  const most = style.favourite || isOpen ? UNFINISHED_STEPS : MOST_STEPS;
  const brought = otherSeatOptions(rules.contract, deal.options);
  const patience = PATIENCE[deal.seed % PATIENCE.length] as number;
  const entries: Entry[] = [];
  try {
    for (let match: Match = start(rules, deal); !match.position.result;) {
      if (entries.length === most) return { entries: entries.slice(0, UNFINISHED_STEPS) };
      const entry =
        pendingEntry(match, 0) ||
        (isOpen && arrival(match, brought, random)) ||
        // Seats may always have some move, such as sitting out, while an open table waits for its next deal.
        timer(match, isOpen && match.position.turn === null ? 2 : patience, random) ||
        (isOpen ? departure(match, random) : style.hasLeavers && resignation(match, random)) ||
        undo(match, random) ||
        miss(match, random) ||
        move(match, style, random);
      match = after(match, entry);
      entries.push(entry);
    }
    return { entries };
  } catch (error) {
    return { entries, error };
  }
}

function timer(match: Match, patience: number, random: Random): Entry | null {
  const running = timersOf(match);
  const isEarly = running.length > 0 && !instantTimer(match.position) && random.below(patience) === 0;
  const fired = isEarly ? pick(running, random) : running.length > 0 && moversOf(match).length === 0 && running[0];
  return fired ? { type: 'timer', seat: null, at: 0, name: fired.name } : null;
}

function undo(match: Match, random: Random): Entry | null {
  const seat = awaitingOf(match).find((each) => canUndo(match, each));
  return seat !== undefined && random.below(3) === 0 ? { type: 'undo', seat, at: 0 } : null;
}

function miss(match: Match, random: Random): Entry | null {
  if (!match.setup.rules.defaultMove || match.position.turn === null || random.below(16) > 0) return null;
  const played = playDefaultMove(match, pick(awaitingOf(match), random));
  return played.ok ? played.value.step.entry : null;
}

/** Only one after which play goes on. How the others end a game is not up to the rules. */
function resignation(match: Match, random: Random): Entry | null {
  if (random.below(match.position.out.length === 0 ? 4 : 30) > 0) return null;
  const seat = pick(remainingOf(match), random);
  const isLate = match.setup.rules.remove && awaitingOf(match).includes(seat) && random.below(2) === 0;
  const entry: Entry = { type: isLate ? 'timeout' : 'resign', seat, at: 0 };
  return after(match, entry).position.result ? null : entry;
}

/** Throws if the table can only wait for somebody, and its rules refuse them all. */
function arrival(match: Match, brought: readonly Values[], random: Random): Entry | null {
  const { position } = match;
  const empty = emptySeatsOf(match);
  const isWaiting = position.turn === null && !position.timers;
  if (empty.length === 0 || !(isWaiting || random.below(ARRIVALS) === 0)) return null;
  const choices = random.below(2) === 0 ? [{}, ...brought] : [...shuffle(brought, random), {}];
  let refusal = '';
  for (const seat of shuffle(empty, random)) {
    for (const seatOptions of choices) {
      const admitted = sitDown(match, seat, { seatOptions });
      if (admitted.ok) return arrivalAt(seat, seatOptions);
      refusal ||= admitted.reason;
    }
  }
  if (isWaiting && moversOf(match).length === 0) throw new Error(`admit() refuses every seat option tried: ${refusal}`);
  return null;
}

/** The last person stays, or the table would close. */
function departure(match: Match, random: Random): Entry | null {
  const present = remainingOf(match);
  if (present.length < 2 || random.below(2 * ARRIVALS) > 0) return null;
  const why = pick(WHYS, random);
  if (why !== 'timeout') return { type: 'resign', seat: pick(present, random), at: 0, why };
  return match.position.turn === null ? null : { type: why, seat: match.position.turn, at: 0 };
}

/** In the form in which it would be stored. */
function move(match: Match, { bots, favourite }: Style, random: Random): Entry {
  const isWild = random.below(8) === 0;
  const movers = moversOf(match);
  if (movers.length === 0) throw new Error('No seat has a legal move.');
  const seat = pick(isWild || match.position.turn === null ? movers : awaitingOf(match), random);
  const byBot = bots && !isWild && match.position.turn !== null && botMove(match, seat, bots, random);
  return byBot || unwrap(tryMove(match, seat, anyMove(legalMovesOf(match, seat), favourite, random), 0)).entry;
}

/** A bot that fails is passed over here. The check on bots names it. */
function botMove(match: Match, seat: Seat, bots: Bots, random: Random): Entry | null {
  try {
    return unwrap(tryMove(match, seat, chooseMove(bots, 'medium', sightOf(match, seat), random), 0)).entry;
  } catch {
    return null;
  }
}

/** Picks the kind of move first, or a kind with many forms would crowd out the others. */
function anyMove(legal: readonly Move[], favourite: string | undefined, random: Random): Move {
  const kinds = [...new Set(legal.map((each) => each.move))];
  const kind = kinds.find((each) => each === favourite) ?? pick(kinds, random);
  return pick(
    legal.filter((each) => each.move === kind),
    random,
  );
}
