export { diceRoll, Player, winCheck, type Totals } from './player.ts';
export { pig, type PigState } from './rules.ts';
