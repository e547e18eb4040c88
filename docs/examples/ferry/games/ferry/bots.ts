import { pick, type Bots, type MoveOf, type Sight } from 'parlour/engine';
import type { contract } from './contract.ts';

type Ferry = typeof contract;

const AVERAGE = { light: 2.5, heavy: 6.5 };

export const ferryBots: Bots<Ferry> = {
  rules: 'ferry',
  easy: ({ legalMoves }, random) => pick(legalMoves, random),
  medium: (sight) => weighOrStow(sight, (crates) => Math.min(...crates)),
  hard: (sight) => weighOrStow(sight, (crates) => Math.max(...crates)),
};

/** Weighs a ferry that looks overloaded. Otherwise it chooses among the crates that seem to fit. */
function weighOrStow({ view, legalMoves }: Sight<Ferry>, choose: (crates: number[]) => number): MoveOf<Ferry> {
  const weights = view.aboard.map((crate) => (typeof crate === 'number' ? crate : AVERAGE[crate]));
  const spare = view.limit - weights.reduce((sum, weight) => sum + weight, 0);
  if (spare < 0 || !legalMoves.some(({ move }) => move === 'stow')) return { move: 'weigh' };

  const fitting = view.hand.filter((crate) => crate <= spare);
  return { move: 'stow', crate: fitting.length > 0 ? choose(fitting) : Math.min(...view.hand) };
}
