// The games of the project that the app was built for. The build writes the one call of `setGames`.
import type { Bots, WideRules } from 'parlour/engine';
import type { OwnBoard } from './boards/board.ts';

export interface ProjectGame {
  /** Runs the board's module, which may throw. A game without it has the plain board. */
  readonly board?: () => OwnBoard;
  /** Every version, the current one first. */
  readonly rules: () => Promise<[WideRules, ...WideRules[]]>;
  /** Only for the sandbox. */
  readonly bots?: () => Promise<Bots | undefined>;
}

let games = new Map<string, ProjectGame>();

export function setGames(listed: [id: string, game: ProjectGame][]): void {
  games = new Map(listed);
}

export function projectGame(id: string): ProjectGame | undefined {
  return games.get(id);
}
