export type { Card } from '../cards.ts';
export { ginRummyBots } from './bots.ts';
export type { GinRummyContract } from './contract.ts';
export { ginRummy } from './rules.ts';
export type { GinRummyState, Memory } from './state.ts';
