import { randomBots, type Bots } from '../../engine/index.ts';
import { holdem } from './cashGame.ts';
import type { HoldemContract, Memory, TournamentContract } from './contract.ts';
import { holdemTournament } from './tournament.ts';

export const holdemBots: Bots<HoldemContract, Memory> = randomBots(holdem);
export const tournamentBots: Bots<TournamentContract, Memory> = randomBots(holdemTournament);
