// All that the sandbox keeps of a game. The rest follows from it, under whatever the rules have become.
import type { Level, Move, Why } from 'parlour/engine';
import { keep, readKept } from './kept.ts';

export interface MoveAct {
  readonly seat: number;
  readonly move: Move;
  /** How much of the game's time passed before it. */
  readonly afterMs?: number;
}

/** Only those that were chosen, so that a default which changes in the contract changes here. */
export type Chosen = Readonly<Record<string, unknown>>;

/** Who sits down at an open table. A person's id is their name. */
export type Newcomer = ({ readonly playerId: string } | { readonly bot: Level }) & { readonly seatOptions?: Chosen };

/** One thing that was done. Default moves, freed seats and timers of 0 seconds follow from it, so they are not kept. */
export type Act =
  | MoveAct
  | { readonly seat: number; readonly type: 'resign' | 'undo' | 'miss' }
  | { readonly seat: number; readonly newcomer: Newcomer }
  | { readonly seat: number; readonly why: Why }
  | { readonly seat: null; readonly timer: string };

export interface Deal {
  readonly players: number;
  /** How many people an open table is made with, in its first seats. */
  readonly seated?: number;
  readonly options: Chosen;
  /** One for each seat that the deal fills, in a game that has seat options. */
  readonly seatOptions?: readonly Chosen[];
  /** Any text. */
  readonly seed: string;
}

export type Bot = Level | 'random';

export interface Script {
  readonly deal: Deal;
  readonly acts: readonly Act[];
  /** How many of the acts are shown. */
  readonly shown: number;
  /** By id: the people whose seats have been handed over. */
  readonly bots: Readonly<Record<string, Bot | undefined>>;
}

const NAMES = ['Ada', 'Bo', 'Cy', 'Di', 'Eve', 'Flo', 'Gus', 'Hal', 'Ivy', 'Jo', 'Kit', 'Lee'];

/** The name of the person who comes to an open table after that many others. */
export function nameAfter(count: number): string {
  const round = Math.floor(count / NAMES.length);
  return `${NAMES[count % NAMES.length]}${round ? ` ${round + 1}` : ''}`;
}

export function newSeed(): string {
  return Math.random().toString(36).slice(2, 8);
}

export function readScript(rules: string): Script {
  return readKept(`script.${rules}`, {
    deal: { players: 0, options: {}, seed: newSeed() },
    acts: [],
    shown: 0,
    bots: {},
  });
}

export function keepScript(rules: string, script: Script): void {
  keep(`script.${rules}`, script);
}
