// Plays a script with the engine. Whatever the rules throw becomes a Fault, since here they are still being written.
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { advance } from '../../../engine/advance.ts';
import { botRandomOf, chooseMove, sightOf, type Bots } from '../../../engine/bots.ts';
import type { Game } from '../../../engine/game.ts';
import { legalMovesOf, parseMove, startMatch } from '../../../engine/match.ts';
import { pick, seededRandom } from '../../../engine/random.ts';
import type { WideRules } from '../../../engine/rules.ts';
import { openGame } from '../../../engine/seating.ts';
import { oneLine } from './Json.tsx';
import type { Act, Bot, Deal } from './script.ts';

export interface Fault {
  readonly title: string;
  /** A refusal's words, or an error with its stack. */
  readonly detail: string;
}

/** A game as it was dealt and after each act, as far as the acts fit. */
export interface Run {
  /** Each has only the steps that led to it from the one before, or a long game would fill the memory. */
  readonly games: readonly Game[];
  /** Why the next act, or the deal, is not among them. */
  readonly fault?: Fault;
}

const SETTINGS = { visibility: 'unlisted', hints: false, turnSeconds: null } as const;
const STACK_LINES = 4;

/** What `startMatch` takes. Text that is already such a seed stays as it is. */
export function seedOf(text: string): string {
  return /^[0-9a-f]{64}$/i.test(text) ? text : bytesToHex(sha256(utf8ToBytes(text)));
}

export function runScript(rules: WideRules, deal: Deal, acts: readonly Act[]): Run {
  const dealt = attempt('The game could not be dealt', () => {
    const { setup } = startMatch(rules, { ...deal, seed: seedOf(deal.seed) });
    return openGame({ setup, settings: SETTINGS }, Date.now());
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

export function perform(game: Game, { seat, move }: Act): Game | Fault {
  const what = `seat ${seat}’s ${move ? oneLine(move) : 'resignation'}`;
  return attempt(`The rules threw on ${what}`, () => {
    // Rules that change their argument by mistake must not change the past.
    const position = structuredClone(game.position);
    const posted = move && parseMove(game.setup.rules.contract, structuredClone(move));
    if (posted?.ok === false) return { title: `The contract refused ${what}`, detail: posted.reason };
    const entry = posted ? ({ type: 'move', move: posted.value } as const) : ({ type: 'resign' } as const);
    const step = advance(game.setup, position, { ...entry, seat, at: Date.now() });
    if (!step.ok) return { title: `The rules refused ${what}`, detail: step.reason };
    return { ...game, position: step.value.position, steps: [step.value] };
  });
}

/** A level of the game's own bots chooses just what it would on the server. */
export function botAct(game: Game, seat: number, bot: Bot, bots: Bots | undefined): Act | Fault {
  return attempt(`The ${bot} bot of seat ${seat} threw`, () => {
    if (bots && bot !== 'random')
      return { seat, move: chooseMove(bots, bot, sightOf(game, seat), botRandomOf(game, seat)) };
    return { seat, move: pick(legalMovesOf(game, seat), seededRandom(`${game.setup.seed} ${game.position.version}`)) };
  });
}

export function attempt<T>(title: string, call: () => T): T | Fault {
  try {
    return call();
  } catch (error) {
    return faultOf(title, error);
  }
}

/** The console gets it too, where the source maps lead to the line. */
export function faultOf(title: string, error: unknown): Fault {
  console.error(error);
  const frames = error instanceof Error ? (error.stack?.match(/^.*\/assets\/.*$/gm) ?? []) : [];
  const names = frames.slice(0, STACK_LINES).map((frame) => frame.replace(/ ?[(@]?https?:.*/, ''));
  return { title, detail: [String(error), ...names.filter((name) => !/^\s*(at)?$/.test(name))].join('\n') };
}

export function isFault(value: unknown): value is Fault {
  return typeof value === 'object' && value !== null && 'title' in value && 'detail' in value;
}
