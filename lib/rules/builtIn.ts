import type { GameEntry } from '../engine/catalogue.ts';
import type { Queues } from '../engine/queues.ts';
import { allBots } from './bots.ts';
import { earlierVersions, games } from './games.ts';

const SLOW = { players: 2, turnSeconds: 86_400, rated: true };

/** Poker has none, since a table that waits a day for each bet never deals a second hand. */
const QUEUES: Readonly<Record<string, Queues>> = {
  pig: { quick: { players: 2, turnSeconds: 15, options: { target: 50 }, rated: true }, slow: SLOW },
  rummy: { quick: { players: 2, turnSeconds: 20, rated: true }, slow: SLOW },
  'basic-rummy': { quick: { players: 2, turnSeconds: 20, options: { target: 0 }, rated: true }, slow: SLOW },
  'gin-rummy': { quick: { players: 2, turnSeconds: 20, options: { target: 50 }, rated: true }, slow: SLOW },
};

/** The package's own games, each with its earlier versions, its queues and its bots, as a config lists them. */
export const builtInGames: readonly GameEntry[] = games.map((rules) => ({
  rules,
  earlier: earlierVersions.filter(({ contract }) => contract.id === rules.contract.id),
  queues: QUEUES[rules.contract.id],
  bots: allBots.find((bots) => bots.rules === rules.contract.id),
}));
