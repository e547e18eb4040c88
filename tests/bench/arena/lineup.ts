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

/** The table of docs/bots.md. */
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
];
