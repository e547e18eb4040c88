import type { Bout } from './bout.ts';

const PIG_SETTINGS = [
  { players: 2, options: { target: 10 }, games: 10_000 },
  { players: 2, options: { target: 30 }, games: 4000 },
  { players: 2, options: { target: 250 }, games: 4000 },
  { players: 2, options: { target: 1000 }, games: 4000 },
  { players: 3, options: { target: 50 }, games: 2000 },
  { players: 4, games: 2000 },
  { players: 10, games: 2000 },
  { players: 10, options: { target: 300 }, games: 1000 },
  { players: 2, options: { dice: 2 }, games: 4000 },
  { players: 4, options: { target: 150, dice: 2 }, games: 2000 },
  { players: 6, options: { target: 50, dice: 2 }, games: 2000 },
  { players: 10, options: { dice: 2 }, games: 1000 },
];

const forChips = (players: number, levels: Bout['levels'], games: number): Bout => ({
  game: 'holdem',
  players,
  levels,
  games,
});

/** The bouts that have a target, which the benchmark plays too. */
export const HOLDEM_TARGETS: readonly Bout[] = [
  forChips(2, ['hard', 'medium'], 10_000),
  ...['call', 'pot', 'all-in', 'random'].map((other) => forChips(2, ['hard', other], 4000)),
  forChips(6, ['hard', 'medium'], 3000),
  forChips(6, ['hard', 'pot'], 3000),
  ...['call', 'all-in', 'random'].map((other) => forChips(6, ['hard', other], 1000)),
];

/** The bouts that docs/arena.md takes its figures from. */
export const LINEUP: readonly Bout[] = [
  { game: 'pig', levels: ['medium', 'easy'], games: 10_000 },
  { game: 'pig', levels: ['hard', 'easy'], games: 10_000 },
  { game: 'pig', levels: ['hard', 'medium'], games: 10_000 },
  ...PIG_SETTINGS.map((setting): Bout => ({ game: 'pig', levels: ['hard', 'medium'], ...setting })),
  { game: 'rummy', levels: ['medium', 'easy'], games: 2000 },
  { game: 'rummy', levels: ['hard', 'easy'], games: 2000 },
  { game: 'rummy', levels: ['hard', 'medium'], games: 1000 },
  { game: 'basic-rummy', levels: ['medium', 'easy'], games: 1000 },
  { game: 'basic-rummy', levels: ['hard', 'medium'], games: 1000 },
  { game: 'gin-rummy', levels: ['medium', 'easy'], games: 4000 },
  { game: 'gin-rummy', levels: ['hard', 'easy'], games: 4000 },
  { game: 'gin-rummy', levels: ['hard', 'medium'], games: 4000 },
  { game: 'holdem-tournament', levels: ['medium', 'easy'], games: 400 },
  { game: 'holdem-tournament', levels: ['hard', 'medium'], games: 400 },
  { game: 'holdem-tournament', levels: ['hard', 'medium'], players: 6, games: 300 },
  forChips(2, ['medium', 'easy'], 4000),
  forChips(6, ['medium', 'easy'], 1000),
  ...HOLDEM_TARGETS,
];
