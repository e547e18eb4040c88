import type { Bots, Sight } from '../../engine/bots.ts';
import { pick, type Random } from '../../engine/random.ts';
import type { RummyContract } from './contract.ts';
import type { Memory } from './table.ts';
import type { RummyMove } from './turn.ts';

function plain({ legalMoves }: Sight<RummyContract, Memory>, random: Random): RummyMove {
  return legalMoves.find(({ move }) => move !== 'discardCard') ?? pick(legalMoves, random);
}

export const rummyBots: Bots<RummyContract, Memory> = { rules: 'rummy', easy: plain, medium: plain, hard: plain };
