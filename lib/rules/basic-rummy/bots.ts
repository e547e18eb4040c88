import type { Bots, Sight } from '../../engine/bots.ts';
import { pick, type Random } from '../../engine/random.ts';
import type { BasicRummyContract } from './contract.ts';
import type { Memory } from './table.ts';
import type { BasicRummyMove } from './turn.ts';

function plain({ legalMoves }: Sight<BasicRummyContract, Memory>, random: Random): BasicRummyMove {
  return legalMoves.find(({ move }) => move !== 'discardCard') ?? pick(legalMoves, random);
}

export const basicRummyBots: Bots<BasicRummyContract, Memory> = {
  rules: 'basic-rummy',
  easy: plain,
  medium: plain,
  hard: plain,
};
