import type { Bots } from '../../engine/bots.ts';
import type { RummyContract } from './contract.ts';
import { easy, medium } from './plain.ts';
import { search } from './search.ts';
import type { Memory } from './table.ts';

export const rummyBots: Bots<RummyContract, Memory> = { rules: 'rummy', easy, medium, hard: search };
