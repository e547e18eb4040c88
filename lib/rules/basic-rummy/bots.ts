import type { Bots } from '../../engine/bots.ts';
import type { BasicRummyContract } from './contract.ts';
import { easy, hard, medium } from './levels.ts';
import { follow } from './strategy.ts';
import type { Memory } from './table.ts';

export const basicRummyBots: Bots<BasicRummyContract, Memory> = {
  rules: 'basic-rummy',
  easy: (sight, random) => follow(easy(random), sight),
  medium: (sight) => follow(medium, sight),
  hard: (sight) => follow(hard, sight),
};
