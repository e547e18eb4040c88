import type { Contract, GivenSettings } from '../engine/contract.ts';

export const VISIBILITIES = ['private', 'unlisted', 'public'] as const;
export type Visibility = (typeof VISIBILITIES)[number];

export interface TimeSettings {
  readonly turnSeconds: number | null;
  readonly bankSeconds: number | null;
  readonly incrementSeconds: number;
  readonly missesAllowed: number;
  readonly botSeconds: number;
}

export interface GameSettings extends TimeSettings {
  readonly visibility: Visibility;
  readonly hints: boolean;
  /** Whether players get the seed and the Record when it is over. */
  readonly reveal: boolean;
  /** These two only the studio can set. */
  readonly allowBots: boolean;
  /** As JSON. */
  readonly metadata?: string;
}

export const UNTIMED: TimeSettings = {
  turnSeconds: null,
  bankSeconds: null,
  incrementSeconds: 0,
  missesAllowed: 2,
  botSeconds: 0,
};

/** What a request gives comes first, and then the contract's defaults. A 0 turns a clock or a bank off. */
export function settingsOf(
  { defaults = {} }: Contract,
  given: GivenSettings = {},
): TimeSettings & Pick<GameSettings, 'reveal'> {
  const chosen = (name: keyof TimeSettings): number => given[name] ?? defaults[name] ?? UNTIMED[name] ?? 0;
  const bankSeconds = chosen('bankSeconds') || null;
  return {
    turnSeconds: chosen('turnSeconds') || null,
    bankSeconds,
    incrementSeconds: bankSeconds ? chosen('incrementSeconds') : 0,
    missesAllowed: chosen('missesAllowed'),
    botSeconds: chosen('botSeconds'),
    reveal: given.reveal ?? defaults.reveal ?? true,
  };
}

export function hasClock({ turnSeconds, bankSeconds }: TimeSettings): boolean {
  return turnSeconds !== null || bankSeconds !== null;
}
