import type { Bots } from '../engine/bots.ts';
import { basicRummyBots } from './basic-rummy/bots.ts';
import { ginRummyBots } from './gin-rummy/bots.ts';
import { holdemBots, tournamentBots } from './holdem/bots.ts';
import { pigBots } from './pig/bots.ts';
import { rummyBots } from './rummy/bots.ts';

/** Apart from the list of games, so that a program that only checks Records does not carry them. */
export const allBots: readonly Bots[] = [pigBots, rummyBots, basicRummyBots, ginRummyBots, holdemBots, tournamentBots];
