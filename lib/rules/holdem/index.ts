export { holdemBots, tournamentBots } from './bots.ts';
export { holdem } from './cashGame.ts';
export type { HoldemContract, HoldemView, Memory, TournamentContract } from './contract.ts';
export { bestFive, categoryOf, handValue, type Category } from './hands.ts';
export type { Table as HoldemState } from './table.ts';
export { holdemTournament } from './tournament.ts';
