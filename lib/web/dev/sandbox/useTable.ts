import { awaitingOf, outOf, type Bots } from 'parlour/engine';
import { useEffect, useState } from 'preact/hooks';
import type { Fields } from '../../../engine/contract.ts';
import type { CompleteRules } from '../../../engine/rules.ts';
import { botPlaying } from '../../../engine/decisions.ts';
import { isOpenTable, isPerson, usualSize } from '../../../engine/setup.ts';
import type { Game } from '../../../game/game.ts';
import { isFault, type Fault } from './faults.ts';
import { botChoice, perform, runningTimers, runScript, type Run } from './run.ts';
import { keepScript, readScript, type Act, type Bot, type Chosen, type Deal, type Script } from './script.ts';

interface State {
  readonly script: Script;
  readonly run: Run;
  /** Why the last thing that was tried did not happen. The bots wait while there is one. */
  readonly setback?: Fault;
}

export interface Table extends State {
  /** The script's own place, or the last that fits. */
  readonly shown: number;
  /** Undefined if the deal failed. */
  readonly game: Game | undefined;
  /** How often it has been dealt again since the page loaded. */
  readonly deals: number;
  deal(changes: Partial<Deal>): void;
  show(acts: number): void;
  /** Takes the place of whatever came after the position that is shown. */
  act(act: Act): void;
  /** One move, chosen by that bot. */
  actAs(seat: number, bot: Bot): void;
  hand(playerId: string, bot: Bot | undefined): void;
  /** Forgets what came after the position that is shown, so that the bots play on from there. */
  cut(): void;
}

/** With no pause between their moves, the bots still let the page be drawn this often. */
const FRAME_MS = 100;

/** `pauseMs` is the time before each bot's move, or null to hold them. */
export function useTable(rules: CompleteRules, bots: Bots | undefined, pauseMs: number | null): Table {
  const { id } = rules.contract;
  const [state, setState] = useState(() => opened(rules, readScript(id)));
  const [deals, setDeals] = useState(0);
  const change = (next: (before: State) => State): void =>
    setState((before) => {
      const after = next(before);
      keepScript(id, after.script);
      return after;
    });
  const edit = (part: (script: Script) => Partial<Script>): void =>
    change(({ script, run }) => ({ run, script: { ...script, ...part(script) } }));

  useEffect(() => {
    if (pauseMs === null || !isLive(state)) return;
    const timer = setTimeout(() => change((now) => withBotMoves(now, bots, pauseMs ? 0 : FRAME_MS)), pauseMs);
    return () => clearTimeout(timer);
  }, [state, pauseMs]);

  return {
    ...state,
    shown: shownIn(state),
    game: gameIn(state),
    deals,
    deal(changes) {
      setDeals((count) => count + 1);
      change(({ script }) => opened(rules, { ...script, deal: { ...script.deal, ...changes }, acts: [], shown: 0 }));
    },
    show: (shown) => edit(() => ({ shown })),
    act: (act) => change((now) => withAct(now, act)),
    actAs: (seat, bot) => change((now) => withBotAct(now, seat, bot, bots)),
    hand: (playerId, bot) => edit((script) => ({ bots: { ...script.bots, [playerId]: bot } })),
    cut: () => change(cut),
  };
}

/** The contract may have changed since the script was kept. */
function opened(rules: CompleteRules, script: Script): State {
  const { players: range, options, seatOptions } = rules.contract;
  const kept = script.deal;
  const players = Math.min(Math.max(range.min, kept.players || usualSize(rules)), range.max);
  const seated = isOpenTable(rules) ? Math.min(kept.seated ?? range.min, players) : undefined;
  const deal = {
    seed: kept.seed,
    players,
    seated,
    options: stillOffered(options, kept.options),
    seatOptions:
      seatOptions &&
      Array.from({ length: seated ?? players }, (_, seat) => stillOffered(seatOptions, kept.seatOptions?.[seat])),
  };
  return { script: { ...script, deal }, run: runScript(rules, deal, script.acts) };
}

function stillOffered(fields: Fields, chosen: Chosen = {}): Chosen {
  return Object.fromEntries(Object.entries(chosen).filter(([name]) => Object.hasOwn(fields, name)));
}

/** The bot that has that seat, stands in for it, or was handed it. */
export function botIn({ match }: Game, seat: number, { bots }: Script): Bot | undefined {
  const occupant = match.setup.seats[seat];
  return botPlaying(match, seat) ?? (isPerson(occupant) ? bots[occupant.playerId] : undefined);
}

function shownIn({ script, run }: State): number {
  return Math.max(0, Math.min(script.shown, run.games.length - 1));
}

function gameIn(state: State): Game | undefined {
  return state.run.games[shownIn(state)];
}

function cut(state: State): State {
  const shown = shownIn(state);
  const { script, run } = state;
  return {
    script: { ...script, acts: script.acts.slice(0, shown), shown },
    run: { games: run.games.slice(0, shown + 1) },
  };
}

function withAct(state: State, act: Act, source?: string): State {
  const next = perform(gameIn(state) as Game, act, source);
  if (isFault(next)) return { ...state, setback: next };
  const { script, run } = cut(state);
  return {
    script: { ...script, acts: [...script.acts, act], shown: script.shown + 1 },
    run: { games: [...run.games, next] },
  };
}

function withBotAct(state: State, seat: number, bot: Bot, bots: Bots | undefined): State {
  const choice = botChoice(gameIn(state) as Game, seat, bot, bots);
  if (choice) return isFault(choice) ? { ...state, setback: choice } : withAct(state, choice.act, choice.source);
  const detail = bot === 'random' || bots?.outOfTurn ? 'It let the chance go.' : 'These bots have no outOfTurn().';
  return { ...state, setback: { title: `The ${bot} bot of seat ${seat} made no move out of turn`, detail } };
}

/** Bots and stand-ins move only at the end of the script, so that looking at the past does not rewrite it. */
function isLive(state: State): boolean {
  return !state.setback && shownIn(state) === state.script.acts.length && gameIn(state)?.match.position.result === null;
}

/**
 * The next thing that happens by itself, or the same state. As on a server, the bots that are not awaited are asked
 * first. Time passes only if bots play every seat that is held, so a timer never takes a chance from the author.
 */
function playedOn(state: State, bots: Bots | undefined): State {
  if (!isLive(state)) return state;
  const game = gameIn(state) as Game;
  const { match, settings } = game;
  const botOf = (seat: number): Bot | undefined => botIn(game, seat, state.script);
  const { seats } = match.setup;
  const seatsIn = [...seats.keys()].filter((seat) => seats[seat] && !outOf(match).includes(seat));
  const isUnattended = seatsIn.length > 0 && seatsIn.every(botOf);
  const afterMs = isUnattended ? Math.round(settings.botSeconds * 1000) : 0;
  const timer = isUnattended ? runningTimers(game)[0] : undefined;
  const awaited = awaitingOf(match);
  const isTimerFirst = timer && timer.deadline <= match.position.at + afterMs;
  for (const seat of isTimerFirst ? [] : [...seatsIn.filter((each) => !awaited.includes(each)), ...awaited]) {
    const bot = botOf(seat);
    const choice = bot && botChoice(game, seat, bot, bots);
    if (isFault(choice)) return { ...state, setback: choice };
    if (choice) return withAct(state, { ...choice.act, afterMs }, choice.source);
  }
  return timer ? withAct(state, { seat: null, timer: timer.name }) : state;
}

/** At least one act if there is any, and more until `forMs` has passed. */
function withBotMoves(from: State, bots: Bots | undefined, forMs: number): State {
  const until = performance.now() + forMs;
  for (let state = from; ;) {
    const next = playedOn(state, bots);
    if (next === state || performance.now() >= until) return next;
    state = next;
  }
}
