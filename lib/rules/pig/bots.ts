import type { Bots, Sight } from '../../engine/bots.ts';
import type { MoveOf } from '../../engine/contract.ts';
import type { PigContract } from './contract.ts';

export const pigBots: Bots<PigContract> = {
  rules: 'pig',
  easy: holdAt(10),
  medium: holdAt(20),
  hard: holdAt(25),
};

function holdAt(limit: number): (sight: Sight<PigContract>) => MoveOf<PigContract> {
  return ({ view, seat }) => ({ move: (view.players[seat]?.turnTotal ?? 0) < limit ? 'roll' : 'hold' });
}
