// The games of the project that the app was built for. The build writes the one call of `setGames`.
import type { RulesId, RulesList } from 'parlour/client';
import type { Bots, Rules } from 'parlour/engine';
import type { OwnBoard } from './boards/board.ts';

export interface ProjectVersion {
  readonly version: number;
  /** Runs the board's module, which may throw. */
  board?: () => OwnBoard;
  /** Fetches a board that the first load leaves out. Until then, `board` has only its emblem. */
  loadBoard?: () => Promise<{ default: OwnBoard }>;
  /** Only if they are published. */
  readonly rules?: () => Promise<Rules>;
  /** These two are only for the sandbox. */
  readonly sandboxRules?: () => Promise<Rules>;
  readonly bots?: () => Promise<Bots>;
}

let games = new Map<string, ProjectVersion[]>();

/** The current version of each comes first. */
export function setGames(listed: [id: string, versions: ProjectVersion[]][]): void {
  games = new Map(listed);
}

/** A game's current version, or the one that is asked for. */
export function projectVersion(id: string, version?: number): ProjectVersion | undefined {
  return games.get(id)?.find((each) => version === undefined || each.version === version);
}

/** What the server says of a game that it offers. */
export type RulesEntry = RulesList['rules'][number] & { id: RulesId };

let entries: readonly RulesEntry[] = [];

export function setRulesEntries(offered: readonly RulesEntry[]): void {
  entries = offered;
}

/** Undefined until the catalogue has loaded. */
export function rulesEntry(id: string | undefined): RulesEntry | undefined {
  return entries.find((entry) => entry.id === id);
}

/** The game's name, or its id if the server does not offer it. */
export function rulesName(id: string): string {
  return rulesEntry(id)?.name ?? id;
}
